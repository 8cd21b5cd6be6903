#include "io/runtime/run_values.h"

#include "io/file_error.h"
#include "model/core/typos.h"
#include "model/edit/arrange/overrides.h"
#include "model/fields/members.h"
#include "model/scene/state/spawning.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

/// A name that a script may show. It is only the start of one where the call is show("start" .. rest, value).
struct NameInScript {
    std::string text;
    bool isWhole = true;
};

std::vector<NameInScript> namesToBeShown(const Scene& design) {
    std::vector<NameInScript> names;
    for (const Script& script : ofKind<Script>(design)) {
        const std::string& source = script.source;
        for (std::size_t call = source.find("show"); call != std::string::npos; call = source.find("show", call + 1)) {
            const std::size_t open = source.find_first_not_of("( \t", call + 4);
            if (open == std::string::npos || (source[open] != '"' && source[open] != '\''))
                continue;
            const std::size_t close = std::min(source.find(source[open], open + 1), source.size() - 1);
            const std::size_t next = source.find_first_not_of(" \t", close + 1);
            names.push_back(
                {source.substr(open + 1, close - open - 1), next == std::string::npos || source[next] != '.'});
        }
    }
    return names;
}

bool mayBeShown(const std::string& name, const Scene& design) {
    return std::ranges::any_of(namesToBeShown(design), [&](const NameInScript& each) {
        return each.isWhole ? name == each.text : name.starts_with(each.text);
    });
}

/// Whether the value is of a body's motion, which each spawned copy has for itself.
bool isOfMotion(const NamedValue& value, const Scene& scene) {
    const auto member =
        value.source == NamedValue::Source::Member ? findMember(scene, value.item, value.key) : std::nullopt;
    return member && member->field->live;
}

void requireNoRefusal(const Draft& draft, const std::string& name) {
    if (draft.refusal())
        throw FileError(inQuotes(name), draft.refusal()->cause);
}

/// The same value of every item that has this one's name, if all those are parts of one prefab. Otherwise none.
std::vector<NamedValue> inAllCopies(const NamedValue& value, const Scene& design) {
    const std::string& prefab = design.metadata.of(value.item).prefab.name;
    std::vector<NamedValue> all;
    bool isOnePrefab = !prefab.empty();
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(design)) {
            if (!isOnePrefab || item.name != design.nameOf(value.item))
                continue;
            const PrefabLink& link = design.metadata.of(item.id).prefab;
            isOnePrefab = link.name == prefab && kKindOf<Item> == value.item.kind;
            const bool isCustom = value.source == NamedValue::Source::CustomProperty;
            if (overrideOfField(link, isCustom ? std::string(kCustomPrefix) + value.key : value.key).empty())
                all.push_back({value.source, item.id, value.key});
        }
    });
    return isOnePrefab ? all : std::vector<NamedValue>();
}

/// Returns "; did you mean ...?" if mending one typo in the name, or in its item or its member, gives a value's name.
std::string suggestionFor(const std::string& name, const WorldState& state) {
    const std::size_t dot = name.find('.');
    const std::string item = name.substr(0, dot);
    const std::string member = dot == std::string::npos ? "" : name.substr(dot + 1);
    std::set<std::string> candidates;
    for (const NameInScript& shown : namesToBeShown(state.scene)) {
        if (shown.isWhole && differByATypo(name, shown.text))
            candidates.insert(shown.text);
    }
    if (differByATypo(member, "exists"))
        candidates.insert(item + ".exists");
    Kinds::forEach([&]<class Item>() {
        for (const Item& each : ofKind<Item>(state.scene)) {
            if (each.name != item && differByATypo(item, each.name))
                candidates.insert(each.name + name.substr(item.size()));
        }
        for (const std::string& each : member.empty() ? std::set<std::string>() : memberNamesOf(kKindOf<Item>)) {
            if (differByATypo(member, each))
                candidates.insert(fmt::format("{}.{}", item, each));
        }
    });
    Lookup lookup(state);
    const auto meant = std::ranges::find_if(candidates, [&](const std::string& each) {
        return !lookup.find(each).empty() || mayBeShown(each, state.scene) ||
               (each.ends_with(".exists") && !lookup.itemsNamed(each.substr(0, each.rfind('.'))).empty());
    });
    return meant == candidates.end() ? "" : fmt::format("; did you mean {}?", inQuotes(*meant));
}

} // namespace

std::string inQuotes(const std::string& name) {
    return '"' + firstCharacters(name, 80) + '"';
}

Draft RunValues::newDraft(const Scene& scene) {
    return {scene, player_.step() > 0 ? player_.state().get() : nullptr};
}

bool RunValues::edit(const std::string& name, const std::function<void(Draft&)>& fill) {
    Draft draft = newDraft(player_.design());
    fill(draft);
    requireNoRefusal(draft, name);
    const Edit edit = draft.finish();
    const Patch patch = patchBetween(player_.design(), edit.design);
    if (const Problems problems = problemsOf(edit.design, patch); !problems.empty())
        throw FileError(problems);
    if (patch.empty() && edit.motions.empty())
        return false;
    player_.apply(edit);
    return true;
}

Lookup& RunValues::lookup() {
    if (lookedUpState_ != player_.state())
        lookup_.emplace(*(lookedUpState_ = player_.state()));
    return *lookup_;
}

std::optional<bool> RunValues::exists(const std::string& item) {
    const std::span<const ItemRef> named = lookup().itemsNamed(item);
    const Scene& scene = lookedUpState_->scene;
    const auto isEnabled = [&](ItemRef each) {
        return each.kind != ItemKind::Body || scene.bodies.find(each.body())->enabled;
    };
    if (const std::optional<BodyId> id = bodyIdIn(item)) {
        if (!player_.design().bodies.contains(*id) && number(*id) < kFirstSpawnedId)
            throw FileError(inQuotes(item), "the scene has no body with this id");
        return scene.bodies.contains(*id) && isEnabled(*id);
    }
    if (named.empty() && Lookup(WorldState{.scene = player_.design()}).itemsNamed(item).empty())
        return std::nullopt;
    return std::ranges::any_of(named, [&](ItemRef each) { // Fragments bear the name of the body that they came from.
        return isEnabled(each) && (each.kind != ItemKind::Body || !lookedUpState_->fragments.contains(each.body()));
    });
}

std::vector<NamedValue> RunValues::find(const std::string& name, bool isToBeSet) {
    const std::optional<BodyId> byId = bodyIdIn(name.substr(0, name.find('.')));
    std::vector<NamedValue> matches = lookup().find(name);
    if (matches.empty() && byId && lookedUpState_->scene.bodies.contains(*byId))
        throw FileError(inQuotes(name), fmt::format("{} has no such value", describe(*byId, lookedUpState_->scene)));
    if (matches.empty() && !byId) // Its body may have left the run.
        matches = Lookup(WorldState{.scene = player_.design()}).find(name);
    if (matches.size() > 1 && isToBeSet && !isOfMotion(matches.front(), lookedUpState_->scene)) {
        matches = Lookup(WorldState{.scene = player_.design()}).find(name); // Spawned copies follow their template.
        if (matches.size() > 1 && matches[0].item != matches[1].item) {
            if (std::vector<NamedValue> all = inAllCopies(matches.front(), player_.design()); !all.empty())
                return all;
        }
    }
    if (matches.size() > 1)
        throw FileError(inQuotes(name), "several values have this name; tell bodies apart by id, as in \"#12.x\"");
    if (matches.empty() && !byId && !mayBeShown(name, player_.design()))
        throw FileError(inQuotes(name), "no value has this name" + suggestionFor(name, *lookedUpState_));
    return matches;
}

Scalar RunValues::get(const std::string& name) {
    if (name.ends_with(".exists") && lookup().find(name).empty()) {
        if (const std::optional<bool> answer = exists(name.substr(0, name.rfind('.'))))
            return *answer;
    }
    const std::vector<NamedValue> values = find(name, false);
    return values.empty() ? Scalar() : values.front().read(*player_.state(), player_.design().timeAt(player_.step()));
}

void RunValues::change(const std::string& name, const std::function<void(const NamedValue&, Draft&)>& write) {
    const std::vector<NamedValue> values = find(name, true);
    if (values.empty() || values.front().source == NamedValue::Source::Shown)
        throw FileError(inQuotes(name), "cannot be set, as it is a script's or its body is not there");
    if (player_.design().contains(values.front().item)) {
        edit(name, [&](Draft& draft) {
            for (const NamedValue& value : values)
                write(value, draft);
        });
        return;
    }
    const Scene present = player_.state()->scene;
    Draft draft = newDraft(present);
    write(values.front(), draft);
    requireNoRefusal(draft, name);
    Edit ofSpawned = draft.finish();
    if (!patchBetween(present, std::exchange(ofSpawned.design, player_.design())).empty())
        throw FileError(
            inQuotes(name),
            "a spawned body takes only a motion, and only if it is not static; set the rest on its template");
    if (!ofSpawned.motions.empty())
        player_.apply(ofSpawned);
}

void RunValues::set(const std::string& name, double number) {
    change(name, [number](const NamedValue& value, Draft& draft) { value.set(draft, number, When::Now); });
}

void RunValues::set(const std::string& name, const std::string& text) {
    change(name, [&text](const NamedValue& value, Draft& draft) { value.setText(draft, text); });
}

} // namespace topple
