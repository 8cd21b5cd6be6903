#pragma once

#include <QString>

class QWidget;

namespace topple {

/// Shows a file dialog until it gives a name that does not promise another format. Empty if it is cancelled.
/// The suffix, such as "csv" or "topple.json", is added to a name that has none.
QString askForSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kind,
                       const QString& suffix);

} // namespace topple
