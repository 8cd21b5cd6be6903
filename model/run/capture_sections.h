#pragma once

#include "model/core/byte_stream.h"
#include "model/core/text.h"
#include "model/scene/state/moment.h"

#include <cstdint>
#include <functional>
#include <map>

namespace topple {

// A capture is a list of tagged, versioned sections, which is layout 2. Released files may also hold layout 1, which is
// Box2D's state alone. That is read, but never written.

/// Saved files hold these numbers. Systems take theirs from kFirstSystemTag on.
enum class SectionTag : std::uint8_t {
    Box2d = 1, ///< The engine's state in plain accuracy.
    Lost,
    Spawned,
    Solver,   ///< The engine's state in auto accuracy.
    Readings, ///< The accelerations. Only keyframes and scenes with scripts have them.
    Settings,
    Pushes,
    Interrupted, ///< The contacts that edits have interrupted.
    Prefabs,     ///< Which spawned bodies came with which copy of a prefab, and the spawned joints.
    Pointers,
    AngularReadings, ///< They come with the Readings.
    Liquids,
    Fragments, ///< What sets those of the spawned bodies apart that are fragments.
};
inline constexpr std::uint8_t kFirstSystemTag = 16;

struct CaptureSection {
    Bytes bytes;
    std::uint8_t version = 1;
};

using CaptureSections = std::map<SectionTag, CaptureSection>;

/// Gives a reader of a section, which is at its end if the capture lacks that section.
using SectionReaders = std::function<ByteReader(SectionTag)>;

/// These leave out whether the body is awake.
void putBodyMotion(ByteWriter& out, BodyId id, const Motion& motion);
BodyMotion takeBodyMotion(ByteReader& in);

/// Empty sections are left out.
Bytes joinSections(CaptureSections sections);
/// Throws DamagedBytes.
CaptureSections splitSections(const Bytes& capture);

/// Names the back end that wrote the capture, its version and the layout, as in "box2d-2.4.1/2" or "solver-1/2".
/// Box2D's version is that of the library in use. Throws DamagedBytes.
std::string captureVersion(const Bytes& capture);

} // namespace topple
