#include "widgets/tools/items/label_tool.h"

#include "model/edit/arrange/transforming.h"
#include "model/workspace/qt_text.h"

namespace topple {

void LabelTool::finish(const Span& span) {
    const std::vector<Selected> under = context().itemsAt(span.from);
    if (span.isClick() && !under.empty() && context().editText(under.front().refs().front()))
        return;
    Label label{.position = span.to, .size = float(camera().gridStep())};
    const BodyId body = context().bodyAt(span.from, 0);
    rehome(label, {}, body, context().currentDraft().motionOf(body).pose());
    context().textBox.ask(camera().toScreen(span.to), {},
                          [&workspace = workspace(), label](const QString& text) mutable {
                              label.text = toStd(text);
                              if (!text.trimmed().isEmpty())
                                  workspace.editAndSelect(
                                      tr("Add Label"), [&](Draft& draft) { return Selected::of({draft.add(label)}); });
                          });
}

QString LabelTool::preview(Surface& surface, const Span& span) {
    const BodyId body = context().bodyAt(span.from, 0);
    surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
    return body == kWorld ? QString() : tr("On %1").arg(toQt(describe(body, workspace().design())));
}

} // namespace topple
