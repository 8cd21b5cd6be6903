#pragma once

#include <QStringList>

namespace topple {

/// Returns the indices of the texts that hold every typed word. If none does, it returns those that hold the most
/// words, and then forgives a dropped letter and passes over words such as "how" and "the".
QList<qsizetype> searchFor(const QString& typed, const QStringList& texts);

} // namespace topple
