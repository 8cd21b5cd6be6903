#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/editing/select_tool.h"
#include "widgets/tools/handles/outlines.h"
#include "widgets/tools/registry.h"
#include "widgets/values/number_text.h"
#include "widgets/values/value_edit.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPointer>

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

/// Selects like SelectTool, but puts handles on the selected body's vertices in place of its frame. A click or a box
/// chooses vertices, to drag, to delete or to give coordinates. Delete never removes the body.
class VertexTool : public SelectTool {
public:
    explicit VertexTool(ToolContext& context) : SelectTool(context) {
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

    ~VertexTool() override {
        chosen_.clear(); // A field submits its text when it is deleted.
        delete bar_;
    }

    void press(const Pointer& pointer) override {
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

    void drag(const Pointer& pointer) override {
        if (!box_)
            return SelectTool::drag(pointer);
        if (!box_->area.isEmpty() || isDrag(box_->pressed.screen, pointer.screen))
            box_->area = Bounds::between(box_->pressed.world, pointer.world);
    }

    void release(const Pointer& pointer) override {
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

    bool isBusy() const override { return box_ || SelectTool::isBusy(); }

    void cancel() override {
        box_.reset();
        SelectTool::cancel();
    }

    bool wantsKey(int key) const override { return deletesVertex(key) || SelectTool::wantsKey(key); }

    bool key(int key) override {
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

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        hovered_ = pointer ? std::optional(pointer->screen) : std::nullopt;
        SelectTool::paint(surface, pointer);
        if (box_)
            paintBand(surface, box_->area);
        for (const Vec2 place : placesOf(outlinesOfSelection(context()), chosen_))
            surface.box({camera().toScreen(place), {1, 0}, 5, 5}, ShapeStyle::solid(accentStyle().edge));
    }

private:
    struct Box {
        Pointer pressed;
        Bounds area;
    };

    Handles handles() const override {
        Handles all;
        addRoundHandles(all, context());
        addOutlineHandles(all, context(), outlinesOfSelection(context()), chosen_);
        addJointHandles(all, context());
        addAimHandles(all, context());
        return all;
    }

    bool deletesVertex(int key) const {
        return (key == Qt::Key_Delete || key == Qt::Key_Backspace) &&
               (onlySelected<Body>(context()) || !outlinesOfSelection(context()).empty());
    }

    /// Returns the vertices of the handle at that position, if it is a vertex's handle.
    Vertices verticesAt(QPointF position) const {
        const Handles all = handles();
        const Handle* handle = handleAt(all, position);
        return handle && handle->remove
                   ? verticesWithin(outlinesOfSelection(context()), {handle->position, handle->position})
                   : Vertices();
    }

    void choose(Vertices vertices) {
        chosen_ = std::move(vertices);
        countsWhenChosen_ = pointCountsOf(outlinesOfSelection(context()));
        showCoordinates();
    }

    /// Forgets the chosen vertices once their indices may mean other points.
    void followDocument() {
        if (!chosen_.empty())
            choose(pointCountsOf(outlinesOfSelection(context())) == countsWhenChosen_ ? chosen_ : Vertices());
    }

    bool setCoordinate(float Vec2::* axis, const QString& text) {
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

    void showCoordinates() {
        const Points places = placesOf(outlinesOfSelection(context()), chosen_);
        const QWidget& canvas = *bar_->parentWidget();
        bar_->move(canvas.width() - bar_->width() - 10, canvas.height() - bar_->height() - 10);
        bar_->setVisible(!places.empty());
        for (std::size_t axis = 0; axis < kAxes.size() && !places.empty(); ++axis) {
            const auto [low, high] = std::ranges::minmax(places, {}, kAxes[axis]);
            const float value = tidied(low.*kAxes[axis]);
            coordinates_[axis]->follow(value == tidied(high.*kAxes[axis]) ? shownNumber(value, Unit::Metre)
                                                                          : QString());
        }
    }

    Vertices chosen_;
    std::vector<std::size_t> countsWhenChosen_;
    std::optional<Box> box_;
    std::optional<QPointF> hovered_;
    QPointer<QWidget> bar_;
    std::array<ValueEdit*, 2> coordinates_{};
};

} // namespace

ToolList vertexTools() {
    return {{"vertex", tr("Vertices"), Qt::Key_N,
             tr("Select a body, then drag its vertices or a box around some. A faint dot adds one; Delete removes"),
             makeTool<VertexTool>}};
}

} // namespace topple
