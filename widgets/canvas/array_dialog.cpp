#include "widgets/canvas/array_dialog.h"

#include "widgets/panels/values/number_text.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace topple {
namespace {

/// Reads what the inspector's fields do, such as "1,5" or "150 cm".
class LengthSpinBox : public QDoubleSpinBox {
public:
    double valueFromText(const QString& text) const override { return typedNumber(text, Unit::Metre).value; }
    QString textFromValue(double value) const override { return shownAmount(value, Unit::Metre); }
    void fixup(QString&) const override {}
    QValidator::State validate(QString& text, int&) const override {
        const Typed<double> typed = typedNumber(text, Unit::Metre);
        return typed.refusal.isEmpty() && std::abs(typed.value) <= maximum() ? QValidator::Acceptable
                                                                             : QValidator::Intermediate;
    }
};

} // namespace

ArrayDialog::ArrayDialog(Vec2 suggestedSpacing, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Array"));
    auto* form = new QFormLayout(this);
    const auto addCount = [&](const char* name, const QString& label, int value) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setRange(1, 500);
        box->setValue(value);
        form->addRow(label, box);
        return box;
    };
    const auto addSpacing = [&](const char* name, const QString& label, float value) {
        auto* box = new LengthSpinBox;
        box->setObjectName(name);
        box->setRange(-1000, 1000);
        box->setDecimals(3);
        box->setSingleStep(0.1);
        box->setValue(value);
        form->addRow(label, box);
        return box;
    };
    columns_ = addCount("columns", tr("&Columns"), 5);
    rows_ = addCount("rows", tr("&Rows"), 1);
    across_ = addSpacing("across", tr("Spacing &across"), suggestedSpacing.x);
    up_ = addSpacing("up", tr("Spacing &up"), suggestedSpacing.y);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
}

int ArrayDialog::columns() const {
    return columns_->value();
}

int ArrayDialog::rows() const {
    return rows_->value();
}

Vec2 ArrayDialog::spacing() const {
    return {float(across_->value()), float(up_->value())};
}

} // namespace topple
