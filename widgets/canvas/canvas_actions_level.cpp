// The part of CanvasActions that builds levels: reshaping and organising.
#include "widgets/canvas/canvas_actions.h"

#include "io/formats/matter/centres.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/shapes/cutting.h"
#include "model/edit/shapes/sketching.h"

#include <QAction>

namespace topple {

QAction* CanvasActions::shapeMenu() {
    using enum Needs;
    return submenu(
        {"arrange.shape", tr("&Shape"), tr("Combine, split and smooth bodies"), "merge", {}, Body},
        {
            command({"arrange.merge", tr("&Merge into One Body"), tr("Make one body of the selected bodies' shapes"),
                     "merge", Qt::CTRL | Qt::Key_M, TwoBodies},
                    [this] { commands_.merge(); }),
            command({"arrange.split",
                     tr("S&plit into Bodies"),
                     tr("Make a body of each shape"),
                     {},
                     Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                     Body},
                    [this] { commands_.reshape(tr("Split"), splitBodies); }),
            command({"arrange.union",
                     tr("&Union"),
                     tr("Make one body with one outline of the selected bodies"),
                     {},
                     Qt::CTRL | Qt::Key_U,
                     Body},
                    [this] { commands_.reshape(tr("Union"), uniteBodies); }),
            command({"arrange.subtract",
                     tr("Su&btract"),
                     tr("Cut the selected body that is in front out of the others"),
                     {},
                     Qt::CTRL | Qt::SHIFT | Qt::Key_U,
                     TwoBodies},
                    [this] { commands_.subtract(); }),
            separator(),
            edit({"arrange.smooth",
                  tr("&Smooth"),
                  tr("Draw a curve through the vertices, or straight sides again"),
                  {},
                  Qt::SHIFT | Qt::Key_C,
                  Body},
                 toggleSmooth),
            edit({"arrange.centreOrigin",
                  tr("Ce&ntre Origin"),
                  tr("Move each selected body's origin to the centre of its shapes, where Matter.js has it"),
                  {},
                  {},
                  Body},
                 [](Draft& draft, const Selected& items) { matter::centreOrigins(draft, items.bodies); }),
        });
}

void CanvasActions::addOrganiseActions() {
    using enum Needs;
    const auto stack = [this](const QString& name, const QString& text, const QKeySequence& keys, Restacking way) {
        return edit({"arrange.order." + name, text, tr("Change what is drawn over what"), {}, keys, MoreThanJoints},
                    [way](Draft& draft, const Selected& items) { restack(draft, items, way); });
    };
    const auto flag = [this](const Entry& entry, bool EditorMetadata::* member) {
        return edit(entry, [member](Draft& draft, const Selected& items) {
            const ItemRefs all = items.refs();
            setFlag(draft, all, member,
                    !std::ranges::all_of(all, [&](ItemRef item) { return draft.scene.metadata.of(item).*member; }));
        });
    };
    organise_ = {
        edit({"arrange.group", tr("&Group"),
              tr("Make the selection one thing to click. A second click reaches into it"), "group",
              Qt::CTRL | Qt::SHIFT | Qt::Key_G, Selection},
             [](Draft& draft, const Selected& items) {
                 setGroup(draft, items.refs(), GroupNames(draft.scene).take(tr("group 1")));
             }),
        edit({"arrange.ungroup",
              tr("&Ungroup"),
              tr("Dissolve the groups of the selection"),
              {},
              Qt::CTRL | Qt::ALT | Qt::Key_G,
              Selection},
             ungroup),
        flag({"arrange.lock", tr("Lock or Unlock"),
              tr("Keep clicks and cuts off the selection. The outliner reaches it"), "locked", Qt::CTRL | Qt::Key_L,
              Selection},
             &EditorMetadata::locked),
        flag({"arrange.hide", tr("&Hide or Show"),
              tr("Stop drawing the selection, which still acts. The outliner reaches it"), "hidden",
              Qt::CTRL | Qt::Key_H, Selection},
             &EditorMetadata::hidden),
        submenu({"arrange.order", tr("&Draw Order"), tr("Change what is drawn over what"), {}, {}, MoreThanJoints},
                {stack("front", tr("Bring to &Front"), Qt::CTRL | Qt::Key_Home, Restacking::ToFront),
                 stack("forward", tr("Bring F&orward"), Qt::CTRL | Qt::Key_BracketRight, Restacking::Forward),
                 stack("backward", tr("Send Back&ward"), Qt::CTRL | Qt::Key_BracketLeft, Restacking::Backward),
                 stack("back", tr("Send to &Back"), Qt::CTRL | Qt::Key_End, Restacking::ToBack)}),
    };
    arrange_ = organise_ + QList{separator()} + arrange_;
}

} // namespace topple
