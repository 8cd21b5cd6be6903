#include "widgets/tools/editing/vertex_tool.h"

#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"
#include "widgets/values/number_text.h"
#include "widgets/values/value_edit.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>

namespace topple {
namespace {

constexpr std::array kAxes{&Vec2::x, &Vec2::y};

std::vector<std::size_t> pointCountsOf(const Outlines& outlines) {
    std::vector<std::size_t> counts(outlines.size());
    std::ranges::transform(outlines, counts.begin(), [](const Outline& outline) { return outline.points.size(); });
    return counts;
}

Points placesOf(const Outlines& outlines, const Vertices& vertices) {
    Points places;
    for (const auto& [which, index] : vertices)
        places.push_back(outlines[which].place.toWorld(outlines[which].points[index]));
    return places;
}

} // namespace

VertexTool::VertexTool(ToolContext& context) : SelectTool(context) {
    auto* bar = new QFrame(context.textBox.parentWidget());
    bar->setFrameShape(QFrame::StyledPanel);
    bar->setAutoFillBackground(true);
    bar->setAttribute(Qt::WA_NoMousePropagation);
    bar->setCursor(Qt::ArrowCursor);
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(8, 4, 6, 4);
    for (const std::size_t axis : {0, 1}) {
        const QString name = axis == 0 ? "x" : "y";
        ValueEdit* edit = coordinates_[axis] =
            new ValueEdit([this, axis](const QString& text) { return setCoordinate(kAxes[axis], text); });
        edit->setObjectName("vertex." + name);
        edit->setAccessibleName(tr("Vertex %1").arg(name));
        edit->setToolTip(tr("The chosen vertices' place in the world. +=0.5 moves them all"));
        edit->setPlaceholderText(tr("several"));
        edit->setSuffix(toQt(shownSymbol(Unit::Metre)));
        edit->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        edit->setFixedWidth(96);
        layout->addWidget(new QLabel(name));
        layout->addWidget(edit);
    }
    bar->adjustSize();
    bar->hide();
    bar_ = bar;
    QObject::connect(&workspace().selection(), &Selection::changed, bar, [this] { choose({}); });
    QObject::connect(&workspace().document(), &Document::changed, bar, [this] { followDocument(); });
    QObject::connect(&workspace(), &Workspace::frameChanged, bar, [this] { followDocument(); });
}

VertexTool::~VertexTool() {
    chosen_.clear(); // A field submits its text when it is deleted.
    delete bar_;
}

Handles VertexTool::handles() const {
    Handles all;
    addRoundHandles(all, context());
    addOutlineHandles(all, context(), outlinesOfSelection(context()), chosen_);
    addJointHandles(all, context());
    addAimHandles(all, context());
    return all;
}

Vertices VertexTool::verticesAt(QPointF position) const {
    const Handles all = handles();
    const Handle* handle = handleAt(all, position);
    return handle && handle->remove
               ? verticesWithin(outlinesOfSelection(context()), {handle->position, handle->position})
               : Vertices();
}

void VertexTool::choose(Vertices vertices) {
    chosen_ = std::move(vertices);
    countsWhenChosen_ = pointCountsOf(outlinesOfSelection(context()));
    showCoordinates();
}

void VertexTool::followDocument() {
    if (!chosen_.empty())
        choose(pointCountsOf(outlinesOfSelection(context())) == countsWhenChosen_ ? chosen_ : Vertices());
}

void VertexTool::showCoordinates() {
    const Points places = placesOf(outlinesOfSelection(context()), chosen_);
    const QWidget& canvas = *bar_->parentWidget();
    bar_->move(canvas.width() - bar_->width() - 10, canvas.height() - bar_->height() - 10);
    bar_->setVisible(!places.empty());
    for (std::size_t axis = 0; axis < kAxes.size() && !places.empty(); ++axis) {
        const auto [low, high] = std::ranges::minmax(places, {}, kAxes[axis]);
        const float value = tidied(low.*kAxes[axis]);
        coordinates_[axis]->follow(value == tidied(high.*kAxes[axis]) ? shownNumber(value, Unit::Metre) : QString());
    }
}

bool VertexTool::setCoordinate(float Vec2::* axis, const QString& text) {
    const Outlines outlines = outlinesOfSelection(context());
    return workspace().edit(tr("Move Vertices"), [&](Draft& draft) {
        moveVertices(draft, outlines, chosen_, [&](Vec2 place) {
            const Typed<double> typed = typedChange(text, Unit::Metre, place.*axis);
            if (!typed.refusal.isEmpty())
                draft.refuse(toStd(typed.refusal));
            place.*axis = float(std::clamp<double>(typed.value, -kWorldLimit, kWorldLimit));
            return place;
        });
    });
}

void VertexTool::press(const Pointer& pointer) {
    const Handles all = handles();
    if (!handleAt(all, pointer.screen) && !outlinesOfSelection(context()).empty()) {
        box_ = {pointer};
        return;
    }
    Vertices pressed = verticesAt(pointer.screen);
    if (pointer.constrained() && !pressed.empty()) {
        Vertices toggled;
        std::ranges::set_symmetric_difference(chosen_, pressed, std::inserter(toggled, toggled.end()));
        return choose(std::move(toggled));
    }
    if (pressed.empty() || !std::ranges::includes(chosen_, pressed))
        choose(std::move(pressed));
    SelectTool::press(pointer);
}

void VertexTool::drag(const Pointer& pointer) {
    if (!box_)
        return SelectTool::drag(pointer);
    if (!box_->area.isEmpty() || isDrag(box_->pressed.screen, pointer.screen))
        box_->area = Bounds::between(box_->pressed.world, pointer.world);
}

void VertexTool::release(const Pointer& pointer) {
    const std::optional<Box> box = std::exchange(box_, std::nullopt);
    if (box && !box->area.isEmpty()) {
        Vertices boxed = verticesWithin(outlinesOfSelection(context()), box->area);
        if (box->pressed.constrained())
            boxed.merge(chosen_);
        return choose(std::move(boxed));
    }
    if (box) {
        choose({});
        SelectTool::press(box->pressed);
    }
    SelectTool::release(pointer);
    if (!box && chosen_.empty() && !pointer.constrained()) // This chooses a vertex that the drag has added.
        choose(verticesAt(pointer.screen));
}

void VertexTool::cancel() {
    box_.reset();
    SelectTool::cancel();
}

bool VertexTool::deletesVertex(int key) const {
    return (key == Qt::Key_Delete || key == Qt::Key_Backspace) &&
           (onlySelected<Body>(context()) || !outlinesOfSelection(context()).empty());
}

bool VertexTool::key(int key) {
    if (!deletesVertex(key))
        return false;
    if (isBusy())
        return true;
    const Vertices spare = chosen_.empty() && hovered_ ? verticesAt(*hovered_) : chosen_;
    const Outlines outlines = outlinesOfSelection(context());
    if (!spare.empty())
        workspace().edit(tr("Remove Vertex"), [&](Draft& draft) { removeVertices(draft, outlines, spare); });
    else
        context().refuse(tr("Click a vertex to delete it. To delete the whole body, choose Select (V) first"));
    return true;
}

void VertexTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    hovered_ = pointer ? std::optional(pointer->screen) : std::nullopt;
    SelectTool::paint(surface, pointer);
    if (box_)
        paintBand(surface, box_->area);
    for (const Vec2 place : placesOf(outlinesOfSelection(context()), chosen_))
        surface.box({camera().toScreen(place), {1, 0}, 5, 5}, ShapeStyle::solid(accentStyle().edge));
}

} // namespace topple
