#include "widgets/actions/arrange_actions.h"

#include "io/formats/matter/centres.h"
#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/shapes/cutting.h"
#include "model/edit/shapes/materials.h"
#include "model/edit/shapes/moving_parts.h"
#include "model/edit/shapes/sketching.h"
#include "model/workspace/qt_text.h"
#include "widgets/actions/selection_commands.h"
#include "widgets/common/actions.h"

namespace topple {
namespace {

QAction* makeShapeMenu(const ActionFactory& make, SelectionCommands& commands) {
    using enum Needs;
    return make.submenu(
        {"arrange.shape", QObject::tr("&Shape"), QObject::tr("Combine, split and smooth bodies"), "merge", {}, Body},
        {
            make.command({"arrange.merge", QObject::tr("&Merge into One Body"),
                          QObject::tr("Make one body of the selected bodies' shapes"), "merge", Qt::CTRL | Qt::Key_M,
                          TwoBodies},
                         [&commands] { commands.merge(); }),
            make.command({"arrange.split",
                          QObject::tr("S&plit into Bodies"),
                          QObject::tr("Make a body of each shape"),
                          {},
                          Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                          Body},
                         [&commands] { commands.reshape(QObject::tr("Split"), splitBodies); }),
            make.command({"arrange.union",
                          QObject::tr("&Union"),
                          QObject::tr("Make one body with one outline of the selected bodies"),
                          {},
                          Qt::CTRL | Qt::Key_U,
                          Body},
                         [&commands] { commands.reshape(QObject::tr("Union"), uniteBodies); }),
            make.command({"arrange.subtract",
                          QObject::tr("Su&btract"),
                          QObject::tr("Cut the selected body that is in front out of the others"),
                          {},
                          Qt::CTRL | Qt::SHIFT | Qt::Key_U,
                          TwoBodies},
                         [&commands] { commands.subtract(); }),
            make.separator(),
            make.edit({"arrange.smooth",
                       QObject::tr("&Smooth"),
                       QObject::tr("Draw a curve through the vertices, or straight sides again"),
                       {},
                       Qt::SHIFT | Qt::Key_C,
                       Body},
                      toggleSmooth),
            make.edit(
                {"arrange.centreOrigin",
                 QObject::tr("Ce&ntre Origin"),
                 QObject::tr("Move each selected body's origin to the centre of its shapes, where Matter.js has it"),
                 {},
                 {},
                 Body},
                [](Draft& draft, const Selected& items) { matter::centreOrigins(draft, items.bodies); }),
        });
}

} // namespace

QList<QAction*> makeOrganiseActions(const ActionFactory& make) {
    using enum Needs;
    const auto stack = [&](const QString& name, const QString& text, const QKeySequence& keys, Restacking way) {
        return make.edit(
            {"arrange.order." + name, text, QObject::tr("Change what is drawn over what"), {}, keys, MoreThanJoints},
            [way](Draft& draft, const Selected& items) { restack(draft, items, way); });
    };
    const auto flag = [&](const ActionEntry& entry, bool EditorMetadata::* member) {
        return make.edit(entry, [member](Draft& draft, const Selected& items) {
            const ItemRefs all = items.refs();
            setFlag(draft, all, member,
                    !std::ranges::all_of(all, [&](ItemRef item) { return draft.scene.metadata.of(item).*member; }));
        });
    };
    return {
        make.edit(
            {"arrange.group", QObject::tr("&Group"),
             QObject::tr("Group the selection, so that one click selects it all. A second click selects a member"),
             "group", Qt::CTRL | Qt::SHIFT | Qt::Key_G, Selection},
            [](Draft& draft, const Selected& items) {
                setGroup(draft, items.refs(), GroupNames(draft.scene).take(toStd(QObject::tr("group 1"))));
            }),
        make.edit({"arrange.ungroup",
                   QObject::tr("&Ungroup"),
                   QObject::tr("Dissolve the groups of the selection"),
                   {},
                   Qt::CTRL | Qt::ALT | Qt::Key_G,
                   Selection},
                  ungroup),
        flag({"arrange.lock", QObject::tr("Lock or Unlock"),
              QObject::tr("Protect the selection from clicks and cuts. The outliner can still select it"), "locked",
              Qt::CTRL | Qt::Key_L, Selection},
             &EditorMetadata::locked),
        flag({"arrange.hide", QObject::tr("&Hide or Show"),
              QObject::tr("Stop drawing the selection, which is still simulated. The outliner can still select it"),
              "hidden", Qt::CTRL | Qt::Key_H, Selection},
             &EditorMetadata::hidden),
        make.submenu(
            {"arrange.order",
             QObject::tr("&Draw Order"),
             QObject::tr("Change what is drawn over what"),
             {},
             {},
             MoreThanJoints},
            {stack("front", QObject::tr("Bring to &Front"), Qt::CTRL | Qt::Key_Home, Restacking::ToFront),
             stack("forward", QObject::tr("Bring F&orward"), Qt::CTRL | Qt::Key_BracketRight, Restacking::Forward),
             stack("backward", QObject::tr("Send Back&ward"), Qt::CTRL | Qt::Key_BracketLeft, Restacking::Backward),
             stack("back", QObject::tr("Send to &Back"), Qt::CTRL | Qt::Key_End, Restacking::ToBack)}),
    };
}

QList<QAction*> makeArrangeActions(const ActionFactory& make, SelectionCommands& commands, const Camera& camera) {
    using enum Needs;
    const auto flip = [&](const ActionEntry& entry, Flip way) {
        return make.edit(entry, [way](Draft& draft, const Selected& items) { mirror(draft, items, way); });
    };
    const auto lineUp = [&](const QString& name, const QString& text, Alignment alignment) {
        return make.edit({"arrange.align." + name, text, QObject::tr("Line the selected bodies up"), {}, {}, TwoBodies},
                         [alignment](Draft& draft, const Selected& items) { align(draft, items.bodies, alignment); });
    };
    QList<QAction*> materials;
    for (const Material& material : materialPresets()) {
        const QString tip = QObject::tr("Density %L1 kg/m², friction %L2, restitution %L3")
                                .arg(material.density)
                                .arg(material.friction)
                                .arg(material.restitution);
        materials << make.edit(
            {toQt("arrange.material." + material.key), toQt(material.title), tip, {}, {}, Body},
            [&material](Draft& draft, const Selected& items) { applyMaterial(draft, items, material); });
        materials.back()->setIcon(swatchIcon(toQColor(material.color)));
    }
    return {
        flip({"arrange.mirror", QObject::tr("&Mirror Left to Right"),
              QObject::tr("Mirror the selection in place, joint limits included"), "mirror", Qt::Key_M, MoreThanJoints},
             Flip::LeftRight),
        flip({"arrange.mirrorVertically", QObject::tr("Mirror &Top to Bottom"),
              QObject::tr("Turn the selection over, joint limits included"), "mirror-vertically", Qt::SHIFT | Qt::Key_M,
              MoreThanJoints},
             Flip::UpDown),
        make.command({"arrange.mirrorImage",
                      QObject::tr("Add Mirror &Image"),
                      QObject::tr("Add a mirrored copy; a limb is joined to the other side of its body"),
                      {},
                      Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                      Body},
                     [&commands] { commands.addMirrorImage(); }),
        make.submenu({"arrange.align",
                      QObject::tr("A&lign"),
                      QObject::tr("Line the selected bodies up"),
                      "align",
                      {},
                      TwoBodies},
                     {lineUp("left", QObject::tr("Align &Left"), Alignment::Left),
                      lineUp("center", QObject::tr("Align &Centres"), Alignment::Center),
                      lineUp("right", QObject::tr("Align &Right"), Alignment::Right), make.separator(),
                      lineUp("top", QObject::tr("Align &Top"), Alignment::Top),
                      lineUp("middle", QObject::tr("Align &Middles"), Alignment::Middle),
                      lineUp("bottom", QObject::tr("Align &Bottom"), Alignment::Bottom)}),
        makeShapeMenu(make, commands),
        make.command({"arrange.array",
                      QObject::tr("A&rray…"),
                      QObject::tr("Repeat the selection in rows and columns"),
                      "array",
                      {},
                      Body},
                     [&commands] { commands.askForArray(); }),
        make.separator(),
        make.command({"arrange.color",
                      QObject::tr("C&olour…"),
                      QObject::tr("Choose the selected bodies' colour"),
                      "colour",
                      {},
                      Body},
                     [&commands] { commands.askForColor(); }),
        make.submenu({"arrange.material",
                      QObject::tr("Mat&erial"),
                      QObject::tr("Set density, friction, bounce and colour at once"),
                      "material",
                      {},
                      Body},
                     materials),
        make.command(
            {"arrange.drive",
             QObject::tr("Drive with Arrow &Keys"),
             QObject::tr(
                 "Bind the motors of the selected joints, or of the selected bodies' joints, to Left and Right"),
             "drive",
             {},
             Selection},
            [&commands] { commands.drive(); }),
        make.edit({"arrange.conveyor",
                   QObject::tr("Con&veyor"),
                   QObject::tr("Make the selected shapes' surfaces run to the right, then to the left, then stop"),
                   "conveyor",
                   {},
                   Body},
                  [&camera](Draft& draft, const Selected& items) {
                      cycleConveyor(draft, items, float(camera.gridStep() * 4));
                  }),
        make.edit({"arrange.oneWay",
                   QObject::tr("One-&Way"),
                   QObject::tr("Make the selected shapes solid from above only, or from all sides again"),
                   "one-way",
                   {},
                   Body},
                  toggleOneWay),
        make.edit({"arrange.removePath",
                   QObject::tr("Remove &Path"),
                   QObject::tr("Take the selected bodies off their paths"),
                   {},
                   {},
                   Body},
                  removePaths),
    };
}

} // namespace topple
