#include "widgets/common/form_dialog.h"

#include "widgets/common/panel_parts.h"

#include <QDoubleSpinBox>
#include <QPushButton>

namespace topple {
namespace {

/// A spin box that shows no trailing zeros, and takes a point or a comma for the decimal mark.
class BriefSpinBox : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& text, int& position) const override {
        if (decimals() > 0)
            text.replace('.', locale().decimalPoint()).replace(',', locale().decimalPoint());
        return QDoubleSpinBox::validate(text, position);
    }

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

void FormDialog::accept() {
    const QString refusal = refusalOf_ ? refusalOf_() : QString();
    refusal.isEmpty() ? QDialog::accept() : refusal_->setNote(refusal, NoteLabel::Tone::Error);
}

bool FormDialog::ask(const QString& verb, std::function<QString()> refusalOf) {
    refusalOf_ = std::move(refusalOf);
    if (refusalOf_)
        form_->addRow(refusal_ = new NoteLabel("refusal", true));
    QDialogButtonBox* buttons = buttonsFor(this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    form_->addRow(buttons);
    return exec() == QDialog::Accepted;
}

} // namespace topple
