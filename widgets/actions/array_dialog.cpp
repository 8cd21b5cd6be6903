#include "widgets/actions/array_dialog.h"

#include "model/edit/arrange/transforming.h"
#include "widgets/common/form_dialog.h"
#include "widgets/painting/readouts.h"
#include "widgets/values/number_text.h"

#include <QDoubleSpinBox>
#include <QScopedValueRollback>

namespace topple {
namespace {

/// Accepts the same text as the inspector's fields, such as "1,5" or "150 cm".
class LengthSpinBox : public QDoubleSpinBox {
public:
    explicit LengthSpinBox(float metres) {
        setRange(-1000, 1000);
        setDecimals(3);
        setSingleStep(0.1);
        setValue(metres);
    }

    double valueFromText(const QString& text) const override { return typedNumber(text, Unit::Metre).value; }
    QString textFromValue(double value) const override { return shownAmount(value, Unit::Metre); }
    void fixup(QString&) const override {}
    QValidator::State validate(QString& text, int&) const override {
        const Typed<double> typed = typedNumber(text, Unit::Metre);
        return typed.refusal.isEmpty() && std::abs(typed.value) <= maximum() ? QValidator::Acceptable
                                                                             : QValidator::Intermediate;
    }
};

void paintArrayPreview(Surface& surface, ToolContext& context, const ArrayGrid& grid) {
    int left = 20'000;
    for (int cell = 1; cell < grid.columns * grid.rows && left > 0; ++cell) {
        const auto [row, column] = std::div(cell, grid.columns);
        for (const BodyId id : context.workspace.selected().bodies) {
            if (const auto slot = context.state().scene.bodies.slotOf(id); left-- > 0 && slot) {
                Motion copy = context.state().motions[*slot];
                copy.position += {float(column) * grid.spacing.x, float(row) * grid.spacing.y};
                context.painter.paintBody(surface, *slot, copy, context.camera, accentStyle());
            }
        }
    }
}

} // namespace

std::optional<ArrayGrid> askForArrayGrid(ToolContext& context) {
    const Vec2 usual = boundsOf(context.currentDraft(), context.workspace.selected().bodies).size() * 1.1F;
    FormDialog dialog(&context.canvas, tr("Array"));
    const std::array<QDoubleSpinBox*, 4> boxes{dialog.addCount(tr("&Columns"), "columns", 1, 500, 5),
                                               dialog.addCount(tr("&Rows"), "rows", 1, 500, 1),
                                               dialog.add(tr("Spacing &across"), "across", new LengthSpinBox(usual.x)),
                                               dialog.add(tr("Spacing &up"), "up", new LengthSpinBox(usual.y))};
    const auto grid = [&] {
        return ArrayGrid{
            int(boxes[0]->value()), int(boxes[1]->value()), {float(boxes[2]->value()), float(boxes[3]->value())}};
    };
    const QScopedValueRollback<std::function<void(Surface&)>> preview(
        context.preview, [&](Surface& surface) { paintArrayPreview(surface, context, grid()); });
    for (const QDoubleSpinBox* box : boxes)
        QObject::connect(box, &QDoubleSpinBox::valueChanged, &context.canvas, qOverload<>(&QWidget::update));
    context.canvas.update();
    // The dialog must not cover the preview.
    dialog.move(context.canvas.mapToGlobal(QPoint(context.canvas.width() - 120, 30)));
    const bool accepted = dialog.ask(tr("Add"));
    context.canvas.update();
    return accepted ? std::optional(grid()) : std::nullopt;
}

} // namespace topple
