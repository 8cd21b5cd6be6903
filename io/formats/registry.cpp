#include "io/formats/registry.h"

#include "io/formats/base/unread_kinds.h"
#include "io/formats/disk.h"
#include "io/formats/matter/matter_format.h"
#include "io/formats/physics_editor/physics_editor_reader.h"
#include "io/formats/planck/planck_format.h"
#include "io/formats/rube/rube_format.h"
#include "io/formats/slide_files.h"
#include "io/formats/state/ammo_format.h"
#include "io/formats/state/apply_state.h"
#include "io/formats/state/trajectory.h"
#include "io/formats/svg/svg_reader.h"
#include "io/formats/topple_format.h"
#include "model/workspace/qt_text.h"

#include <QObject>

namespace topple {
namespace {

/// Other programs' JSON that a foreign format might take for its own.
void refuseLookalikes(const Contents& contents) {
    if (contents.isJson() && !nativeFormat().recognises(contents))
        refuseUnreadKind(contents.json().root());
}

ReadResult readContents(const Contents& contents, const FormatOptions& options) {
    refuseLookalikes(contents);
    static const SvgReader svg;
    static const PhysicsEditorReader physicsEditor;
    std::vector<const Reader*> readers(allFormats().begin(), allFormats().end());
    readers.insert(readers.end(), {&svg, &physicsEditor});
    for (const Reader* format : readers) {
        if (!format->recognises(contents))
            continue;
        ReadResult result{.format = format};
        result.file = format->read(contents, options, result.report);
        return result;
    }
    contents.json(); // Says why, if it is none.
    throw FileError({},
                    "this is JSON, but not a scene from Topple, Matter.js, R.U.B.E. or PhysicsEditor; a Topple scene "
                    "begins with {\"format\": \"topple\", \"version\": 3");
}

} // namespace

std::span<const Format* const> allFormats() {
    static const ToppleFormat native;
    static const MatterFormat matter;
    static const MatterArrayFormat matterArray;
    static const RubeFormat rube;
    static const AmmoFormat ammo;
    static const PlanckFormat planck;
    static const std::vector<const Format*> formats{&native, &planck, &matter, &matterArray, &rube, &ammo};
    return formats;
}

const Format& nativeFormat() {
    return *allFormats().front();
}

const Format* findFormat(const QString& id) {
    const auto found = std::ranges::find(allFormats(), id, &Format::id);
    return found == allFormats().end() ? nullptr : *found;
}

const Format* formatNamedBy(const QString& path) {
    for (const Format* format : allFormats()) {
        if (path.endsWith('.' + format->id() + ".json", Qt::CaseInsensitive))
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
    Report lossless;
    return nativeFormat().write(file, {}, lossless);
}

} // namespace topple
