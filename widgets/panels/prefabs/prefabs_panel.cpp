#include "widgets/panels/prefabs/prefabs_panel.h"

#include "io/file_error.h"
#include "model/edit/arrange/prefabs.h"
#include "model/edit/arrange/transforming.h"
#include "model/geometry/vec2.h"
#include "model/scene/properties/traits.h"
#include "model/scene/state/pools.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/actions.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/layouts.h"
#include "widgets/common/lazy_icon_item.h"
#include "widgets/common/plain_text.h"
#include "widgets/painting/render.h"
#include "widgets/panels/prefabs/prefab_library.h"
#include "widgets/tools/registry.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QString>

#include <optional>

namespace topple {
namespace {

struct PrefabChoice {
    QString name;
    Vec2 pivot; ///< The pivot is in the world's frame.
};

/// The bounds are the selection's, and the origin is that of its first body.
std::optional<PrefabChoice> askForPrefab(QWidget* parent, const PrefabLibrary& library, const QString& name,
                                         const Bounds& bounds, Vec2 origin) {
    FormDialog dialog(parent, tr("Make Prefab"));
    auto* title = dialog.add(tr("&Name"), "name", new QLineEdit(name));
    title->setMaxLength(60);
    title->selectAll();
    auto* preset = dialog.add(tr("&Pivot"), "pivot", new QComboBox);
    preset->setToolTip(tr("The point that lands where you click"));
    preset->addItems({tr("Centre"), tr("Middle of the bottom"), tr("Bottom left corner"), tr("First body's origin")});
    QDoubleSpinBox* x = dialog.addNumber("&x", "x", -kWorldLimit, kWorldLimit, " m");
    QDoubleSpinBox* y = dialog.addNumber("&y", "y", -kWorldLimit, kWorldLimit, " m");
    const auto takePreset = [=](int index) {
        const Vec2 point =
            std::array{bounds.center(), Vec2{bounds.center().x, bounds.low.y}, bounds.low, origin}.at(index);
        x->setValue(point.x);
        y->setValue(point.y);
    };
    QObject::connect(preset, &QComboBox::currentIndexChanged, &dialog, takePreset);
    takePreset(0);
    QLabel* note = dialog.add({}, "note", new QLabel);
    const auto showNote = [note, &library](const QString& text) {
        const QString which =
            library.folder() == PrefabLibrary::personal().folder() ? tr("your library") : tr("the project's library");
        note->setText(library.namesakeOf(text.trimmed()) ? tr("There is a prefab of this name in %1.").arg(which)
                                                         : tr("It is also kept in %1.").arg(which));
    };
    QObject::connect(title, &QLineEdit::textChanged, &dialog, showNote);
    showNote(name);
    if (!dialog.ask(tr("Make")))
        return std::nullopt;
    return PrefabChoice{title->text().trimmed(), {float(x->value()), float(y->value())}};
}

/// Asks whether the library's prefab of that name may be overwritten.
bool askToReplacePrefab(QWidget* parent, const QString& name) {
    PlainMessageBox question(parent, tr("Replace Prefab"),
                             tr("Replace “%1” in the library? This cannot be undone.").arg(name),
                             QMessageBox::Yes | QMessageBox::No);
    question.setInformativeText(tr("This scene keeps its own prefab either way."));
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

constexpr QSize kPrefabThumbnail{52, 52};

} // namespace

PrefabsPanel::PrefabsPanel(Workspace& workspace, Canvas& canvas, QWidget* parent)
    : QWidget(parent), workspace_(workspace), canvas_(canvas), list_(named("prefabs", new QListWidget)),
      hint_(new QLabel(tr("Select something and make it a prefab. Then click it here to place copies; editing one "
                          "changes them all."))) {
    make_ = makeAction(this,
                       {"prefab.make", tr("Make Pre&fab…"),
                        tr("Keeps the selection in the library, to place linked copies of it"), "prefab",
                        Qt::CTRL | Qt::Key_B},
                       [this] { make(); });
    make_->setIconText(tr("Make"));
    unlink_ = makeAction(
        this, {"prefab.unlink", tr("Unlink from Prefab"), tr("Lets the selected copies be edited by themselves")},
        [this] {
            workspace_.edit(tr("Unlink"), [this](Draft& draft) { unlinkCopies(draft, workspace_.selected().refs()); });
        });
    unlink_->setIconText(tr("Unlink"));
    keep_ = makeAction(
        this, {"prefab.keep", tr("Save to Library"), tr("Replaces the library's prefab with this scene's version")},
        [this] {
            keep(currentName());
            refresh();
        });
    discard_ = makeAction(
        this,
        {"prefab.discard", tr("Remove from Library"),
         tr("Moves the prefab's file to the trash. Copies in scenes stay")},
        [this] {
            if (!libraryWith(currentName()).discard(currentName()))
                Q_EMIT workspace_.refused(
                    tr("It cannot be moved to the trash. Its file is in %1").arg(libraryWith(currentName()).folder()));
            refresh();
        });

    toProject_ = makeAction(
        this,
        {"prefab.project", tr("Start a Project Library"),
         tr("Makes the folder “prefabs” beside the scene. Prefabs are then kept there, to go into git with it")},
        [this] {
            attempt([this] { PrefabLibrary::createForProject(sceneFolder_); });
            refresh();
            updateActions();
        });
    layOutGallery(this, {make_, unlink_}, hint_, list_, kPrefabThumbnail);
    list_->setAccessibleName(tr("Prefabs"));
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addActions({keep_, discard_, toProject_});

    connect(&workspace.document(), &Document::changed, &stale_, qOverload<>(&QTimer::start));
    connect(&workspace.document(), &Document::changed, this, &PrefabsPanel::updateActions);
    connect(&workspace.selection(), &Selection::changed, this, &PrefabsPanel::updateActions);
    connect(list_, &QListWidget::currentRowChanged, this, &PrefabsPanel::updateActions);
    connect(list_, &QListWidget::itemClicked, this, &PrefabsPanel::startPlacing);
    connect(list_, &QListWidget::itemActivated, this, &PrefabsPanel::startPlacing);
    updateActions();
}

void PrefabsPanel::showEvent(QShowEvent*) {
    refresh();
}

void PrefabsPanel::setSceneFolder(const QString& folder) {
    sceneFolder_ = folder;
    refresh();
    updateActions();
}

PrefabLibrary PrefabsPanel::library() const {
    return PrefabLibrary::ofProject(sceneFolder_).value_or(PrefabLibrary::personal());
}

PrefabLibrary PrefabsPanel::libraryWith(const QString& name) const {
    return library().namesakeOf(name) == name ? library() : PrefabLibrary::personal();
}

QString PrefabsPanel::currentName() const {
    return list_->currentItem() ? list_->currentItem()->data(Qt::UserRole).toString() : QString();
}

Scene PrefabsPanel::prefabNamed(const QString& name) const {
    return prefabsOf(workspace_.design()).contains(toStd(name)) ? prefabOf(workspace_.design(), toStd(name))
                                                                : libraryWith(name).read(name);
}

void PrefabsPanel::attempt(const std::function<void()>& work) {
    if (const QStringList failure = toQt(failureOf(work)); !failure.isEmpty())
        Q_EMIT workspace_.refused(failure.front());
}

void PrefabsPanel::make() {
    const Selected items = workspace_.selected();
    const BodyId first = *items.bodies.begin();
    const QString group = toQt(workspace_.design().metadata.of(first).group);
    const Bounds bounds = boundsOf(canvas_.context().currentDraft(), items.bodies);
    const Vec2 origin = canvas_.context().currentDraft().motionOf(first).position;
    const auto choice = askForPrefab(window(), library(),
                                     group.isEmpty() ? toQt(workspace_.design().nameOf(first)) : group, bounds, origin);
    if (!choice || !workspace_.edit(tr("Make Prefab"), [&](Draft& draft) {
            makePrefab(draft, items, toStd(choice->name), choice->pivot);
        }))
        return;
    keep(choice->name);
    Q_EMIT made();
    refresh();
}

void PrefabsPanel::keep(const QString& name) {
    if (const auto namesake = library().namesakeOf(name); !namesake || askToReplacePrefab(window(), *namesake))
        attempt([&] { library().keep(name, prefabNamed(name)); });
}

void PrefabsPanel::startPlacing() {
    attempt([this] {
        canvas_.context().stamp = {currentName(), prefabNamed(currentName())};
        canvas_.input().setTool(stampTool());
        canvas_.setFocus();
    });
}

void PrefabsPanel::refresh() {
    if (!isVisible())
        return;
    std::map<QString, std::size_t> counts;
    const std::optional<PrefabLibrary> project = PrefabLibrary::ofProject(sceneFolder_);
    const QStringList ofProject = project ? project->names() : QStringList();
    for (const QString& name : PrefabLibrary::personal().names() + ofProject)
        counts[name] = 0;
    for (const auto& [name, copies] : prefabsOf(workspace_.design()))
        counts[toQt(name)] = copies.size();
    const QString current = currentName();
    list_->clear();
    for (const auto& entry : counts) {
        const auto [name, count] = entry;
        const QString where = count == 0   ? (ofProject.contains(name) ? tr("in the project") : tr("in the library"))
                              : count == 1 ? tr("1 copy")
                                           : tr("%L1 copies").arg(count);
        auto* item =
            new LazyIconItem(name.simplified() + '\n' + where, [this, name = entry.first, icon = QIcon()]() mutable {
                try {
                    if (icon.isNull())
                        icon = QPixmap::fromImage(
                            renderScene(stateWithLiquids(prefabNamed(name)), 2 * kPrefabThumbnail, theme()));
                } catch (const FileError&) { // A click on the prefab shows the error.
                    icon = themedIcon("panel-warning");
                }
                return icon;
            });
        item->setData(Qt::UserRole, name);
        list_->addItem(item);
        if (name == current)
            list_->setCurrentItem(item);
    }
    hint_->setVisible(counts.empty());
    updateActions();
}

void PrefabsPanel::updateActions() {
    const Selected& selected = workspace_.selected();
    make_->setEnabled(!selected.bodies.empty());
    unlink_->setEnabled(std::ranges::any_of(
        selected.bodies, [this](BodyId id) { return workspace_.design().metadata.of(id).isLinked(); }));
    toProject_->setEnabled(!sceneFolder_.isEmpty() && !PrefabLibrary::ofProject(sceneFolder_));
    keep_->setEnabled(list_->currentItem() != nullptr);
    discard_->setEnabled(list_->currentItem() != nullptr);
}

} // namespace topple
