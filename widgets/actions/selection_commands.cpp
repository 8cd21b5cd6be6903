#include "widgets/actions/selection_commands.h"

#include "io/file_error.h"
#include "io/formats/matter/centres.h"
#include "io/formats/registry.h"
#include "model/edit/arrange/arranging.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/cutting.h"
#include "model/scene/structure.h"
#include "model/workspace/qt_text.h"
#include "widgets/actions/array_dialog.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/layouts.h"

#include <QClipboard>
#include <QColorDialog>
#include <QDoubleSpinBox>
#include <QGuiApplication>
#include <QMimeData>

namespace topple {
Vec2 SelectionCommands::besideShift() const {
    const auto step = float(canvas_.context().camera.gridStep());
    return {step, step};
}

void SelectionCommands::copy() {
    const Scene part = copyOf(canvas_.context().currentDraft(), workspace_.selected());
    QGuiApplication::clipboard()->setText(QString::fromUtf8(writeScene({.design = part})));
}

void SelectionCommands::cut() {
    copy();
    remove(tr("Cut"));
}

void SelectionCommands::paste() {
    const QMimeData nothing;
    const QMimeData* offered = QGuiApplication::clipboard()->mimeData();
    const QMimeData& clipboard = offered ? *offered : nothing;
    Scene part;
    try {
        // A drawing program offers a picture of its SVG too.
        const QByteArray svg = clipboard.data("image/svg+xml");
        if (const std::optional<Picture> picture = svg.isEmpty() ? pictureIn(clipboard) : std::nullopt)
            return insertPicture(canvas_, *picture, canvas_.input().cursorPosition());
        const SceneFile file =
            readScene(svg.isEmpty() ? clipboard.text().toUtf8() : svg, optionsToInsertInto(workspace_.design())).file;
        part = sceneAsSaved(file);
    } catch (const FileError& error) {
        return canvas_.context().refuse(tr("The clipboard holds no scene: %1").arg(toQt(error.lines()).constFirst()));
    }
    const Bounds bounds = boundsOfPart(part);
    if (bounds.isEmpty())
        return canvas_.context().refuse(tr("The scene on the clipboard is empty"));
    const Bounds view = canvas_.visibleArea();
    const Vec2 fallback = view.contains(bounds.center()) ? bounds.center() + besideShift() : view.center();
    const std::array shift{canvas_.input().cursorPosition().value_or(fallback) - bounds.center()};
    workspace_.editAndSelect(tr("Paste"), [&](Draft& draft) { return topple::paste(draft, part, shift); });
}

void SelectionCommands::duplicate() {
    workspace_.editAndSelect(tr("Duplicate"), [&](Draft& draft) {
        const Scene part = copyOf(draft, workspace_.selected());
        return topple::paste(draft, part, std::array{Vec2{boundsOfPart(part).size().x + besideShift().x, 0}});
    });
}

void SelectionCommands::remove(const QString& title) {
    workspace_.edit(title, [this](Draft& draft) { draft.remove(workspace_.selected().refs()); });
}

void SelectionCommands::selectAll() {
    Selected all;
    OtherKinds::After<Body>::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(workspace_.design())) {
            // Items that ride on a body are selected through that body.
            if (carrierOf(item) == kWorld && Traits<Item>::info.hasPlace &&
                !workspace_.design().metadata.of(item.id).locked)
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
    workspace_.editAndSelect(tr("Add Mirror Image"),
                             [&](Draft& draft) { return topple::addMirrorImage(draft, workspace_.selected().bodies); });
}

void SelectionCommands::merge() {
    workspace_.edit(tr("Merge"), [&](Draft& draft) {
        mergeBodies(draft, workspace_.selected().bodies);
        matter::centreOrigins(draft, workspace_.selected().bodies);
    });
}

void SelectionCommands::reshape(const QString& title, const Reshaping& work) {
    const std::set<BodyId> bodies = workspace_.selected().bodies;
    workspace_.editAndSelect(title, [&](Draft& draft) {
        const Selected changed{work(draft, bodies)};
        matter::centreOrigins(draft, changed.bodies);
        return changed;
    });
}

void SelectionCommands::subtract() {
    reshape(tr("Subtract"), [](Draft& draft, const std::set<BodyId>& bodies) {
        return subtractBody(draft, bodies,
                            std::ranges::max(bodies, {}, [&](BodyId id) { return depthOf(draft.scene, id); }));
    });
}

void SelectionCommands::askForGrid() {
    const View& view = workspace_.design().view;
    FormDialog dialog(&canvas_, tr("Grid and Pixel Scale"));
    QDoubleSpinBox* size = dialog.addNumber(tr("&Grid"), "grid", 0, kMostViewScale, " m");
    size->setSpecialValueText(tr("Follows the zoom"));
    size->setSingleStep(0.25);
    size->setToolTip(tr("With a size, drawing and dragging keep to the grid. Ctrl bypasses it"));
    size->setValue(view.grid.value_or(0));
    QDoubleSpinBox* scale = dialog.addNumber(tr("&Scale"), "scale", 0, kMostViewScale, tr(" pixels to the metre"));
    scale->setSpecialValueText(tr("None"));
    scale->setToolTip(
        tr("Your game's scale. Pictures, drawings and exports use it, and snapping keeps to whole pixels"));
    scale->setValue(view.pixelsPerMetre.value_or(0));
    if (!dialog.ask(tr("OK")))
        return;
    const auto chosenIn = [](const QDoubleSpinBox* box) {
        return box->value() > 0 ? std::optional(std::max(kLeastViewScale, float(box->value()))) : std::nullopt;
    };
    workspace_.edit(tr("Set Grid"), [&](Draft& draft) {
        draft.scene.view.grid = chosenIn(size);
        draft.scene.view.pixelsPerMetre = chosenIn(scale);
    });
}

void SelectionCommands::askForArray() {
    const std::set<BodyId> bodies = workspace_.selected().bodies;
    if (const auto grid = askForArrayGrid(canvas_.context())) {
        workspace_.editAndSelect(tr("Array"), [&](Draft& draft) {
            Selected all = makeArray(draft, bodies, grid->columns, grid->rows, grid->spacing);
            all.bodies.insert(bodies.begin(), bodies.end());
            return all;
        });
    }
}

void SelectionCommands::askForColor() {
    const Color now = displayColor(*workspace_.design().bodies.find(*workspace_.selected().bodies.begin()));
    auto* dialog = deletedOnClose(new QColorDialog(&canvas_));
    dialog->setWindowTitle(tr("Colour"));
    dialog->setOption(QColorDialog::ShowAlphaChannel);
    dialog->setCurrentColor(toQColor(now));
    QObject::connect(dialog, &QColorDialog::colorSelected, &canvas_, [this](const QColor& chosen) {
        workspace_.edit(tr("Colour"), [&](Draft& draft) {
            for (const BodyId id : workspace_.selected().bodies)
                draft.change(id, [&](Body& body) { body.color = fromQColor(chosen); });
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
            draft.refuse("Select a wheel, pin or slider joint, or a body that has one");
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
