#include "io/formats/format.h"

#include <QObject>

namespace topple {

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

void Report::addBadBytesOf(const JsonDocument& document) {
    if (const auto& problem = document.badBytes())
        add(problem->place, problem->cause);
}

QStringList Report::lines() const {
    QStringList result;
    for (const Entry& entry : entries_) {
        QString places = entry.firstPlaces.join(", ");
        if (entry.count > entry.firstPlaces.size())
            places = QObject::tr("%1 and %2 more").arg(places, QString::number(entry.count - entry.firstPlaces.size()));
        result << Problem{places, entry.cause}.text();
    }
    return result;
}

} // namespace topple
