#pragma once

#include <QByteArray>
#include <QString>

#include <cstdint>
#include <map>

namespace topple {

// Layout 1 of a capture is Box2D's state alone. Layout 2 is a list of tagged, versioned sections, and is written
// only for a run that has more to keep.

/// Saved files hold these numbers. Systems take theirs from kFirstSystemTag on.
enum class SectionTag : std::uint8_t {
    Box2d = 1, ///< The engine's state in plain accuracy.
    Lost,
    Spawned,
    Solver,   ///< The engine's state in auto accuracy.
    Readings, ///< Only in keyframes, and where scripts may look at them.
    Settings,
    Pushes,
};
inline constexpr std::uint8_t kFirstSystemTag = 16;

struct CaptureSection {
    QByteArray bytes;
    std::uint8_t version = 1;
};

using CaptureSections = std::map<SectionTag, CaptureSection>;

/// Empty sections are left out.
QByteArray joinSections(CaptureSections sections);
/// Throws DamagedBytes.
CaptureSections splitSections(const QByteArray& capture);

/// Names the engine and the layout of that capture.
QString captureVersion(const QByteArray& capture = {});

} // namespace topple
