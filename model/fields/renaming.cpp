#include "model/fields/renaming.h"

#include "model/core/formula.h"

#include <map>

namespace topple {
namespace {

/// By their old names, the new names of the items whose old name no item has any more.
std::map<std::string, std::string> renamesIn(const Draft& draft) {
    std::map<std::string, std::string> renames;
    Kinds::forEach([&]<class Item>() {
        for (const Change<Item>& change : ofKind<Item>(draft.scene).changesSince(ofKind<Item>(draft.base()))) {
            if (change.before && change.after && change.before->name != change.after->name &&
                !change.after->name.empty())
                renames[change.before->name] = change.after->name;
        }
    });
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : renames.empty() ? Table<Item>() : ofKind<Item>(draft.scene))
            renames.erase(item.name);
    });
    return renames;
}

} // namespace

void followRenames(Draft& draft) {
    const std::map<std::string, std::string> renames = renamesIn(draft);
    if (renames.empty())
        return;
    const auto rename = [&](const std::string& name) {
        for (std::size_t end = name.size(); end != std::string::npos && end > 0; end = name.rfind('.', end - 1)) {
            const auto found = renames.find(name.substr(0, end));
            if (found != renames.end() && name.find_first_of(" +-*/^()<>=", end) == std::string::npos)
                return found->second + name.substr(end);
        }
        return name;
    };
    Trials& trials = draft.scene.view.trials;
    for (std::string& column : trials.columns) // A column that is only a name needs no braces.
        column = rename(column) != column ? rename(column) : Formula::withNames(column, rename);
    trials.when = Formula::withNames(trials.when, rename);
    if (trials.range)
        trials.range->control = rename(trials.range->control);
    Kinds::forEach([&]<class Item>() {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            for (const Item& item : property.isFormula ? ofKind<Item>(draft.scene) : Table<Item>()) {
                const std::string text = std::get<std::string>(property.get(item));
                if (const std::string changed = text.empty() ? text : Formula::withNames(text, rename); changed != text)
                    draft.change(item.id, [&](Item& driven) { property.set(driven, changed); });
            }
        }
    });
}

} // namespace topple
