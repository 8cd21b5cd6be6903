#include "io/runtime/runtime.h"

#include "io/formats/topple/scene_file.h"
#include "model/edit/arrange/linked_copies.h"
#include "model/fields/controls.h"
#include "model/run/keys.h"
#include "model/run/scripts.h"
#include "model/scene/items/shape_geometry.h"

#include <charconv>

namespace topple {
namespace {

std::string inQuotes(const std::string& name) {
    return '"' + firstCharacters(name, 80) + '"';
}

/// The runtime draws nothing itself, so a picture stays bytes.
Picture pictureAsBytes(std::string_view key, Bytes bytes) {
    return {std::make_shared<const Bytes>(std::move(bytes)), std::string(key)};
}

/// Returns the topmost dynamic body that shows at the point, or null.
const Body* bodyToGrab(const WorldState& state, Vec2 point) {
    const Body* top = nullptr;
    for (const Body& body : state.scene.bodies) {
        const EditorMetadata& metadata = state.scene.metadata.of(body.id);
        if (body.type != BodyType::Dynamic || !body.enabled || metadata.hidden ||
            (top && metadata.order < state.scene.metadata.of(top->id).order))
            continue;
        const Vec2 local = state.transformOf(body.id).toLocal(point);
        if (std::ranges::any_of(body.shapes,
                                [local](const Shape& shape) { return distanceToShape(shape, local) <= 0; }))
            top = &body;
    }
    return top;
}

/// Finds a name such as "#12.speed". Returns nothing for a name of another form.
std::optional<std::vector<NamedValue>> findById(const std::string& name, const Scene& scene) {
    std::uint32_t id = 0;
    const char* end = name.data() + name.size();
    const char* dot = name.starts_with('#') ? std::from_chars(name.data() + 1, end, id).ptr : end;
    if (dot == end || dot == name.data() + 1 || *dot != '.')
        return std::nullopt;
    const BodyId body{id};
    const std::string key(dot + 1, end);
    if (!scene.bodies.contains(body))
        return std::vector<NamedValue>();
    if (const auto member = findMember(scene, body, key); member && member->isReadable())
        return {{{NamedValue::Source::Member, body, key}}};
    if (std::ranges::count(customPropertiesOf(scene, body), key, &CustomProperty::name) > 0)
        return {{{NamedValue::Source::CustomProperty, body, key}}};
    throw FileError(inQuotes(name), fmt::format("{} has no such value", describe(body, scene)));
}

/// Whether a script has a call such as show("name", ...), or show("na" .. ...).
bool mayBeShown(const std::string& name, const Scene& design) {
    for (const Script& script : ofKind<Script>(design)) {
        const std::string& source = script.source;
        for (std::size_t call = source.find("show"); call != std::string::npos; call = source.find("show", call + 1)) {
            const std::size_t open = source.find_first_not_of("( \t", call + 4);
            if (open == std::string::npos || (source[open] != '"' && source[open] != '\''))
                continue;
            const std::size_t close = std::min(source.find(source[open], open + 1), source.size() - 1);
            const std::size_t next = source.find_first_not_of(" \t", close + 1);
            const std::string start = source.substr(open + 1, close - open - 1);
            if (next != std::string::npos && source[next] == '.' ? name.starts_with(start) : name == start)
                return true;
        }
    }
    return false;
}

/// Whether the value is of a body's motion, which each spawned copy has for itself.
bool isOfMotion(const NamedValue& value, const Scene& scene) {
    const auto member =
        value.source == NamedValue::Source::Member ? findMember(scene, value.item, value.key) : std::nullopt;
    return member && member->field->live;
}

void requireNoRefusal(const Draft& draft, const std::string& name) {
    if (draft.refusal())
        throw FileError(inQuotes(name), draft.refusal()->cause);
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
    ++sceneNumber_;
    noteJump();
    if (std::string whyInexact = player_.open(file.design, file.moment); !whyInexact.empty())
        warnings_.push_back(std::move(whyInexact));
}

Bytes Runtime::save() {
    return writeToppleScene({player_.design(), player_.moment(), snapshots_});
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
    }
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
    isPointerDown_ = false;
}

void Runtime::apply(const Input& input) {
    player_.step() == 0 ? waitingInputs_.push_back(input) : player_.apply(input);
}

void Runtime::applyWaitingInputs() {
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
        if (const Body* body = bodyToGrab(state, point))
            apply(Grab{kLocalHand, body->id, state.transformOf(body->id).toLocal(point)});
    } else if (wasDown) {
        apply(down ? Input(Drag{kLocalHand, point}) : Input(Release{}));
    }
}

Draft Runtime::newDraft(const Scene& scene) {
    return {scene, player_.step() > 0 ? player_.state().get() : nullptr};
}

bool Runtime::commit(const Edit& edit) {
    const Patch patch = patchBetween(player_.design(), edit.design);
    if (const Problems problems = problemsOf(edit.design, patch); !problems.empty())
        throw FileError(problems);
    if (patch.empty() && edit.motions.empty())
        return false;
    player_.apply(edit);
    return true;
}

void Runtime::moveControl(ControlId id, float amount) {
    if (!player_.design().contains(id) || std::isnan(amount))
        throw FileError({}, "a control needs its id and a number");
    const Control control = *player_.design().find<Control>(id);
    const bool isLetGo = letsGoOfButton(control, amount);
    if (control.type != ControlType::Button || !control.property.empty()) {
        Draft draft = newDraft(player_.design());
        topple::moveControl(draft, id, amount);
        requireNoRefusal(draft, control.name);
        updateLinkedCopies(draft);
        if (commit(draft.finish()) && setsStart(control, player_.design()) && !isLetGo && player_.step() > 0)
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

std::optional<NamedValue> Runtime::find(const std::string& name, bool isToBeSet) {
    if (lookedUpState_ != player_.state())
        lookup_.emplace(*(lookedUpState_ = player_.state()));
    const auto byId = findById(name, lookedUpState_->scene);
    std::vector<NamedValue> matches = byId ? *byId : lookup_->find(name);
    if (matches.empty() && !byId) // Its body may have left the run.
        matches = Lookup(WorldState{.scene = player_.design()}).find(name);
    if (matches.size() > 1 && isToBeSet &&
        !isOfMotion(matches.front(), lookedUpState_->scene)) // Copies follow their template.
        matches = Lookup(WorldState{.scene = player_.design()}).find(name);
    if (matches.size() > 1)
        throw FileError(inQuotes(name), "several values have this name; tell bodies apart by id, as in \"#12.x\"");
    if (matches.empty() && !byId && !mayBeShown(name, player_.design()))
        throw FileError(inQuotes(name), "no value has this name");
    return matches.empty() ? std::nullopt : std::optional(matches.front());
}

Scalar Runtime::get(const std::string& name) {
    const std::optional<NamedValue> value = find(name, false);
    return value ? value->read(*player_.state(), player_.design().timeAt(player_.step())) : Scalar();
}

void Runtime::change(const std::string& name, const std::function<void(const NamedValue&, Draft&)>& write) {
    const std::optional<NamedValue> value = find(name, true);
    if (!value || value->source == NamedValue::Source::Shown)
        throw FileError(inQuotes(name), "cannot be set, as it is a script's or its body is not there");
    const Scene present = player_.state()->scene;
    const bool isSpawned = !player_.design().contains(value->item);
    Draft draft = newDraft(isSpawned ? present : player_.design());
    write(*value, draft);
    requireNoRefusal(draft, name);
    Edit edit = draft.finish();
    if (isSpawned && !patchBetween(present, std::exchange(edit.design, player_.design())).empty())
        throw FileError(
            inQuotes(name),
            "a spawned body takes only a motion, and only if it is not static; set the rest on its template");
    commit(edit);
}

void Runtime::set(const std::string& name, double number) {
    change(name, [number](const NamedValue& value, Draft& draft) { value.set(draft, number, When::Now); });
}

void Runtime::set(const std::string& name, const std::string& text) {
    change(name, [&text](const NamedValue& value, Draft& draft) { value.setText(draft, text); });
}

} // namespace topple
