#pragma once

#include "io/formats/json/json.h"
#include "io/formats/json/json_writer.h"
#include "model/scene/state/frame_log.h"

namespace topple {

/// Writes one object. docs/scene-file.md has the layout.
void writeRecording(JsonWriter& out, const FrameLog& log);

/// Throws FileError, also for a recording that would take more than kMaxRecordingBytes.
std::shared_ptr<const FrameLog> readRecording(const Json& json);

} // namespace topple
