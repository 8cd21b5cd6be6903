#pragma once

#include "io/stream/codecs/pose_encoder.h"
#include "model/display/draw_list.h"

#include <QByteArrayList>

namespace topple {

/// What viewers know of the items, and how that changes. resources/viewer/geometry.js reads it.
class GeometryEncoder {
public:
    /// The payloads of the sections; empty where there is nothing to say.
    struct Sections {
        QByteArray bodies;
        QByteArray joints;
        QByteArray sides;
        QByteArray appearances;
        QByteArrayList looks; ///< One for each kind that has news.

        bool empty() const {
            return bodies.isEmpty() && joints.isEmpty() && sides.isEmpty() && appearances.isEmpty() && looks.isEmpty();
        }
    };

    /// What changed in the audience's copy in a way that shows. Bodies that it names are tracked afresh by the pose
    /// encoder.
    Sections advance(const WorldState& world, PoseEncoder& poses);
    Sections keyframe() const;

private:
    struct Record {
        QByteArray head;   ///< Empty for a slot with nothing in it.
        QByteArray shapes; ///< Or figures. Apart, as a run of items often shares them.

        bool operator==(const Record&) const = default;
    };
    using Records = std::vector<Record>;

    static Record recordOf(const Body& body, float mass);
    static Record recordOf(const Joint& joint, const Scene& scene);
    static Record recordOf(const Look& look);
    static bool replace(Records& records, Slot slot, Record record);
    static QByteArray section(const Records& records, std::vector<Slot> slots);
    static QByteArray wholeSection(const Records& records);

    QByteArray advanceBodies(const WorldState& world, const Patch& patch, PoseEncoder& poses);
    void advanceDecorations(const Patch& patch, std::span<const Slot> bodies, QByteArrayList& payloads);
    QByteArray advanceSides(const Patch& patch);
    QByteArray advanceAppearances(const Patch& patch, std::span<const Slot> bodies);
    /// The slots of the joints that broke or came back.
    std::vector<Slot> followBreaks(const WorldState& world);
    /// Renews the records of those slots, and gives the section for those that differ.
    template <class Item, class MakeRecord>
    static QByteArray refresh(Records& records, const WorldState& world, std::vector<Slot> slots,
                              const MakeRecord& make);

    Scene scene_;
    Records bodies_;
    Records joints_;
    Records sides_;
    Records appearances_; ///< The backdrops, and then one for each slot of the bodies.
    DrawList drawList_;
    std::map<ItemKind, Records> looks_;
    std::vector<bool> broken_;
};

} // namespace topple
