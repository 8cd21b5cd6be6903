#include "io/stream/codecs/compact_encoder.h"

#include "io/formats/json/json_writer.h"
#include "io/stream/codecs/liquid_encoder.h"
#include "io/stream/codecs/look_encoder.h"
#include "io/stream/codecs/trials_encoder.h"
#include "io/stream/codecs/wire_writer.h"
#include "model/display/amounts.h"
#include "model/display/annotations.h"
#include "model/display/player_view.h"
#include "model/fields/controls.h"
#include "model/scene/items/shape_geometry.h"

#include <random>

namespace topple {

namespace {

constexpr std::chrono::milliseconds kSignOfLifeInterval{1000};
/// While the run goes on and nothing moves, a message at this interval keeps the viewers' clocks going.
constexpr std::chrono::milliseconds kStillStepInterval{250};
constexpr std::size_t kMaxHandsShown = 64;

void addSection(WireWriter& out, CompactEncoder::Section tag, const Bytes& payload) {
    if (!payload.empty())
        out.byte(std::uint8_t(tag)).block(payload);
}

void addGeometry(WireWriter& out, const GeometryEncoder::Sections& geometry) {
    using enum CompactEncoder::Section;
    addSection(out, Bodies, geometry.bodies);
    addSection(out, Joints, geometry.joints);
    addSection(out, Sides, geometry.sides);
    addSection(out, Appearances, geometry.appearances);
    for (const Bytes& looks : geometry.looks)
        addSection(out, Looks, looks);
}

void describeFollowing(JsonWriter& json, const View& view) {
    json.field("follow", number(*view.follow));
    if (view.followOffset != Vec2{})
        json.field("followOffset", view.followOffset);
    if (const Bounds limits = limitsOfCenter(view); !limits.isEmpty())
        json.key("followLimits").beginArray().value(limits.low).value(limits.high).end();
}

void describeDrags(JsonWriter& json, const Scene& scene, bool isPointerRead) {
    constexpr int kMostListed = 1000;
    if (isPointerRead)
        json.field("pointer", true);
    if (scene.view.drag == DragAction::Slingshot)
        json.field("slingshot", true);
    if (scene.view.drag != DragAction::Nothing && scene.view.dragOn == DragScope::All)
        return;
    json.key("draggable").beginArray();
    for (int count = 0; const Body& body : scene.bodies) {
        if (isDraggable(body, scene) && ++count <= kMostListed)
            json.value(number(body.id));
    }
    json.end();
}

Bytes infoPayload(const Frame& frame, const Presentation& presentation, const Bounds& home, bool isPointerRead) {
    const Scene& scene = frame.world->scene;
    JsonWriter json;
    json.beginObject(JsonWriter::Layout::Inline);
    json.field("scene", CompactEncoder::sceneIdOf(frame)).field("title", firstCharacters(scene.view.title, 200));
    json.field("stepsPerSecond", scene.world.stepsPerSecond).field("speed", frame.speed);
    json.field("interactive", presentation.interactive).field("grabsAllowed", presentation.grabsAllowed);
    if (scene.view.follow && presentation.camera.isEmpty())
        describeFollowing(json, scene.view);
    if (presentation.grabsAllowed)
        describeDrags(json, scene, isPointerRead);
    if (!home.isEmpty())
        json.key("home").beginArray().value(home.low).value(home.high).end();
    if (!scene.view.description.empty())
        json.field("description", firstCharacters(scene.view.description, 2000));
    if (presentation.copiesAllowed)
        json.field("copiesAllowed", true);
    if (presentation.runsAllowed)
        json.field("runsAllowed", true);
    if (presentation.playAllowed) {
        json.field("playAllowed", true).key("keys").beginArray();
        for (const std::string& key : presentation.keys)
            json.value(key);
        json.end();
    }
    PlotEncoder::describe(json, frame);
    describeTrials(json, *frame.world);
    return json.end().bytes();
}

/// Encodes the controls that are open to the audience.
Bytes controlsPayload(const WorldState& world, const Presentation& presentation) {
    JsonWriter json;
    json.beginArray(JsonWriter::Layout::Inline);
    for (const Control& control : ofKind<Control>(world.scene)) {
        const bool isOpen = presentation.interactive && (control.audience || presentation.allControlsOpen) &&
                            !world.scene.metadata.of(control.id).hidden;
        const auto value = isOpen ? valueOf(control, world) : std::nullopt;
        if (!value)
            continue;
        const Unit unit = unitOf(control, world.scene);
        json.beginObject()
            .field("id", number(control.id))
            .field("name", control.name)
            .field("type", typeNameOf(control));
        json.field("minimum", control.minimum).field("maximum", control.maximum).field("step", control.step);
        json.key("grip").beginArray().value(control.grip().low).value(control.grip().high).end();
        json.field("value", *value).field("text", sliderText(control, *value, unit)).end();
    }
    return json.end().bytes();
}

std::vector<Trail> trailsToSend(const Frame& frame, const Presentation& presentation) {
    std::vector<Trail> trails = frame.world->trails;
    if (frame.ghost)
        trails.insert(trails.end(), frame.ghost->trails.begin(), frame.ghost->trails.end());
    trails.insert(trails.end(), presentation.scribbles.begin(), presentation.scribbles.end());
    return trails;
}

Bytes cameraPayload(const Scene& scene, const Presentation& presentation) {
    const Bounds area = presentation.camera.isEmpty() ? scene.view.area.value_or(Bounds()) : presentation.camera;
    WireWriter out;
    out.byte(!area.isEmpty());
    if (!area.isEmpty())
        out.point(area.low).point(area.high);
    return out.bytes();
}

Bytes handsPayload(const WorldState& world) {
    const std::size_t count = std::min(world.grabs.size(), kMaxHandsShown);
    WireWriter out;
    out.varint(count);
    for (std::size_t i = 0; i < count; ++i) {
        const GrabLine& grab = world.grabs[i];
        out.varint(number(grab.body)).point(world.transformOf(grab.body).toLocal(grab.anchor)).point(grab.target);
    }
    return out.bytes();
}

Bytes marksPayload(const WorldState& world) {
    const std::vector<Look> marks = marksOf(world);
    WireWriter out;
    out.varint(marks.size());
    for (const Look& mark : marks)
        out.raw(wireSpotsOf(mark)).raw(wireFiguresOf(mark));
    return out.bytes();
}

Bytes valuesPayload(const WorldState& world) {
    WireWriter out;
    out.varint(world.values.size());
    for (const ShownValue& shown : world.values)
        out.block(shown.name).block(shown.text());
    return out.bytes();
}

} // namespace

std::int64_t CompactEncoder::sceneIdOf(const Frame& frame) {
    // A viewer may outlive this process, and must not mistake the next process's scene for this one.
    static const std::int64_t firstScene = std::random_device()();
    return firstScene + std::int64_t(frame.sceneNumber);
}

bool CompactEncoder::advance(const Frame& original, const Recording& recording, const Presentation& presentation,
                             std::chrono::milliseconds clock) {
    const Frame& frame = copy_.of(original);
    const bool jumped = !world_ || frame.jumpNumber != jumpNumber_ || frame.step < poseStep_;
    WireWriter sections;
    const auto addIfChanged = [&](Section tag, Bytes& known, Bytes payload) {
        if (payload != known) {
            addSection(sections, tag, payload);
            known = std::move(payload);
        }
    };

    const Scene& scene = frame.world->scene;
    if (!presentation.camera.isEmpty() || scene.view.area)
        home_ = {};
    else if (home_.isEmpty() || !scene.bodies.sharesAllWith(world_->scene.bodies))
        home_ = startBoundsOf(scene.bodies);
    if (const Table<Script>& scripts = ofKind<Script>(original.world->scene); !scripts.sharesAllWith(scripts_)) {
        scripts_ = scripts;
        isPointerRead_ = readsPointer(original.world->scene);
    }
    addIfChanged(Section::Info, info_, infoPayload(frame, presentation, home_, isPointerRead_));
    const std::int64_t steps = jumped ? 0 : frame.step - poseStep_;
    bool bodiesChanged = false;
    if (frame.world != world_) {
        const GeometryEncoder::Sections geometry = geometry_.advance(*frame.world, poses_);
        if (!geometry.empty())
            geometrySequence_ = sequence_ + 1;
        addGeometry(sections, geometry);
        bodiesChanged = !geometry.bodies.empty();
        addSection(sections, Section::Poses, poses_.advance(frame.world->motions, steps));
        addIfChanged(Section::Hands, hands_, handsPayload(*frame.world));
        addIfChanged(Section::Values, values_, valuesPayload(*frame.world));
        if (surfaces_.follow(original.world->particles, original.world->scene))
            addIfChanged(Section::Liquids, liquids_, liquidsPayload(surfaces_.surfaces()));
        // Labels and controls that show may read hidden items, so their values come from the original.
        addIfChanged(Section::Marks, marks_, marksPayload(*original.world));
        addIfChanged(Section::Controls, controls_, controlsPayload(*original.world, presentation));
    }
    if (frame.world != world_ || frame.ghost != ghostWorld_)
        addSection(sections, Section::Ghost, ghost_.advance(frame, steps, bodiesChanged));
    if (frame.world != world_ || frame.ghost != ghostWorld_ || presentation.scribbles != scribbles_)
        addSection(sections, Section::Trails, trails_.advance(trailsToSend(frame, presentation)));
    ghostWorld_ = frame.ghost;
    scribbles_ = presentation.scribbles;
    addIfChanged(Section::Figures, figures_, PlotEncoder::figuresOf(frame, recording));
    addIfChanged(Section::Camera, camera_, cameraPayload(scene, presentation));
    world_ = frame.world;
    jumpNumber_ = frame.jumpNumber;
    poseStep_ = frame.step;

    const std::uint8_t state =
        (frame.running ? Running : 0) | (frame.inPast() ? InPast : 0) | (frame.seekTarget ? Seeking : 0);
    const bool stepShows = frame.step != step_ && (!frame.running || clock - clock_ >= kStillStepInterval);
    const bool quiet = sections.bytes().empty() && !jumped && state == (flags_ & ~Jump) && !stepShows &&
                       !plot_.isOutdatedBy(recording);
    if (quiet && clock - clock_ < kSignOfLifeInterval)
        return false;

    addSection(sections, Section::Plot, plot_.advance(frame, recording, jumped));
    ++sequence_;
    flags_ = state | (jumped ? Jump : 0);
    step_ = frame.step;
    clock_ = clock;
    delta_ = header(0) + sections.bytes();
    return true;
}

Bytes CompactEncoder::keyframe(bool withGeometry) const {
    WireWriter out;
    out.raw(header(Key | (withGeometry ? WholeGeometry : 0)));
    addSection(out, Section::Info, info_);
    if (withGeometry)
        addGeometry(out, geometry_.keyframe());
    out.byte(std::uint8_t(Section::Poses)).block(poses_.keyframe());
    addSection(out, Section::Hands, hands_);
    addSection(out, Section::Marks, marks_);
    addSection(out, Section::Values, values_);
    addSection(out, Section::Controls, controls_);
    addSection(out, Section::Ghost, ghost_.keyframe());
    addSection(out, Section::Trails, trails_.keyframe());
    addSection(out, Section::Camera, camera_);
    addSection(out, Section::Plot, plot_.keyframe());
    addSection(out, Section::Figures, figures_);
    addSection(out, Section::Liquids, liquids_);
    return out.bytes();
}

Bytes CompactEncoder::header(std::uint8_t keyFlags) const {
    WireWriter out;
    out.byte(kVersion).byte(flags_ | keyFlags);
    out.varint(sequence_).varint(std::uint64_t(step_)).varint(std::uint64_t(clock_.count()));
    return out.bytes();
}

} // namespace topple
