#pragma once

#include <QDialog>

namespace topple {

/// Returns the examples' resource paths in the gallery's order. A newcomer sees the first.
QStringList examplePaths();

/// The gallery of examples.
class ExamplesDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExamplesDialog(QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& path);
};

} // namespace topple
