#pragma once

#include "model/scene/scene.h"

#include <array>
#include <deque>
#include <memory>
#include <set>

namespace topple {

/// The bodies of a recorded frame, in the order of its rows. Frames share it for as long as it stays the same.
struct Roster {
    std::vector<BodyId> bodies;
    std::optional<std::vector<JointId>> joints; ///< Empty where the source does not tell which joints there are.

    bool operator==(const Roster&) const = default;
};

/// One step of a simulation that ran elsewhere. Once made it never changes.
struct RecordedFrame {
    /// The x and y of a body's origin, its angle, vx, vy and angular velocity, in metres, radians and seconds.
    using Row = std::array<float, 6>;
    /// Bits 0 to 5 of a row's flags mark the values that were no numbers or out of range. The row has stand-ins there.
    static constexpr std::uint8_t kBadValues = 0x3F;
    static constexpr std::uint8_t kAsleep = 0x40;

    std::shared_ptr<const Roster> roster;
    std::vector<Row> rows;
    std::vector<std::uint8_t> flags; ///< By row, or empty if all are 0.
    bool followsGap = false;         ///< Frames before this one are missing.

    std::uint8_t flagsOf(std::size_t row) const { return flags.empty() ? 0 : flags[row]; }
    Motion motionOf(std::size_t row) const;
};

using RecordedFramePtr = std::shared_ptr<const RecordedFrame>;

RecordedFrame::Row rowOf(const Motion& motion);
/// One bit for each value that a body's motion cannot have.
std::uint8_t badValuesIn(const RecordedFrame::Row& row);

/// Makes frames, one after another, from rows that may hold anything. A bad value's stand-in is its last good one.
class FrameBuilder {
public:
    void add(BodyId id, RecordedFrame::Row row, bool isAwake = true);
    RecordedFramePtr finish(bool followsGap, std::optional<std::vector<JointId>> joints = {});

private:
    Roster roster_;
    RecordedFrame next_;
    RecordedFramePtr last_;
};

/// A recording: consecutive frames, of which the oldest are given up to stay within a cap. Copies share the frames.
class FrameLog {
public:
    /// The given bodies count as recorded from the start.
    explicit FrameLog(std::int64_t firstStep = 0, std::set<BodyId> bodies = {})
        : firstStep_(firstStep), bodies_(std::move(bodies)) {}

    bool empty() const { return frames_.empty(); }
    std::int64_t firstStep() const { return firstStep_; }
    std::int64_t lastStep() const { return firstStep_ + std::max<std::int64_t>(std::ssize(frames_) - 1, 0); }
    /// Null for a step that the log lacks.
    const RecordedFrame* at(std::int64_t step) const;
    /// A recorded body is there only in the frames that list it. Any other body of the design is scenery.
    const std::set<BodyId>& recordedBodies() const { return bodies_; }
    /// The steps of the frames that follow a gap.
    const std::deque<std::int64_t>& gaps() const { return gaps_; }
    std::size_t bytes() const { return bytes_; }

    void append(RecordedFramePtr frame);
    /// The last frame is always kept.
    void fitInto(std::size_t bytes);

private:
    struct Entry {
        RecordedFramePtr frame;
        std::size_t bytes = 0;
    };

    std::int64_t firstStep_;
    std::set<BodyId> bodies_;
    std::deque<Entry> frames_;
    std::deque<std::int64_t> gaps_;
    std::size_t bytes_ = 0;
};

/// A file's recording may take this much memory.
inline constexpr std::size_t kMaxRecordingBytes = std::size_t{256} * 1024 * 1024;

/// Stands for a recorded body whose shape is not known. It touches nothing.
Body markerBody(BodyId id, const Motion& start);

} // namespace topple
