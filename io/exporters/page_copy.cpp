#include "io/exporters/page_copy.h"

#include "io/exporters/mentions.h"
#include "io/stream/audience_copy.h"
#include "model/fields/formulas.h"
#include "model/fields/trial_table.h"
#include "model/history/player.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

/// Each reader of a page fills a table of their own, and the author's rows would give the answer away.
Scene withEmptyTrials(Scene design) {
    design.view.trials = trialsForAudience(design);
    design.view.trials.rows.clear();
    return design;
}

/// Decides what a page keeps of a design.
class PageCopier {
public:
    PageCopier(const Scene& design, Report& report)
        : design_(withEmptyTrials(design)), report_(report), mentions_(design) {
        if (mentions_.hasScripts())
            addReadableTexts();
        Kinds::forEach([this]<class Item>() {
            const std::string_view finder = Traits<Item>::info.one;
            isFoundByVariable_[std::size_t(kKindOf<Item>)] =
                isScriptable(kKindOf<Item>) && mentions_.callsWithVariable(finder);
            for (const Item& item : ofKind<Item>(design_)) {
                noteReferencesOf(item);
                if (Traits<Item>::info.affectsRun && readsNames_)
                    readableNames_.insert(item.name);
            }
        });
        isFoundByVariable_[std::size_t(ItemKind::Body)] |= mentions_.callsWithVariable("spawn");
    }

    Scene copy() {
        Scene scene = design_;
        std::erase_if(scene.view.plots, [&](const Plot& plot) { return !isForAudience(plot, design_); });
        scene.view.slides.clear();
        scene.unknown.clear();
        scene.layers = Scene().layers;
        redact(scene.world.extras);
        ItemRefs unneeded;
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(design_)) {
                if (!isNeeded(item)) {
                    unneeded.emplace_back(item.id);
                    continue;
                }
                if (Item kept = redacted(item); kept != item)
                    ofKind<Item>(scene).put(std::move(kept));
                scene.metadata.set(item.id, metadataToKeep(item.id));
            }
        });
        removeWithDependents(scene, unneeded);
        return scene;
    }

private:
    static constexpr std::size_t kMostListed = 100;

    bool isHidden(ItemRef item) const { return design_.hasFlag(item, &EditorMetadata::hidden); }
    bool isNamed(const std::string& name) const {
        return mentions_.inScripts(name) || mentions_.inLabels(name) || isInFormula(name);
    }

    /// The name may be an item's, or a custom property's.
    bool isInFormula(const std::string& name) const {
        return !name.empty() && std::ranges::any_of(formulaNames_, [&](const std::string& used) {
            return used == name || used.starts_with(name + '.') || used.ends_with('.' + name);
        });
    }

    /// A script can take a name from a custom property that it reads, as in spawn(chest.drop).
    void addReadableTexts() {
        const auto addFrom = [this](const auto& item) {
            for (const auto& [name, value] : item.extras.custom) {
                if (const auto* text = std::get_if<std::string>(&value); text && mentions_.inScripts(name))
                    mentions_.addText(*text);
            }
        };
        addFrom(design_.world);
        Kinds::forEach([&]<class Item>() { std::ranges::for_each(ofKind<Item>(design_), addFrom); });
        for (const Body& body : design_.bodies)
            std::ranges::for_each(body.shapes, addFrom);
    }

    template <class Item>
    void noteReferencesOf(const Item& item) {
        if (!Traits<Item>::info.affectsRun && isHidden(item.id) && !isNamed(item.name) && !isHeldByScript(item))
            return;
        forEachReference(item, [&](const PropertyInfo&, ItemRef target) {
            referenced_.insert(target);
            if (std::is_same_v<Item, Emitter>)
                templates_.insert(target);
            if (std::is_same_v<Item, Control> && design_.metadata.of(target).isLinked())
                controlledPrefabs_.try_emplace(design_.metadata.of(target).prefab.name, controlledPrefabs_.size() + 1);
        });
    }

    template <class Item>
    bool isFound(const Item& item) const {
        return isNamed(item.name) || isFoundByVariable_[std::size_t(kKindOf<Item>)] || isOfSpawnedPrefab(item.id);
    }

    /// Whether a script may get hold of a label or an image.
    template <class Item>
    bool isHeldByScript(const Item& item) const {
        return isScriptable(kKindOf<Item>) && scriptsMention(design_, Traits<Item>::info.one) &&
               (mentions_.inScripts(item.name) || isFoundByVariable_[std::size_t(kKindOf<Item>)]);
    }

    bool isOfSpawnedPrefab(ItemRef item) const {
        const PrefabLink& link = design_.metadata.of(item).prefab;
        return !link.name.empty() && spawnsPrefabs_ && (mentions_.inScripts(link.name) || spawnsAnyPrefab_);
    }

    /// A hidden joint, force or emitter acts all the same. A hidden control acts only where something reads it.
    template <class Item>
    bool isNeeded(const Item& item) const {
        const bool acts = Traits<Item>::info.affectsRun && !std::is_same_v<Item, Control>;
        return acts || !isHidden(item.id) || isInFormula(item.name) ||
               (std::is_same_v<Item, Gauge> && referenced_.contains(item.id)) ||
               (Traits<Item>::info.affectsRun ? isFound(item) : mentions_.inLabels(item.name) || isHeldByScript(item));
    }
    bool isNeeded(const Script& script) const { return script.enabled; }
    bool isNeeded(const Body& body) const {
        return body.enabled || !isHidden(body.id) || referenced_.contains(body.id) || isFound(body);
    }
    /// The copies of a hidden template show its images.
    bool isNeeded(const Image& image) const {
        if (isHeldByScript(image))
            return true;
        if (design_.metadata.of(image.id).hidden)
            return false;
        return !isHidden(image.id) || templates_.contains(image.body) ||
               ((mentions_.inScripts("spawn") || spawnsPrefabs_ || mentions_.inScripts("hidden")) &&
                isFound(*design_.bodies.find(image.body)));
    }

    void redact(Extras& extras) {
        extras.unknown.clear();
        std::erase_if(extras.custom, [this](const CustomProperty& own) {
            return !mentions_.inScripts(own.name) && !readableNames_.contains(own.name) && !isInFormula(own.name);
        });
        for (const CustomProperty& own : extras.custom) {
            if (reportedProperties_.insert(own.name).second)
                report_.add('"' + firstCharacters(own.name, 40) + '"',
                            "a custom property in the page, as a script may read it", kMostListed);
        }
    }

    template <class Item>
    Item redacted(Item item) {
        if (std::is_same_v<Item, Script>)
            report_.add(describe(item.id, design_), "in the page, where anyone can read it, comments and all",
                        kMostListed);
        else if (isHidden(item.id))
            report_.add(describe(item.id, design_), "hidden, but in the page, as the run needs it", kMostListed);
        if (isHidden(item.id) && !isFound(item) && !readsNames_)
            item.name.clear();
        redact(item.extras);
        if constexpr (HasShapes<Item>) {
            for (Shape& shape : item.shapes)
                redact(shape.extras);
        }
        if constexpr (std::is_same_v<Item, Image>) {
            item.name = isHeldByScript(item) ? item.name : std::string();
            item.file.clear();
        }
        return item;
    }

    /// A control of a prefab's copy sets all the copies, so those stay linked.
    EditorMetadata metadataToKeep(ItemRef item) const {
        EditorMetadata metadata = design_.metadata.of(item);
        if (!mentions_.inScripts("group"))
            metadata.group.clear();
        metadata.locked &= mentions_.inScripts("locked");
        if (isOfSpawnedPrefab(item))
            return metadata;
        if (const auto found = controlledPrefabs_.find(metadata.prefab.name); found != controlledPrefabs_.end())
            metadata.prefab.name = fmt::format("prefab {}", found->second);
        else
            metadata.prefab = {};
        return metadata;
    }

    const Scene design_;
    Report& report_;
    Mentions mentions_;
    Strings formulaNames_ = namesInFormulasOf(design_);
    bool readsNames_ = mentions_.inScripts("name");
    bool spawnsPrefabs_ = scriptsMention(design_, "spawnPrefab");
    bool spawnsAnyPrefab_ = mentions_.callsWithVariable("spawnPrefab");
    std::set<std::string> readableNames_; ///< A script may use one as a key, as in prices[body.name].
    /// For each kind, whether a script may reach any of its items, by an id or by a name that it computes.
    std::array<bool, ItemTypes::kCount> isFoundByVariable_{};
    std::set<ItemRef> referenced_;
    std::set<ItemRef> templates_;
    std::map<std::string, std::size_t> controlledPrefabs_; ///< Each has a number in place of its name.
    std::set<std::string> reportedProperties_;
};

} // namespace

SceneFile pageCopyOf(const SceneFile& file, Report& report) {
    SceneFile copy{PageCopier(file.design, report).copy()};
    if (!file.moment || file.moment->step == 0)
        return copy;
    // A moment is tied to its design, so the run is edited to the copy and then saved again.
    Player player;
    player.keepNoHistory();
    if (const std::string whyInexact = player.open(file.design, file.moment); !whyInexact.empty())
        report.add({}, whyInexact);
    player.apply(Edit{copy.design, {}});
    copy.moment = player.moment();
    return copy;
}

} // namespace topple
