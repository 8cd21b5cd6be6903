#include "widgets/common/form_dialog.h"

#include <QDoubleSpinBox>
#include <QPushButton>

namespace topple {
namespace {

/// A spin box that shows no trailing zeros.
class BriefSpinBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

} // namespace

FormDialog::FormDialog(QWidget* parent, const QString& title) : QDialog(parent), form_(new QFormLayout(this)) {
    setWindowTitle(title);
    form_->setSizeConstraint(QLayout::SetFixedSize);
}

QDoubleSpinBox* addNumberRow(QFormLayout& form, const QString& label, const char* name, double low, double high,
                             const QString& suffix) {
    QDoubleSpinBox* box = named(name, new BriefSpinBox);
    form.addRow(label, box);
    box->setDecimals(5);
    box->setRange(low, high);
    box->setSuffix(suffix);
    return box;
}

QDoubleSpinBox* FormDialog::addCount(const QString& label, const char* name, int low, int high, int value,
                                     const QString& suffix) {
    QDoubleSpinBox* box = addNumber(label, name, low, high, suffix);
    box->setDecimals(0);
    box->setValue(value);
    return box;
}

bool FormDialog::ask(const QString& verb) {
    QDialogButtonBox* buttons = buttonsFor(this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    form_->addRow(buttons);
    return exec() == QDialog::Accepted;
}

} // namespace topple
