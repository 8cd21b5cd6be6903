#include "io/formats/registry.h"

#include "io/formats/base/pictures.h"
#include "io/formats/base/unread_kinds.h"
#include "io/formats/disk.h"
#include "io/formats/file_access.h"
#include "io/formats/private_paths.h"
#include "io/formats/state/state_records.h"
#include "io/formats/topple/scene_file.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// Refuses other programs' JSON that a foreign format might take for its own.
void refuseLookalikes(const Contents& contents) {
    if (contents.isJson() && !nativeFormat().recognises(contents))
        refuseUnreadKind(contents.json().root());
}

ReadResult readContents(const Contents& contents, const FormatOptions& options) {
    refuseLookalikes(contents);
    std::vector<const Format*> readers(allFormats().begin(), allFormats().end());
    readers.insert(readers.end(), {&svgFormat(), &physicsEditorFormat(), &trajectoryFormat()});
    for (const Format* format : readers) {
        if (!format->recognises(contents))
            continue;
        ReadResult result{.format = format};
        if (contents.isJson())
            result.report.addBadBytesOf(contents.json());
        result.file = format->read(contents, options, result.report);
        return result;
    }
    contents.json(); // This throws the reason if the bytes are not JSON.
    throw FileError({},
                    "this is JSON, but not a scene from Topple, Matter.js, R.U.B.E. or PhysicsEditor; a Topple scene "
                    "begins with {\"format\": \"topple\", \"version\": 3");
}

} // namespace

std::span<const Format* const> allFormats() {
    static const std::array formats{&nativeFormat(),      &planckFormat(), &matterFormat(),
                                    &matterArrayFormat(), &rubeFormat(),   &ammoFormat()};
    return formats;
}

const Format& nativeFormat() {
    static const Format format{
        .id = "topple",
        .title = "Topple",
        .recognises = [](const Contents& contents) { return isToppleScene(contents.root()); },
        .read =
            [](const Contents& contents, const FormatOptions&, Report& report) {
                const auto decode = [](std::string_view, const Bytes& bytes) { return pictureOf(toQtBytes(bytes)); };
                return readToppleScene(contents.root(), decode, report);
            },
        .write = [](const SceneFile& file, const FormatOptions&, Report&) { return writeScene(file); }};
    return format;
}

const Format* findFormat(const QString& id) {
    const auto found = std::ranges::find(allFormats(), id, &Format::id);
    return found == allFormats().end() ? nullptr : *found;
}

const Format* formatNamedBy(const QString& path) {
    for (const Format* format : allFormats()) {
        if (path.endsWith('.' + format->id + ".json", Qt::CaseInsensitive))
            return format;
    }
    return nullptr;
}

ReadResult readScene(const QByteArray& bytes, const FormatOptions& options) {
    return readContents(Contents(bytes), options);
}

void applyState(const QByteArray& bytes, const FormatOptions& options, Draft& draft, Report& report) {
    const Contents contents(bytes);
    refuseLookalikes(contents);
    std::optional<StateRecords> records =
        isTrajectory(bytes) ? readTrajectory(bytes, report) : readState(contents, options, report);
    if (!records) {
        const ReadResult scene = readContents(contents, options);
        records = stateOfScene(scene.file, *scene.format, options, report);
    }
    applyStateRecords(*records, options, draft, report);
}

ReadResult readSceneFile(const QString& path, const FormatOptions& options, const FileAccess& access) {
    return readSceneFile(path, options, access, folderOfScene(path));
}

ReadResult readSceneFile(const QString& path, const FormatOptions& options, const FileAccess& access,
                         const QString& folder) {
    ReadResult result = withFileContents(path, [&](const QByteArray& bytes) { return readScene(bytes, options); });
    result.pendingPictures = linkPictures(result.file.design, folder, access, result.report);
    for (Slide& slide : result.file.design.view.slides)
        slide.file = toStd(slidePathFrom(folder, toQt(slide.file)));
    return result;
}

QByteArray writeScene(const SceneFile& file) {
    return toQtBytes(writeToppleScene(file));
}

} // namespace topple
