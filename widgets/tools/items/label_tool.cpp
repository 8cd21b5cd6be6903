#include "model/edit/arrange/transforming.h"
#include "model/workspace/qt_text.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

/// A click on a label edits its text. Elsewhere it asks for the text of a new label, which rides on the body under it.
class LabelTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    Qt::CursorShape cursor() const override { return Qt::IBeamCursor; }

private:
    void finish(const Span& span) override {
        const std::vector<Selected> under = context().itemsAt(span.from);
        if (span.isClick() && !under.empty() && context().editText(under.front().refs().front()))
            return;
        Label label{.position = span.to, .size = float(camera().gridStep())};
        const BodyId body = context().bodyAt(span.from, 0);
        rehome(label, {}, body, context().currentDraft().motionOf(body).pose());
        context().textBox.ask(
            camera().toScreen(span.to), {}, [&workspace = workspace(), label](const QString& text) mutable {
                label.text = toStd(text);
                if (!text.trimmed().isEmpty())
                    workspace.editAndSelect(tr("Add Label"),
                                            [&](Draft& draft) { return Selected::of({draft.add(label)}); });
            });
    }

    QString preview(Surface& surface, const Span& span) override {
        const BodyId body = context().bodyAt(span.from, 0);
        surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
        return body == kWorld ? QString() : tr("On %1").arg(toQt(describe(body, workspace().design())));
    }
};

} // namespace

ToolList labelTools() {
    return {{"label", tr("Label"), Qt::Key_A,
             tr("Click and type. On a body the text rides along; drag from the body to put it beside"),
             makeTool<LabelTool>}};
}

} // namespace topple
