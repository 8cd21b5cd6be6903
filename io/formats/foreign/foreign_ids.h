#pragma once

#include "io/formats/base/format.h"
#include "model/workspace/qt_text.h"

namespace topple {

/// An id as JavaScript would use it for a key, so that 7 and "7" are the same. Empty for a missing or null one.
QString idText(const Json& id);

/// The id that the text spells, if it is one that a scene can hold.
std::optional<std::uint32_t> fittingId(const QString& text);

/// Returns a different id for each text: its own where that fits and is not taken, else its index, else the lowest free
/// one.
std::vector<std::uint32_t> assignIds(const QStringList& texts);

/// Where the file's id could not be kept, it becomes the name, and a name becomes the custom property "label".
template <class Item>
void nameAfterLostId(Item& item, const QString& text, const std::string& place, Report& report) {
    if (text.isEmpty() || text == QString::number(number(item.id)))
        return;
    std::vector<CustomProperty>& custom = item.extras.custom;
    if (!item.name.empty() && std::ranges::count(custom, "label", &CustomProperty::name) == 0)
        custom.push_back({"label", item.name});
    item.name = toStd(text);
    report.addMinor(place, "the id is taken, or is no whole number up to 16,777,215, so it became the name");
}

} // namespace topple
