#pragma once

#include "io/stream/audience_copy.h"
#include "io/stream/codecs/geometry_encoder.h"
#include "io/stream/codecs/ghost_encoder.h"
#include "io/stream/codecs/plot_encoder.h"
#include "io/stream/codecs/trail_encoder.h"
#include "model/core/bytes.h"
#include "model/core/text.h"
#include "model/scene/state/liquid_surface.h"

#include <chrono>

namespace topple {

/// What viewers are told besides the simulation.
struct Presentation {
    Bounds camera;            ///< The area is empty if nobody is presenting.
    bool interactive = false; ///< Whether viewers' messages reach the server.
    bool grabsAllowed = false;
    bool playAllowed = false;
    bool copiesAllowed = false;
    bool runsAllowed = false;     ///< Viewers may take the present moment into a run of their own.
    bool allControlsOpen = false; ///< The run is the viewer's own, so no control is kept for a presenter.
    Strings keys;                 ///< Viewers may press these keys.
    std::vector<Trail> scribbles;
};

/// Turns the audience's copy of frames into the viewer's protocol, once for all viewers. docs/streaming-protocol.md
/// describes the messages, and resources/viewer/decoder.js reads them.
class CompactEncoder {
public:
    static constexpr std::uint8_t kVersion = 1;

    enum Flag : std::uint8_t { Key = 1, WholeGeometry = 2, Jump = 4, Running = 8, InPast = 16, Seeking = 32 };
    enum class Section : std::uint8_t {
        Info = 1,
        Bodies,
        Joints,
        Poses,
        Camera,
        Hands,
        Plot,
        Looks,
        Sides,
        Marks,
        Values,
        Appearances,
        Trails,
        Ghost,
        Controls,
        Figures,
        Liquids
    };

    /// Returns the id by which viewers know the frame's scene.
    static std::int64_t sceneIdOf(const Frame& frame);

    /// Returns true if there is a new message, because something changed or a keep-alive is due. The clock may start
    /// anywhere from 0 up, and never runs backwards.
    bool advance(const Frame& original, const Recording& recording, const Presentation& presentation,
                 std::chrono::milliseconds clock);

    /// Returns the audience's copy of the latest scene.
    const Scene& scene() const { return copy_.scene(); }
    /// Counts messages, from 1.
    std::uint64_t sequence() const { return sequence_; }
    /// Returns the sequence number of the last message that changed the geometry.
    std::uint64_t geometrySequence() const { return geometrySequence_; }

    /// Returns the message that takes a viewer from the previous state to the latest.
    const Bytes& delta() const { return delta_; }
    /// Returns a message that gives a new viewer the latest state. Without geometry it serves a viewer that has had any
    /// message since geometrySequence().
    Bytes keyframe(bool withGeometry) const;

private:
    Bytes header(std::uint8_t keyFlags) const;

    AudienceCopy copy_;
    GeometryEncoder geometry_;
    PoseEncoder poses_;
    PlotEncoder plot_;
    TrailEncoder trails_;
    GhostEncoder ghost_;
    Bounds home_;           ///< Without a camera, viewers show this area, in which the bodies start.
    Table<Script> scripts_; ///< These were last searched for whether they read the pointer.
    bool isPointerRead_ = false;
    Bytes info_;
    Bytes camera_;
    Bytes hands_;
    Bytes marks_;
    Bytes values_;
    Bytes controls_;
    Bytes figures_;
    SurfaceCache surfaces_;
    Bytes liquids_;
    std::shared_ptr<const WorldState> ghostWorld_;
    std::vector<Trail> scribbles_;

    std::shared_ptr<const WorldState> world_;
    std::uint64_t jumpNumber_ = 0;
    std::int64_t poseStep_ = 0;

    std::uint64_t sequence_ = 0;
    std::uint64_t geometrySequence_ = 0;
    std::uint8_t flags_ = 0;
    std::int64_t step_ = 0;
    std::chrono::milliseconds clock_{};
    Bytes delta_;
};

} // namespace topple
