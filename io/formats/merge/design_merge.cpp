#include "io/formats/merge/design_merge.h"

#include "io/formats/json/json_writer.h"
#include "io/formats/line_diff.h"
#include "io/formats/merge/identity.h"
#include "io/formats/topple/scene_file.h"
#include "model/edit/arrange/overrides.h"
#include "model/edit/arrange/prefabs.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"

#include <set>

namespace topple {
namespace {

/// One value in the base, in ours and in theirs. Any may be missing.
struct Versions {
    Json base;
    Json ours;
    Json theirs;

    Versions operator[](std::string_view key) const { return {base[key], ours[key], theirs[key]}; }
};

std::string spellingOf(const Json& json) {
    return json.exists() ? json.serialized() : std::string();
}

/// Merges designs as Topple writes them. Each property, custom property and unknown key is then one member.
class JsonMerger {
public:
    JsonMerger(MergeSide winner, Strings& conflicts) : winner_(winner), conflicts_(conflicts) {}

    Bytes mergeRoot(const Versions& root) {
        mergeObject(root, {});
        return out_.bytes();
    }

private:
    /// The key is empty for an element of a list.
    void merge(const Versions& value, std::optional<std::string_view> key, const std::string& place) {
        const auto start = [&]() -> JsonWriter& { return key ? out_.key(*key) : out_; };
        const auto take = [&](const std::string& text) { text.empty() ? void() : void(start().raw(text)); };
        const std::string base = spellingOf(value.base);
        const std::string ours = spellingOf(value.ours);
        const std::string theirs = spellingOf(value.theirs);
        const auto areAll = [&](Json::Type type) {
            return std::ranges::all_of(std::array{value.base, value.ours, value.theirs},
                                       [type](const Json& each) { return !each.exists() || each.type() == type; });
        };
        const bool isTopples = key && place.find("custom.") == std::string::npos; // Users' own lists are single values.
        if (place == "pictures") // One side may use a picture that the other has dropped.
            start(), mergePictures(value);
        else if (ours == theirs || theirs == base || place == "view.area") // Any save may move the camera.
            take(ours == base ? theirs : ours);
        else if (ours == base)
            take(theirs);
        else if (areAll(Json::Type::Object) && isMergeable(value, key))
            start(), mergeObject(value, place);
        else if (areAll(Json::Type::Array) && isTopples && isListOfItems(*key))
            start(), mergeItems(value, *key);
        else if (areAll(Json::Type::Array) && isTopples && isListOfLines(*key))
            start(), mergeList(value, *key, place);
        else
            take(settle(place, base, ours, theirs));
    }

    /// A list or an object that a file leaves out is empty. An item that is missing was deleted, and the keys of two
    /// types of shape do not mix.
    static bool isMergeable(const Versions& value, std::optional<std::string_view> key) {
        if (key == "trials")
            return rowsFitColumns(value);
        const bool isShape = !key && !value.ours["id"].exists();
        return (key || (value.ours.exists() && value.theirs.exists())) &&
               (!isShape || value.ours["type"].text() == value.theirs["type"].text());
    }

    /// Whether two tables of trials can be merged key by key. A row and the chart name their columns only by place.
    static bool rowsFitColumns(const Versions& trials) {
        const auto keeps = [&](const Json& side, std::initializer_list<std::string_view> keys) {
            return std::ranges::all_of(
                keys, [&](std::string_view key) { return spellingOf(side[key]) == spellingOf(trials.base[key]); });
        };
        if (spellingOf(trials.ours["columns"]) == spellingOf(trials.theirs["columns"]) &&
            (keeps(trials.ours, {"columns"}) || trials.base["rows"].size() == 0))
            return true;
        return keeps(trials.ours, {"columns", "rows", "x", "y"}) || keeps(trials.theirs, {"columns", "rows", "x", "y"});
    }

    static bool isListOfItems(std::string_view key) {
        bool isOne = false;
        Kinds::forEach([&]<class Item>() { isOne |= key == Traits<Item>::info.many; });
        return isOne;
    }

    static bool isListOfLines(std::string_view key) {
        return key == "source" || key == "shapes" || key == "layers" || key == "plots" || key == "slides" ||
               key == "rows";
    }

    std::string settle(const std::string& place, const std::string& base, const std::string& ours,
                       const std::string& theirs) {
        const auto shown = [](const std::string& text) {
            return text.empty() ? "nothing" : firstCharacters(text, 80) + (characterCount(text) > 80 ? "…" : "");
        };
        conflicts_.push_back(fmt::format("{}: ours has {} and theirs {}{}", place, shown(ours), shown(theirs),
                                         base.empty() ? "" : "; it was " + shown(base)));
        return winner_ == MergeSide::Ours ? ours : theirs;
    }

    void mergePictures(const Versions& pictures) {
        out_.beginObject();
        std::set<std::string_view> keys;
        for (const Json& side : {pictures.ours, pictures.theirs}) {
            for (const Json& picture : side) {
                if (keys.insert(picture.key()).second)
                    out_.field(picture.key(), picture.text());
            }
        }
        out_.end();
    }

    void mergeObject(const Versions& object, const std::string& place) {
        const std::string prefix = place.empty() ? "" : place + (object.ours["id"].exists() ? ", " : ".");
        out_.beginObject();
        std::set<std::string_view> keys;
        for (const Json& side : {object.ours, object.theirs}) {
            for (const Json& member : side) {
                if (keys.insert(member.key()).second)
                    merge(object[member.key()], member.key(), prefix + std::string(member.key()));
            }
        }
        out_.end();
    }

    /// Items keep our order, and their new ones come last.
    void mergeItems(const Versions& lists, std::string_view key) {
        std::string kind;
        Kinds::forEach(
            [&]<class Item>() { kind = key == Traits<Item>::info.many ? Traits<Item>::info.singular() : kind; });
        const Json none = lists.ours.missing("item");
        std::map<std::int64_t, Versions> byId;
        std::vector<std::int64_t> order;
        for (const auto side : {&Versions::ours, &Versions::theirs, &Versions::base}) {
            for (const Json& item : lists.*side) {
                const auto [entry, isNew] = byId.try_emplace(item["id"].toInteger(), Versions{none, none, none});
                entry->second.*side = item;
                if (isNew)
                    order.push_back(entry->first);
            }
        }
        out_.beginArray();
        for (const std::int64_t id : order) {
            const Versions& item = byId.at(id);
            const std::string name = firstCharacters((item.ours.exists() ? item.ours : item.theirs)["name"].text(), 40);
            merge(item, {}, fmt::format("{} {}{}", kind, id, name.empty() ? "" : " \"" + name + '"'));
        }
        out_.end();
    }

    void mergeList(const Versions& lists, std::string_view key, const std::string& place) {
        out_.beginArray();
        if (key == "shapes" && lists.base.size() == lists.ours.size() && lists.base.size() == lists.theirs.size()) {
            const std::array all{lists.base.elements(), lists.ours.elements(), lists.theirs.elements()};
            for (std::size_t i = 0; i < all[0].size(); ++i)
                merge({all[0][i], all[1][i], all[2][i]}, {}, fmt::format("{}[{}]", place, i));
            out_.end();
            return;
        }
        const auto linesOf = [](const Json& list) {
            QStringList lines;
            for (const Json& element : list)
                lines << toQt(element.serialized());
            return lines;
        };
        const auto resolve = [&](const QStringList& ours, const QStringList& theirs, qsizetype line) {
            if (key == "rows")
                return ours + theirs;
            if (QStringList both = ours + theirs; key == "plots" || key == "slides")
                return both.removeDuplicates(), both;
            settle(key == "source" ? fmt::format("{}, line {}", place, line + 1) : place, {}, toStd(ours.join(", ")),
                   toStd(theirs.join(", ")));
            return winner_ == MergeSide::Ours ? ours : theirs;
        };
        for (const QString& line :
             mergedLines(linesOf(lists.base), linesOf(lists.ours), linesOf(lists.theirs), resolve))
            out_.raw(toStd(line));
        out_.end();
    }

    MergeSide winner_;
    Strings& conflicts_;
    JsonWriter out_;
};

/// Makes both sides agree on whether each contested item is there.
void settleDeletions(const Scene& base, Scene& deleting, Scene& keeping, bool deletionWins, const char* cause,
                     Strings& conflicts) {
    std::set<ItemRef> contested = itemsReliedOn(base, keeping);
    std::erase_if(contested, [&](ItemRef item) { return deleting.contains(item); });
    for (const ItemRef item : contested) {
        conflicts.push_back(describe(item, base) + cause);
        if (!deletionWins) {
            withKind<Kinds>(item.kind, [&]<class Item>() { ofKind<Item>(deleting).put(*base.find<Item>(item)); });
            deleting.metadata.set(item, base.metadata.of(item));
        }
    }
    if (deletionWins)
        removeWithDependents(keeping, {contested.begin(), contested.end()});
}

/// Gives the copies that one side has placed the values that the other side has changed in their prefab.
void passOnPrefabEdits(const Scene& base, const Scene& editing, Scene& placing) {
    const std::map<std::string, PrefabCopies> older = prefabsOf(base);
    const auto passOn = [&](ItemRef model, ItemRef part) {
        withKind<Kinds>(part.kind, [&]<class Item>() {
            Item item = *placing.find<Item>(part);
            OverrideKeys keys = keysThatDiffer(*base.find<Item>(model), *editing.find<Item>(model), 0);
            OverrideKeys kept = keysThatDiffer(*base.find<Item>(model), item, 0);
            kept.merge(overridesOf(editing.metadata.of(model).prefab));
            kept.merge(overridesOf(placing.metadata.of(part).prefab));
            std::erase_if(keys, [&](const std::string& key) { return kept.contains(key); });
            copyValues(item, *editing.find<Item>(model), keys);
            ofKind<Item>(placing).put(std::move(item));
        });
    };
    for (const auto& [name, copies] : prefabsOf(placing)) {
        if (!older.contains(name))
            continue;
        const PrefabParts& models = plainestOf(older.at(name), base);
        for (const auto& [copy, parts] : copies) {
            for (const auto& [number, part] : parts) {
                const ItemRef model = models.contains(number) ? models.at(number) : ItemRef();
                if (!base.contains(part) && !editing.contains(part) && model.kind == part.kind &&
                    editing.contains(model) && editing.metadata.of(model).isLinked())
                    passOn(model, part);
            }
        }
    }
}

} // namespace

Scene mergeDesigns(const Scene& base, Scene ours, Scene theirs, MergeSide winner, Strings& conflicts) {
    passOnPrefabEdits(base, ours, theirs);
    passOnPrefabEdits(base, theirs, ours);
    settleDeletions(base, ours, theirs, winner == MergeSide::Ours,
                    ": ours deleted it, and theirs changed it or refers to it", conflicts);
    settleDeletions(base, theirs, ours, winner == MergeSide::Theirs,
                    ": theirs deleted it, and ours changed it or refers to it", conflicts);
    const JsonDocument baseJson(writeToppleScene({base}));
    const JsonDocument ourJson(writeToppleScene({ours}));
    const JsonDocument theirJson(writeToppleScene({theirs}));
    const JsonDocument merged(
        JsonMerger(winner, conflicts).mergeRoot({baseJson.root(), ourJson.root(), theirJson.root()}));
    Report report;
    return readToppleScene(merged.root(), pictureAsBytes, report).design;
}

} // namespace topple
