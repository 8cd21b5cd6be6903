#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// One HTML file that runs the scene. It is only written, and so is not among allFormats().
const Format& livePageFormat();

/// Throws FileError, which says what is missing, in a program that cannot write live pages.
void requireLivePages();

/// The pages of a site share this script, which lies beside them.
inline constexpr const char* kSharedRuntimeName = "topple-runtime.js";
QByteArray sharedRuntimeScript();
/// Returns a live page that takes the runtime from that script.
QByteArray livePageOfSite(const SceneFile& file, Report& report);

} // namespace topple
