#pragma once

#include "io/formats/base/format.h"
#include "io/formats/picture_files.h"
#include "model/edit/draft.h"

#include <span>

namespace topple {

/// Returns the formats that can be written. Topple's own comes first.
std::span<const Format* const> allFormats();
const Format& nativeFormat();
/// Returns null if no format has that id.
const Format* findFormat(const QString& id);
/// Returns the format that a name such as "level.rube.json" gives, or null.
const Format* formatNamedBy(const QString& path);

struct ReadResult {
    SceneFile file;
    const Format* format = nullptr;
    Report report;
    std::vector<PendingPicture> pendingPictures;
};

/// Recognises the format by content. Throws FileError.
ReadResult readScene(const QByteArray& bytes, const FormatOptions& options = {});
/// Also reads the pictures that the scene names and is allowed, and puts the file's name into the error.
ReadResult readSceneFile(const QString& path, const FormatOptions& options = {}, const FileAccess& access = {});
/// Reads a copy of a scene whose names count from another folder.
ReadResult readSceneFile(const QString& path, const FormatOptions& options, const FileAccess& access,
                         const QString& folder);

/// Gives the draft's bodies the motion that an ammo.js state, a moment, rows of the stream, a trajectory or another
/// scene has for them, matching by id and then by name. What did not match goes into the report. Throws FileError.
void applyState(const QByteArray& bytes, const FormatOptions& options, Draft& draft, Report& report);

/// Writes Topple's own format.
QByteArray writeScene(const SceneFile& file);

} // namespace topple
