#pragma once

#include <QString>

class QWidget;

namespace topple {

/// Shows a file dialog until the user gives a name whose ending does not belong to another format. Returns an empty
/// path if the user cancels. The suffix, such as "csv" or "topple.json", is added to a name that has none.
QString askForSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kind,
                       const QString& suffix);

} // namespace topple
