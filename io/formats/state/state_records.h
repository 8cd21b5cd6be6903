#pragma once

#include "io/formats/base/format.h"
#include "model/edit/edit.h"

namespace topple {

/// What a state says of one body.
struct StateRecord {
    QString where;
    QString id;   ///< As the file spells it; empty if it has none.
    QString name; ///< To match by if no body has the id.
    PartialMotion motion;
    bool lacksWholeTurns = false;
    bool placesCenterOfMass = false; ///< Whatever `place` says.
    Place place = Place::Origin;
    std::optional<bool> allowSleep;
    std::optional<bool> enabled;
};

using StateRecords = std::vector<StateRecord>;

bool isAmmoState(const Json& root);
/// Whether this is a message of the stream, [[id, x, y, angle, vx, vy, angularVelocity], ...].
bool isRowState(const Json& root);

/// Empty for JSON that is no bare state, and so may be a scene. Throws FileError.
std::optional<StateRecords> readState(const Contents& contents, const FormatOptions& options, Report& report);
/// The motion of a scene that was read in that format.
StateRecords stateOfScene(const SceneFile& file, const Reader& format, const FormatOptions& options, Report& report);

} // namespace topple
