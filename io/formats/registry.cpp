#include "io/formats/registry.h"

#include "io/formats/disk.h"
#include "io/formats/matter/matter_format.h"
#include "io/formats/rube/rube_format.h"
#include "io/formats/state/ammo_format.h"
#include "io/formats/topple/topple_format.h"
#include "io/formats/unread_kinds.h"

#include <QObject>

namespace topple {

std::span<const Format* const> allFormats() {
    static const ToppleFormat native;
    static const MatterFormat matter;
    static const MatterArrayFormat matterArray;
    static const RubeFormat rube;
    static const AmmoFormat ammo;
    static const std::vector<const Format*> formats{&native, &matter, &matterArray, &rube, &ammo};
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
    std::optional<JsonDocument> document;
    try {
        document.emplace(bytes);
    } catch (const FileError&) {
        refuseUnreadKind(bytes);
        throw;
    }
    const Json root = document->root();
    if (!nativeFormat().recognises(root))
        refuseUnreadKind(root);
    for (const Format* format : allFormats()) {
        if (!format->recognises(root))
            continue;
        ReadResult result{.format = format};
        result.report.addBadBytesOf(*document);
        result.file = format->read(root, options, result.report);
        return result;
    }
    throw FileError({}, QObject::tr("this is JSON, but not a scene from Topple, Matter.js or R.U.B.E.; a Topple scene "
                                    "begins with {\"format\": \"topple\", \"version\": 1"));
}

ReadResult readSceneFile(const QString& path, const FormatOptions& options) {
    return withFileContents(path, [&](const QByteArray& bytes) { return readScene(bytes, options); });
}

QByteArray writeScene(const SceneFile& file) {
    Report lossless;
    return nativeFormat().write(file, {}, lossless);
}

} // namespace topple
