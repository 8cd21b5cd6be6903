#include "model/scene/state/frame_log.h"

#include <unordered_map>

namespace topple {

Motion RecordedFrame::motionOf(std::size_t row) const {
    const auto [x, y, angle, vx, vy, spin] = rows[row];
    return {{x, y}, angle, {vx, vy}, spin, (flagsOf(row) & kAsleep) == 0};
}

RecordedFrame::Row rowOf(const Motion& motion) {
    return {motion.position.x,       motion.position.y,       motion.angle,
            motion.linearVelocity.x, motion.linearVelocity.y, motion.angularVelocity};
}

std::uint8_t badValuesIn(const RecordedFrame::Row& row) {
    static const RecordedFrame::Row limits = [] {
        const auto of = [](const char* key) { return float(findProperty(Motion(), key)->maximum); };
        return RecordedFrame::Row{of("position"),       of("position"),       of("angle"),
                                  of("linearVelocity"), of("linearVelocity"), of("angularVelocity")};
    }();
    unsigned bits = 0;
    for (std::size_t i = 0; i < row.size(); ++i)
        bits |= std::abs(row[i]) <= limits[i] ? 0 : 1U << i;
    return std::uint8_t(bits);
}

void FrameBuilder::add(BodyId id, RecordedFrame::Row row, bool isAwake) {
    roster_.bodies.push_back(id);
    next_.rows.push_back(row);
    next_.flags.push_back(badValuesIn(row) | (isAwake ? 0 : RecordedFrame::kAsleep));
}

RecordedFramePtr FrameBuilder::finish(bool followsGap, std::optional<std::vector<JointId>> joints) {
    RecordedFrame frame = std::exchange(next_, {});
    Roster roster = std::exchange(roster_, {});
    roster.joints = std::move(joints);
    frame.roster = last_ && *last_->roster == roster ? last_->roster : std::make_shared<const Roster>(roster);
    frame.followsGap = followsGap;
    frame.rows.shrink_to_fit();
    if (std::ranges::count(frame.flags, 0) == std::ssize(frame.flags))
        frame.flags = std::vector<std::uint8_t>();

    std::unordered_map<BodyId, const RecordedFrame::Row*> lastRows; // It is filled for the first bad value.
    for (std::size_t row = 0; row < frame.flags.size(); ++row) {
        if ((frame.flags[row] & RecordedFrame::kBadValues) == 0)
            continue;
        for (std::size_t old = lastRows.empty() ? 0 : SIZE_MAX; last_ && old < last_->rows.size(); ++old)
            lastRows[last_->roster->bodies[old]] = &last_->rows[old];
        const auto good = lastRows.find(roster.bodies[row]);
        for (std::size_t i = 0; i < frame.rows[row].size(); ++i) {
            if ((frame.flags[row] >> i & 1) != 0)
                frame.rows[row][i] = good == lastRows.end() ? 0 : (*good->second)[i];
        }
    }
    return last_ = std::make_shared<const RecordedFrame>(std::move(frame));
}

const RecordedFrame* FrameLog::at(std::int64_t step) const {
    return empty() || step < firstStep_ || step > lastStep() ? nullptr
                                                             : frames_[std::size_t(step - firstStep_)].frame.get();
}

void FrameLog::append(RecordedFramePtr frame) {
    constexpr std::size_t kBytesPerFrame = 160;
    std::size_t bytes = kBytesPerFrame + frame->rows.size() * sizeof(RecordedFrame::Row) + frame->flags.capacity();
    if (const Roster& roster = *frame->roster; empty() || frames_.back().frame->roster != frame->roster) {
        bodies_.insert(roster.bodies.begin(), roster.bodies.end());
        bytes += kBytesPerFrame + sizeof(BodyId) * (roster.bodies.size() + (roster.joints ? roster.joints->size() : 0));
    }
    if (frame->followsGap && !empty())
        gaps_.push_back(lastStep() + 1);
    frames_.push_back({std::move(frame), bytes});
    bytes_ += bytes;
}

void FrameLog::fitInto(std::size_t bytes) {
    for (; bytes_ > bytes && frames_.size() > 1; ++firstStep_) {
        bytes_ -= frames_.front().bytes;
        frames_.pop_front();
    }
    while (!gaps_.empty() && gaps_.front() <= firstStep_)
        gaps_.pop_front();
}

Body markerBody(BodyId id, const Motion& start) {
    Shape dot = Shape::circle(0.1F);
    dot.sensor = true;
    return {.id = id, .type = BodyType::Kinematic, .start = start, .shapes = {dot}};
}

} // namespace topple
