#include "io/formats/base/format.h"

#include <QObject>

namespace topple {

std::optional<Place> placeNamed(const QString& name) {
    if (name == "centre" || name == "center")
        return Place::Centre;
    return name == "origin" ? std::optional(Place::Origin) : std::nullopt;
}

void Report::add(const QString& place, const QString& cause) {
    constexpr qsizetype kNamedPlaces = 3;
    if (!indexByCause_.contains(cause)) {
        indexByCause_.insert(cause, entries_.size());
        entries_.push_back({cause, {}, 0});
    }
    Entry& entry = entries_[indexByCause_.value(cause)];
    if (place.isEmpty() || entry.firstPlaces.contains(place))
        return;
    if (++entry.count <= kNamedPlaces)
        entry.firstPlaces << place;
}

void Report::addMinor(const QString& place, const QString& cause) {
    add(place, cause);
    entries_[indexByCause_.value(cause)].minor = true;
}

void Report::addBadBytesOf(const JsonDocument& document) {
    if (const auto& problem = document.badBytes())
        add(problem->place, problem->cause);
}

QStringList Report::lines() const {
    QStringList result;
    std::vector<Entry> ordered = entries_;
    std::ranges::stable_sort(ordered, {}, &Entry::minor);
    for (const Entry& entry : ordered) {
        QString places = entry.firstPlaces.join(", ");
        if (entry.count > entry.firstPlaces.size())
            places = QObject::tr("%1 and %2 more").arg(places, QString::number(entry.count - entry.firstPlaces.size()));
        result << Problem{places, entry.cause}.text();
    }
    return result;
}

bool JsonFormat::recognises(const Contents& contents) const {
    return contents.isJson() && recognisesJson(contents.json().root());
}

SceneFile JsonFormat::read(const Contents& contents, const FormatOptions& options, Report& report) const {
    report.addBadBytesOf(contents.json());
    return readJson(contents.json().root(), options, report);
}

} // namespace topple
