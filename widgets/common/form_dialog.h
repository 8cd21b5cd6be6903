#pragma once

#include "io/tr.h"
#include "widgets/common/layouts.h"

#include <QDialog>
#include <QFormLayout>

class QDoubleSpinBox;

namespace topple {

/// Adds a spin box that shows no trailing zeros.
QDoubleSpinBox* addNumberRow(QFormLayout& form, const QString& label, const char* name, double low, double high,
                             const QString& suffix);

/// A dialog with a few labelled fields above OK and Cancel.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title);

    template <class Widget>
    Widget* add(const QString& label, const char* name, Widget* widget) {
        form_->addRow(label, named(name, widget));
        return widget;
    }
    QDoubleSpinBox* addNumber(const QString& label, const char* name, double low, double high, const QString& suffix) {
        return addNumberRow(*form_, label, name, low, high, suffix);
    }
    QDoubleSpinBox* addCount(const QString& label, const char* name, int low, int high, int value,
                             const QString& suffix = {});
    QFormLayout& form() const { return *form_; }

    /// Adds the buttons and waits. Returns true if it was accepted. While the function gives a reason, the dialog shows
    /// that and stays open.
    bool ask(const QString& verb, std::function<QString()> refusalOf = {});
    void accept() override;

private:
    QFormLayout* form_;
    std::function<QString()> refusalOf_;
    class NoteLabel* refusal_ = nullptr;
};

} // namespace topple
