#pragma once

#include "io/stream/codecs/pose_encoder.h"
#include "model/core/bytes.h"
#include "model/display/draw_list.h"

namespace topple {

/// Encodes the items' geometry and its changes. resources/viewer/geometry.js reads it.
class GeometryEncoder {
public:
    /// The payloads of the sections. A payload is empty if its section has not changed.
    struct Sections {
        Bytes bodies;
        Bytes joints;
        Bytes sides;
        Bytes appearances;
        std::vector<Bytes> looks; ///< There is one payload for each kind that has changed.

        bool empty() const {
            return bodies.empty() && joints.empty() && sides.empty() && appearances.empty() && looks.empty();
        }
    };

    /// Encodes the visible changes of the audience's copy. The pose encoder starts afresh for each body among them.
    Sections advance(const WorldState& world, PoseEncoder& poses);
    Sections keyframe() const;

private:
    struct Record {
        Bytes head;   ///< The head is empty for an unused slot.
        Bytes shapes; ///< The shapes or figures are kept apart, as consecutive items often share them.

        bool operator==(const Record&) const = default;
    };
    using Records = std::vector<Record>;

    static Record recordOf(const Body& body, float mass);
    static Record recordOf(const Joint& joint, const Scene& scene);
    static Record recordOf(const Look& look);
    static bool replace(Records& records, Slot slot, Record record);
    static Bytes section(const Records& records, std::vector<Slot> slots);
    static Bytes wholeSection(const Records& records);

    Bytes advanceBodies(const WorldState& world, const Patch& patch, PoseEncoder& poses);
    void advanceDecorations(const Patch& patch, std::span<const Slot> bodies, std::vector<Bytes>& payloads);
    Bytes advanceSides(const Patch& patch);
    Bytes advanceAppearances(const Patch& patch, std::span<const Slot> bodies);
    /// Returns the slots of the joints that broke or came back.
    std::vector<Slot> followBreaks(const WorldState& world);
    /// Renews the records of the given slots, and returns the section for the records that changed.
    template <class Item, class MakeRecord>
    static Bytes refresh(Records& records, const WorldState& world, std::vector<Slot> slots, const MakeRecord& make);

    Scene scene_;
    Records bodies_;
    Records joints_;
    Records sides_;
    Records appearances_; ///< The first record holds the backdrops, and then there is one for each body slot.
    DrawList drawList_;
    std::map<ItemKind, Records> looks_;
    std::vector<bool> broken_;
};

} // namespace topple
