#pragma once

#include "io/stream/codecs/pose_encoder.h"

namespace topple {

/// What viewers know of the bodies and joints, and how that changes. resources/viewer/geometry.js reads it.
class GeometryEncoder {
public:
    /// The payloads of the two sections; empty where there is nothing to say.
    struct Sections {
        QByteArray bodies;
        QByteArray joints;
    };

    /// What changed in a way that shows. Bodies that it names are tracked afresh by the pose encoder.
    Sections advance(const WorldState& world, PoseEncoder& poses);
    Sections keyframe() const;

private:
    struct Record {
        QByteArray head;   ///< Empty for a slot with nothing in it.
        QByteArray shapes; ///< Apart, as a run of bodies often shares them.

        bool operator==(const Record&) const = default;
    };
    using Records = std::vector<Record>;

    static Record recordOf(const Body& body, float mass);
    static Record recordOf(const Joint& joint, const Scene& scene);
    static bool replace(Records& records, Slot slot, Record record);
    static QByteArray section(const Records& records, std::vector<Slot> slots);
    static QByteArray wholeSection(const Records& records);

    QByteArray advanceBodies(const WorldState& world, PoseEncoder& poses);
    QByteArray advanceJoints(const WorldState& world);

    Scene scene_;
    Records bodies_;
    Records joints_;
    std::vector<bool> broken_;
};

} // namespace topple
