#include "io/runtime/runtime.h"

#include "io/formats/topple/play_through_file.h"
#include "io/formats/topple/scene_file.h"
#include "model/display/player_view.h"
#include "model/edit/arrange/linked_copies.h"
#include "model/fields/controls.h"
#include "model/history/trial_runs.h"
#include "model/run/keys.h"
#include "model/scene/items/shape_geometry.h"
#include "model/systems/scripts.h"

namespace topple {
namespace {

/// Returns the topmost body at the point that players may drag, or null.
const Body* bodyToGrab(const WorldState& state, Vec2 point) {
    const Body* top = nullptr;
    for (const Body& body : state.scene.bodies) {
        const EditorMetadata& metadata = state.scene.metadata.of(body.id);
        if (!isDraggable(body, state.scene) || (top && metadata.order < state.scene.metadata.of(top->id).order))
            continue;
        const Vec2 local = state.transformOf(body.id).toLocal(point);
        if (std::ranges::any_of(body.shapes,
                                [local](const Shape& shape) { return distanceToShape(shape, local) <= 0; }))
            top = &body;
    }
    return top;
}

} // namespace

Runtime::Runtime(std::size_t historyBytes) {
    historyBytes > 0 ? player_.setMemoryCap(historyBytes) : player_.keepNoHistory();
    player_.setContactsLogged(historyBytes == 0);
}

void Runtime::open(std::string_view sceneText) {
    const JsonDocument document(sceneText);
    if (!isToppleScene(document.root()))
        throw FileError({}, "this is no Topple scene; `topple convert` makes one of another format");
    Report report;
    report.addBadBytesOf(document);
    SceneFile file = readToppleScene(document.root(), pictureAsBytes, report);
    warnings_ = report.lines();
    for (const Script& script : ofKind<Script>(file.design)) {
        if (const std::optional<Halt> halt = script.enabled ? problemOfScript(script) : std::nullopt)
            warnings_.push_back(halt->reason);
    }
    snapshots_ = std::move(file.snapshots);
    recording_ = std::move(file.recording);
    ++sceneNumber_;
    noteJump();
    if (std::string whyInexact = player_.open(file.design, file.moment); !whyInexact.empty())
        warnings_.push_back(std::move(whyInexact));
    warningsOfScene_ = warnings_.size();
}

Bytes Runtime::save() {
    SceneFile file = player_.sceneAsItRuns();
    file.snapshots = snapshots_;
    file.recording = recording_;
    return writeToppleScene(file);
}

void Runtime::step(std::int64_t count) {
    if (count < 0 || count > kMaxStep - player_.step())
        throw FileError({}, "the number of steps must not be negative, nor lead past step 10^15");
    events_.clear();
    for (; count > 0; --count) {
        applyWaitingInputs();
        if (const std::optional<Halt> halt = player_.advance())
            throw FileError(fmt::format("halted at step {}", player_.step()), halt->reason);
        for (const RunEvent& event : player_.present().events()) {
            if (events_.size() < kMaxEvents)
                events_.push_back({event, player_.step()});
        }
        if (const std::vector<TrialRow> rows = player_.takeTrialRows(); !rows.empty())
            addTrials(rows);
    }
}

void Runtime::changeTrials(const std::function<void(Trials&)>& change) {
    Scene design = player_.design();
    change(design.view.trials);
    player_.apply(Edit{design, {}});
}

void Runtime::addTrials(std::span<const TrialRow> rows) {
    changeTrials([&](Trials& trials) { trialNotice_ = addTrialRows(trials, rows); });
}

void Runtime::addTrial() {
    const std::array rows{trialRowAt(*player_.state(), player_.design().timeAt(player_.step()))};
    addTrials(rows);
}

void Runtime::runTrialRange() {
    const RangeResult result = topple::runTrialRange(player_.design(), [](double) { return false; });
    addTrials(result.rows);
    if (!result.notice.empty())
        throw FileError({}, result.notice);
}

void Runtime::reset() {
    noteJump();
    player_.reset();
}

void Runtime::seek(std::int64_t target) {
    noteJump();
    player_.seek(target);
}

void Runtime::noteJump() {
    ++jumpNumber_;
    events_.clear();
    waitingInputs_.clear();
    waitingPlay_.reset();
    isPointerDown_ = false;
    gesture_ = DragGesture();
}

void Runtime::apply(const Input& input) {
    player_.step() == 0 ? waitingInputs_.push_back(input) : player_.apply(input);
}

void Runtime::apply(const DragGesture::Inputs& inputs) {
    for (const Input& input : inputs)
        apply(input);
}

void Runtime::play(std::string_view text) {
    Report report;
    waitingPlay_ = readPlayThrough(text, player_.design(), player_.step(), report);
    warnings_.resize(warningsOfScene_);
    std::ranges::copy(report.lines(), std::back_inserter(warnings_));
}

void Runtime::applyWaitingInputs() {
    if (const std::optional<PlayThrough> actions = std::exchange(waitingPlay_, std::nullopt))
        player_.play(*actions);
    for (const Input& input : std::exchange(waitingInputs_, {}))
        player_.apply(input);
}

void Runtime::setKey(std::string_view name, bool down) {
    constexpr std::size_t kLongestKeyName = 100;
    if (name.empty() || name.size() > kLongestKeyName)
        throw FileError({}, "a key needs a name such as \"Up\", \"Space\" or \"A\"");
    apply(KeyChange{standardKeyName(name), down});
}

void Runtime::setPointer(Vec2 point, bool down) {
    if (down && !(std::abs(point.x) <= kWorldLimit && std::abs(point.y) <= kWorldLimit))
        throw FileError({}, "the pointer must be a point within 1,000 km of the origin");
    const bool wasDown = std::exchange(isPointerDown_, down);
    if (down && !wasDown) {
        const WorldState& state = *player_.state();
        const Body* body = bodyToGrab(state, point);
        const BodyId id = body ? body->id : kWorld;
        apply(gesture_.press(state, point, id, state.transformOf(id).toLocal(point)));
    } else if (wasDown) {
        apply(down ? gesture_.move(point) : gesture_.release(*player_.state()));
    }
}

void Runtime::press(Vec2 point, BodyId body, Vec2 anchor) {
    isPointerDown_ = true;
    apply(gesture_.press(*player_.state(), point, body, anchor));
}

void Runtime::moveControl(ControlId id, float amount) {
    if (!player_.design().contains(id) || std::isnan(amount))
        throw FileError({}, "a control needs its id and a number");
    const Control control = *player_.design().find<Control>(id);
    const bool isLetGo = letsGoOfButton(control, amount);
    if (control.type != ControlType::Button || !control.property.empty()) {
        const bool hasMoved = values_.edit(control.name, [&](Draft& draft) {
            topple::moveControl(draft, id, amount);
            updateLinkedCopies(draft);
        });
        if (hasMoved && setsStart(control, player_.design()) && !isLetGo && player_.step() > 0)
            reset();
    }
    if (const std::string key = control.heldKey(); !key.empty())
        apply(KeyChange{key, !isLetGo});
}

void Runtime::moveControl(const std::string& name, double value) {
    const Table<Control>& controls = ofKind<Control>(player_.design());
    if (const auto count = std::ranges::count(controls, name, &Control::name); count != 1)
        throw FileError(inQuotes(name), count == 0 ? "no control has this name" : "several controls have this name");
    if (std::isnan(value))
        throw FileError(inQuotes(name), "must be set to a number");
    const Control& control = *std::ranges::find(controls, name, &Control::name);
    const float amount = control.type == ControlType::Slider ? float(std::clamp(value, -1e30, 1e30))
                         : value != 0                        ? control.maximum
                                                             : control.minimum;
    moveControl(control.id, amount);
}

} // namespace topple
