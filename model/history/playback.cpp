#include "model/history/playback.h"

#include "model/scene/structure.h"

#include <unordered_set>

namespace topple {

const Scene& Playback::presentPartOf(const Scene& design, const std::shared_ptr<const Roster>& roster) {
    if (roster == roster_ && recordedCount_ == log_->recordedBodies().size() && patchBetween(design_, design).empty())
        return present_;
    roster_ = roster;
    recordedCount_ = log_->recordedBodies().size();
    present_ = design_ = design;

    ItemRefs absent;
    const std::unordered_set<BodyId> bodies(roster->bodies.begin(), roster->bodies.end());
    for (const BodyId id : log_->recordedBodies()) {
        if (!bodies.contains(id) && design.contains(id))
            absent.emplace_back(id);
    }
    if (roster->joints) {
        const std::unordered_set<JointId> joints(roster->joints->begin(), roster->joints->end());
        for (const Joint& joint : design.joints) {
            if (!joints.contains(joint.id))
                absent.emplace_back(joint.id);
        }
    }
    removeWithDependents(present_, absent);
    return present_;
}

WorldState Playback::stateAt(std::int64_t step, const Scene& design) {
    const RecordedFrame* frame = log_->at(step);
    if (!frame)
        return WorldState::of(design, {}, masses_.of(design.bodies));
    const Scene& scene = presentPartOf(design, frame->roster);
    const std::vector<BodyId>& ids = frame->roster->bodies;
    Moment moment;
    moment.bodies.reserve(ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row)
        moment.bodies.push_back({ids[row], frame->motionOf(row)});
    WorldState state = WorldState::of(scene, moment, masses_.of(scene.bodies));

    const RecordedFrame* before = frame->followsGap ? nullptr : log_->at(step - 1);
    state.accelerations.assign(state.motions.size(), {NAN, NAN});
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const std::optional<Slot> slot = scene.bodies.slotOf(ids[row]);
        if (const std::uint8_t bad = frame->flagsOf(row) & RecordedFrame::kBadValues; slot && bad != 0)
            state.badValues[ids[row]] = bad;
        else if (slot && before && row < before->rows.size() && before->roster->bodies[row] == ids[row])
            state.accelerations[*slot] = (frame->motionOf(row).linearVelocity - before->motionOf(row).linearVelocity) *
                                         float(scene.world.stepsPerSecond);
    }
    return state;
}

Moment Playback::momentAt(std::int64_t step, const Scene& design) {
    const WorldState state = stateAt(step, design);
    Moment moment = state.moment(step);
    for (const Body& body : design.bodies) {
        if (!state.scene.contains(body.id))
            moment.removed.push_back(body.id);
    }
    for (const Joint& joint : design.joints) {
        const auto [a, b] = design.bodiesOf(joint);
        if (!state.scene.contains(joint.id) && state.scene.contains(a) && state.scene.contains(b))
            moment.brokenJoints.push_back(joint.id);
    }
    return moment;
}

const std::shared_ptr<const std::vector<TimelineMarker>>& Playback::marks() {
    constexpr std::size_t kMostMarks = 1000;
    const std::deque<std::int64_t>& gaps = log_->gaps();
    const std::size_t count = std::min(gaps.size(), kMostMarks);
    if (count != marks_->size() || (count > 0 && marks_->back().last != gaps.back())) {
        std::vector<TimelineMarker> marks;
        for (std::size_t i = gaps.size() - count; i < gaps.size(); ++i)
            marks.push_back({TimelineMarker::Type::Gap, gaps[i] - 1, gaps[i]});
        marks_ = std::make_shared<const std::vector<TimelineMarker>>(std::move(marks));
    }
    return marks_;
}

} // namespace topple
