#include "model/scene/diagnostics/warning_list.h"

namespace topple {

void WarningList::add(const QString& place, const QString& cause, const std::vector<BodyId>& bodies,
                      const QString& figure) {
    const auto found = std::ranges::find(entries_, cause, &Entry::cause);
    if (found == entries_.end()) {
        entries_.push_back({cause, {{place, figure.isEmpty() ? cause : cause.arg(figure)}, bodies}});
    } else {
        ++found->others;
        found->warning.bodies.insert(found->warning.bodies.end(), bodies.begin(), bodies.end());
    }
}

std::vector<Warning> WarningList::take() {
    std::vector<Warning> warnings;
    for (Entry& entry : std::exchange(entries_, {})) {
        QString& place = entry.warning.problem.place;
        if (entry.others > 0)
            place = QObject::tr("%1 and %2 more").arg(place, QString::number(entry.others));
        warnings.push_back(std::move(entry.warning));
    }
    return warnings;
}

} // namespace topple
