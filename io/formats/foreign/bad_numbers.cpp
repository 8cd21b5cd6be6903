#include "io/formats/foreign/bad_numbers.h"

#include "model/core/text.h"
#include "model/workspace/qt_text.h"

#include <QObject>

#include <algorithm>

namespace topple {

void BadNumbers::addAll(const QString& part, const BadNumbers& within) {
    for (const auto& [name, spelling] : within.spellings_)
        add(part + '.' + name, spelling);
}

bool BadNumbers::touch(std::initializer_list<const char*> names) const {
    return std::ranges::any_of(spellings_, [&](const auto& entry) {
        return std::ranges::any_of(
            names, [&](const QString& name) { return entry.first == name || entry.first.startsWith(name + '.'); });
    });
}

void BadNumbers::markOn(Extras& extras, const QString& place, Report& report) {
    constexpr qsizetype kLongestList = 500;
    const QString key = "badValues";
    if (spellings_.empty())
        return;
    QStringList list;
    for (const auto& [name, spelling] : std::exchange(spellings_, {})) {
        list << name + '=' + spelling;
        report.add(toStd(place + '.' + name),
                   fmt::format("not a finite number, so it has a stand-in; the custom property \"{}\" lists these",
                               toStd(key)));
    }
    std::erase_if(extras.custom, [&](const CustomProperty& property) { return toQt(property.name) == key; });
    extras.custom.push_back({toStd(key), toStd(list.join(", ").left(kLongestList))});
}

void disableLostBody(Body& body, const QString& place, Report& report) {
    body.enabled = false;
    report.add(toStd(place), "the body was disabled, as its place or its outline is not known");
}

} // namespace topple
