#pragma once

#include "io/formats/base/format.h"
#include "model/edit/draft.h"
#include "model/edit/edit.h"

#include <cstdint>

namespace topple {

/// What a state says of one body.
struct StateRecord {
    std::string where;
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

/// Returns nothing for JSON that is no bare state, and so may be a scene. Throws FileError.
std::optional<StateRecords> readState(const Contents& contents, const FormatOptions& options, Report& report);
/// The motion of a scene that was read in that format.
StateRecords stateOfScene(const SceneFile& file, const Format& format, const FormatOptions& options, Report& report);

/// Bullet's activation states.
enum class Activation : std::uint8_t { Active = 1, Sleeping, WantsSleep, NeverSleeps, Frozen };

/// Whether the bytes begin as the CSV of `topple run --csv` does, also after a spreadsheet has saved it.
bool isTrajectory(const QByteArray& bytes);

struct TrajectoryRow {
    double step = 0;
    double time = 0;
    StateRecord record; ///< Its motion may hold NaN.
};

/// Throws FileError.
void forEachTrajectoryRow(const QByteArray& bytes, Report& report,
                          const std::function<void(const TrajectoryRow&)>& take);

/// Reads the trajectory's rows of the last step. Throws FileError.
StateRecords readTrajectory(const QByteArray& bytes, Report& report);

/// Matches by id and then by name. What did not match goes into the report. Throws FileError, and then changes nothing.
void applyStateRecords(const StateRecords& records, const FormatOptions& options, Draft& draft, Report& report);

} // namespace topple
