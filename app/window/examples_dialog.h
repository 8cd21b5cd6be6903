#pragma once

#include <QDialog>

namespace topple {

/// Resource paths, in the gallery's order. The first is what a newcomer sees.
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
