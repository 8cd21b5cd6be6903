#pragma once

#include <QDialog>

namespace topple {

/// The gallery of examples.
class ExamplesDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExamplesDialog(QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& path);
};

} // namespace topple
