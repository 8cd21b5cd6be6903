#include "widgets/canvas/selection_commands.h"

#include "io/file_error.h"
#include "io/formats/matter/centres.h"
#include "io/formats/registry.h"
#include "model/edit/arranging.h"
#include "model/edit/copying.h"
#include "model/edit/joining.h"
#include "model/scene/geometry.h"
#include "model/scene/structure.h"
#include "widgets/canvas/array_dialog.h"
#include "widgets/painting/render.h"

#include <QClipboard>
#include <QColorDialog>
#include <QGuiApplication>

namespace topple {
namespace {

/// Around its bodies, or else around whatever it has.
Bounds boundsOfPart(const Scene& part) {
    if (!part.bodies.empty())
        return startBoundsOf(part.bodies);
    return boundsOfLooks(everythingIn(part).refs(), WorldState::of(part));
}

} // namespace

void SelectionCommands::addAndSelect(const QString& title, const std::function<Selected(Draft&)>& add) {
    Selected added;
    if (workspace_.edit(title, [&](Draft& draft) { added = add(draft); }) && !added.empty())
        workspace_.selection().set(std::move(added));
}

Vec2 SelectionCommands::besideShift() const {
    const auto step = float(canvas_.stage().camera.gridStep());
    return {step, step};
}

void SelectionCommands::copy() {
    const Scene part = copyOf(canvas_.stage().present(), workspace_.selected());
    QGuiApplication::clipboard()->setText(QString::fromUtf8(writeScene({.design = part})));
}

void SelectionCommands::cut() {
    copy();
    const Selected items = workspace_.selected();
    workspace_.edit(tr("Cut"), [&](Draft& draft) { draft.remove(items.refs()); });
}

void SelectionCommands::paste() {
    Scene part;
    try {
        const SceneFile file = readScene(QGuiApplication::clipboard()->text().toUtf8()).file;
        part = file.moment ? sceneAt(file.design, *file.moment) : file.design;
    } catch (const FileError& error) {
        Q_EMIT workspace_.refused(tr("The clipboard holds no scene: %1").arg(error.lines().constFirst()));
        return;
    }
    const Bounds bounds = boundsOfPart(part);
    if (bounds.isEmpty()) {
        Q_EMIT workspace_.refused(tr("The scene on the clipboard is empty"));
        return;
    }
    const Bounds view = canvas_.visibleArea();
    const Vec2 fallback = view.contains(bounds.center()) ? bounds.center() + besideShift() : view.center();
    const std::array shift{canvas_.cursorPosition().value_or(fallback) - bounds.center()};
    addAndSelect(tr("Paste"), [&](Draft& draft) { return topple::paste(draft, part, shift); });
}

void SelectionCommands::duplicate() {
    addAndSelect(tr("Duplicate"), [&](Draft& draft) {
        const Scene part = copyOf(draft, workspace_.selected());
        return topple::paste(draft, part, std::array{Vec2{boundsOfPart(part).size().x + besideShift().x, 0}});
    });
}

void SelectionCommands::remove() {
    const Selected items = workspace_.selected();
    workspace_.edit(tr("Delete"), [&](Draft& draft) { draft.remove(items.refs()); });
}

void SelectionCommands::selectAll() {
    Selected all;
    for (const Body& body : workspace_.design().bodies)
        all.bodies.insert(body.id);
    OtherKinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(workspace_.design())) {
            if (carrierOf(item) == kWorld && !std::is_same_v<Item, Script>) // The rest go with their bodies.
                all.add(item.id);
        }
    });
    workspace_.selection().set(std::move(all));
}

void SelectionCommands::selectJoined() {
    Selected items{.bodies = workspace_.selected().bodies};
    const std::vector<BodyId> joined = assemblyOf(workspace_.design(), items.bodyList());
    items.bodies.insert(joined.begin(), joined.end());
    workspace_.selection().set(std::move(items));
}

void SelectionCommands::addMirrorImage() {
    addAndSelect(tr("Add Mirror Image"),
                 [&](Draft& draft) { return topple::addMirrorImage(draft, workspace_.selected().bodies); });
}

void SelectionCommands::merge() {
    workspace_.edit(tr("Merge"), [&](Draft& draft) {
        mergeBodies(draft, workspace_.selected().bodies);
        matter::centreOrigins(draft, workspace_.selected().bodies);
    });
}

void SelectionCommands::askForArray() {
    auto* dialog =
        new ArrayDialog(boundsOf(canvas_.stage().present(), workspace_.selected().bodies).size() * 1.1F, &canvas_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, &canvas_, [this, dialog] {
        addAndSelect(tr("Array"), [&](Draft& draft) {
            const std::set<BodyId>& bodies = workspace_.selected().bodies;
            Selected all = makeArray(draft, bodies, dialog->columns(), dialog->rows(), dialog->spacing());
            all.bodies.insert(bodies.begin(), bodies.end());
            return all;
        });
    });
    dialog->open();
}

void SelectionCommands::askForColor() {
    const Color now = displayColor(*workspace_.design().bodies.find(*workspace_.selected().bodies.begin()));
    auto* dialog = new QColorDialog(&canvas_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Colour"));
    dialog->setOption(QColorDialog::ShowAlphaChannel);
    dialog->setCurrentColor(QColor(now.red, now.green, now.blue, now.alpha));
    QObject::connect(dialog, &QColorDialog::colorSelected, &canvas_, [this](const QColor& chosen) {
        Color color = Color::fromRgb(chosen.rgb());
        color.alpha = std::uint8_t(chosen.alpha());
        workspace_.edit(tr("Colour"), [&](Draft& draft) {
            for (const BodyId id : workspace_.selected().bodies)
                draft.change(id, [&](Body& body) { body.color = color; });
        });
    });
    dialog->open();
}

std::vector<JointId> SelectionCommands::drivableJoints() const {
    const Selected& items = workspace_.selected();
    const Table<Joint>& joints = workspace_.design().joints;
    std::vector<JointId> drivable(items.joints.begin(), items.joints.end());
    std::erase_if(drivable, [&](JointId id) { return !joints.contains(id) || !canHaveMotor(*joints.find(id)); });
    if (!drivable.empty() || items.bodies.empty())
        return drivable;
    for (const Joint& joint : joints) {
        if (canHaveMotor(joint) && (items.bodies.contains(joint.bodyA) || items.bodies.contains(joint.bodyB)))
            drivable.push_back(joint.id);
    }
    return drivable;
}

void SelectionCommands::drive() {
    workspace_.edit(tr("Drive with Arrow Keys"), [&](Draft& draft) {
        const std::vector<JointId> joints = drivableJoints();
        if (joints.empty())
            draft.refuse(tr("Select a wheel, pin or slider joint, or a body that has one"));
        for (const JointId id : joints)
            driveWithArrowKeys(draft, id);
    });
    canvas_.setFocus();
}

void SelectionCommands::follow(bool wanted) {
    const std::set<BodyId>& bodies = workspace_.selected().bodies;
    const auto body = wanted && !bodies.empty() ? std::optional(*bodies.begin()) : std::nullopt;
    workspace_.edit(body ? tr("Follow Body") : tr("Stop Following"),
                    [&](Draft& draft) { draft.scene.view.follow = body; });
}

} // namespace topple
