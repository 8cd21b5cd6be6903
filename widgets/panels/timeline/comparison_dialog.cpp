#include "widgets/panels/timeline/comparison_dialog.h"

#include "io/tr.h"
#include "model/run/population.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/painting/render.h"
#include "widgets/painting/scene_painter.h"
#include "widgets/values/number_text.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace topple {
namespace {

constexpr std::size_t kMostComparedRows = 1000;

/// Returns the state with the bodies that were spawned, and without those that have left the run.
WorldState stateAt(const Scene& design, const Moment& moment) {
    const Population population(design, moment);
    WorldState state = WorldState::of(population.present(), moment);
    state.firstSpawnedSlot = population.spawnedBodies().firstSlot();
    state.templateIds = population.spawnedBodies().templateIds();
    return state;
}

struct BodyDifference {
    BodyId id{};
    const Motion* first = nullptr; ///< This is null if the body is not in the run.
    const Motion* second = nullptr;

    float distanceMoved() const {
        return first && second ? distance(first->position, second->position) : std::numeric_limits<float>::max();
    }
};

std::vector<BodyDifference> differencesOf(const WorldState& first, const WorldState& second) {
    std::vector<BodyDifference> found;
    for (const Body& body : first.scene.bodies) {
        if (const Motion* later = second.motionOf(body.id); !later || *later != *first.motionOf(body.id))
            found.push_back({body.id, first.motionOf(body.id), later});
    }
    for (const Body& body : second.scene.bodies) {
        if (!first.motionOf(body.id))
            found.push_back({body.id, nullptr, second.motionOf(body.id)});
    }
    std::ranges::stable_sort(found, std::greater(), &BodyDifference::distanceMoved);
    return found;
}

QStringList cellsOf(const BodyDifference& body, const Scene& scene) {
    const QString name = toQt(describe(body.id, scene)).simplified();
    if (!body.first || !body.second)
        return {name, body.first ? tr("gone") : tr("new")};
    const Motion& a = *body.first;
    const Motion& b = *body.second;
    const View& view = scene.view;
    const auto placeOf = [&](const Motion& motion) {
        return shownNumber(motion.position.x, {Unit::Metre, view}) + "; " +
               shownNumber(motion.position.y, {Unit::Metre, view, true});
    };
    return {name,
            shownAmount(body.distanceMoved(), {Unit::Metre, view}),
            shownAmount(b.angle - a.angle, {Unit::Radian, view, true}),
            shownAmount(distance(a.linearVelocity, b.linearVelocity), {Unit::MetrePerSecond, view}),
            shownAmount(b.angularVelocity - a.angularVelocity, {Unit::RadianPerSecond, view, true}),
            a.awake == b.awake ? QString()
            : b.awake          ? tr("woke")
                               : tr("fell asleep"),
            placeOf(a),
            placeOf(b)};
}

QImage pictureOfBoth(const WorldState& first, const WorldState& second, std::span<const BodyDifference> bodies,
                     QSize size) {
    Bounds area = areaToShow(second);
    area.add(areaToShow(first));
    QImage image = renderScene(second, size, theme(), area);
    Camera camera{.size = size};
    camera.show(area);
    Surface surface(image);
    ScenePainter painter;
    painter.bodiesNear(first, area);
    const QRgb style = theme().accent.rgb();
    for (const auto& [id, before, after] : bodies) {
        if (before)
            painter.paintBody(surface, *first.scene.bodies.slotOf(id), *before, camera, {withAlpha(style, 30), style});
        if (before && after)
            surface.arrow(camera.toScreen(before->position), camera.toScreen(after->position), style);
    }
    return image;
}

QStringList otherDifferencesOf(const WorldState& first, const WorldState& second) {
    QStringList lines;
    for (const Joint& joint : first.scene.joints) {
        const JointReading* later = second.readingOf(joint.id);
        if (later && later->broken != first.readingOf(joint.id)->broken)
            lines << (later->broken ? tr("%1 has broken") : tr("%1 is whole")).arg(toQt(describe(joint)));
    }
    return lines;
}

} // namespace

void showComparison(Workspace& workspace, const Snapshot& first, const Snapshot& second, QWidget* parent) {
    const Scene& design = workspace.design();
    QDialog* dialog = deletedOnClose(named("comparison", new QDialog(parent)));
    dialog->setWindowTitle(tr("Compare Moments"));
    const WorldState before = stateAt(design, *first.moment);
    const WorldState after = stateAt(design, *second.moment);
    const std::vector<BodyDifference> bodies = differencesOf(before, after);
    const auto shown = std::span(bodies).first(std::min(kMostComparedRows, bodies.size()));

    QStringList lines{tr("From “%1” at step %2, in outline, to “%3” at step %4.")
                          .arg(toQt(first.name).left(40), QString::number(first.moment->step),
                               toQt(second.name).left(40), QString::number(second.moment->step))};
    lines << (bodies.empty()       ? tr("No body differs.")
              : bodies.size() == 1 ? tr("1 body differs.")
                                   : tr("%L1 bodies differ.").arg(bodies.size()));
    if (shown.size() < bodies.size())
        lines << tr("The %L1 that moved farthest are listed.").arg(shown.size());
    if (first.moment->scripts != second.moment->scripts)
        lines << tr("The scripts' variables differ.");
    QLabel* summary = plainLabel("summary", true);
    summary->setText(lines.join(' '));
    auto* picture = new QLabel;
    picture->setPixmap(QPixmap::fromImage(pictureOfBoth(before, after, shown, {900, 300})));

    auto* table = new QTreeWidget;
    table->setRootIsDecorated(false);
    table->setHeaderLabels(
        {tr("Item"), tr("Moved"), tr("Turned"), tr("Δ velocity"), tr("Δ spin"), tr("Sleep"), tr("From"), tr("To")});
    table->header()->setDefaultSectionSize(100);
    table->setColumnWidth(0, 170);
    for (const QString& line : otherDifferencesOf(before, after).mid(0, kMostComparedRows))
        (new QTreeWidgetItem(table, {line}))->setFirstColumnSpanned(true);
    for (const BodyDifference& body : shown)
        (new QTreeWidgetItem(table, cellsOf(body, (body.first ? before : after).scene)))
            ->setData(0, Qt::UserRole, number(body.id));
    QObject::connect(table, &QTreeWidget::itemClicked, dialog, [&workspace](const QTreeWidgetItem* row) {
        if (const QVariant id = row->data(0, Qt::UserRole); id.isValid())
            workspace.selection().set({.bodies = {BodyId{id.toUInt()}}});
    });

    addWidgets(new QVBoxLayout(dialog), {summary, picture, table, buttonsFor(dialog, QDialogButtonBox::Close)});
    dialog->show();
}

} // namespace topple
