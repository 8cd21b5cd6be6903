#pragma once

#include "io/formats/json/json.h"

#include <QString>

// Files that people try and Topple does not read. Each is refused by its name, where a reader would trip over it.

namespace topple {

/// Throws FileError if bytes that are not JSON are of a known kind.
void refuseUnreadKind(const QByteArray& bytes);
/// Throws FileError if the JSON is of a known kind.
void refuseUnreadKind(const Json& root);

inline constexpr std::string_view kAdviceOnPhysicsEditor =
    "In PhysicsEditor, choose the exporter \"Phaser (Matter.js)\"";

} // namespace topple
