#pragma once

#include "io/attach/game_ids.h"
#include "io/formats/base/format.h"
#include "model/scene/state/frame_log.h"
#include "model/scene/state/world_state.h"

#include <QByteArray>

namespace topple {

/// What the numbers in a stream's rows mean.
struct RowUnits {
    /// Without this they are in metres, radians and seconds, with y up. With it they are in Matter.js's units.
    std::optional<double> pixelsPerMetre = kDefaultPixelsPerMetre;
    Place place = Place::Centre;
};

/// Turns a game's messages into frames, and into a design that has their bodies. It knows no socket.
class GameFeed {
public:
    /// The design gives the shapes for a game that sends only rows.
    GameFeed(Scene design, RowUnits units);

    /// Returns the frame, or null for a message that is none. Throws FileError, and then has changed nothing.
    RecordedFramePtr take(const QByteArray& message, bool isText, Report& report);
    /// The next frame follows a gap.
    void noteGap() { hasGap_ = true; }
    /// The next connection may be to another run of the game.
    void noteLoss() { noteGap(), ids_.forget(), asleep_.clear(); }

    const Scene& design() const { return design_; }
    /// An empty recording, in which the design's moving bodies count as the game's.
    std::shared_ptr<const FrameLog> newRecording() const;
    /// Returns a function that does to a scene what has happened to the design since the last call. It is null if
    /// nothing has.
    std::function<void(Scene&)> takeChange();

    bool hasProbe() const { return hasProbe_; }
    bool isPaused() const { return isPaused_; }
    /// The message that gives the game's bodies the motions of this state.
    QByteArray stateMessage(const WorldState& state) const;

private:
    struct Row {
        BodyId id;
        RecordedFrame::Row values;
    };

    RecordedFramePtr frameOf(const std::vector<Row>& rows, Report& report);
    void takeProbeMessage(const Json& root, Report& report);
    void takeScenePart(const Json& root, Report& report);
    /// The factors from a row's values to stored ones.
    std::array<double, 6> scales() const;

    Scene design_;
    Scene given_; ///< The design at the last takeChange().
    RowUnits units_;
    double pixelsPerMetre_;
    std::map<BodyId, Pose> centres_; ///< Only those that are not at their body's origin.
    std::optional<std::vector<JointId>> joints_;
    GameIds ids_;
    std::set<BodyId> asleep_;
    FrameBuilder builder_;
    bool hasGap_ = false;
    bool hasProbe_ = false;
    bool hasRate_ = false; ///< The first rate holds, as the timeline has only one.
    bool isPaused_ = false;
};

} // namespace topple
