#include "widgets/tools/label_tool.h"

#include "model/edit/transforming.h"

namespace topple {

BodyId LabelTool::bodyAt(Vec2 point) const {
    const std::vector<BodyId> bodies = stage().bodiesAt(point, 0);
    return bodies.empty() ? kWorld : bodies.front();
}

void LabelTool::finish(const Span& span) {
    const std::vector<Selected> under = stage().itemsAt(span.from);
    if (span.isClick() && !under.empty() && stage().editText(under.front().refs().front()))
        return;
    Label label{.position = span.to, .size = float(camera().gridStep())};
    const BodyId body = bodyAt(span.from);
    rehome(label, {}, body, stage().present().motionOf(body).pose());
    stage().textBox.ask(camera().toScreen(span.to), {}, [&workspace = workspace(), label](const QString& text) mutable {
        label.text = text;
        LabelId id{};
        if (!text.trimmed().isEmpty() && workspace.edit(tr("Add Label"), [&](Draft& draft) { id = draft.add(label); }))
            workspace.selection().set(Selected::of({id}));
    });
}

QString LabelTool::preview(Surface& surface, const Span& span) {
    const BodyId body = bodyAt(span.from);
    surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
    return body == kWorld ? QString() : tr("On %1").arg(describe(body, workspace().design()));
}

} // namespace topple
