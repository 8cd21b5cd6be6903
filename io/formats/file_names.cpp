#include "io/formats/file_names.h"

#include "io/tr.h"

#include <QFileInfo>

namespace topple {

NameFit fitOfName(const QString& path, const QString& ending) {
    static const QStringList neutral = QString("txt tmp temp bak out log dat new old part topple").split(' ');
    static const QStringList formats =
        QString("json jsonl csv tsv xls xlsx ods xml html htm yaml yml toml md pdf zip gz tar 7z "
                "png jpg jpeg gif webp avif bmp ico tif tiff ppm pgm pbm xbm xpm svg eps psd mp4 m4v webm mov avi mkv "
                "js mjs ts lua py c cpp h cs java gd tscn tres scn tmx tmj ldtk unity prefab phz phn step rube "
                "gltf glb obj fbx dxf blend")
            .split(' ');
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix.isEmpty() || suffix == ending || neutral.contains(suffix))
        return NameFit::Fits;
    return formats.contains(suffix) ? NameFit::Misleads : NameFit::Unknown;
}

QString adviceOnName(const QString& path, const QString& ending) {
    return tr("this is written as %1, so its name should end in .%2 and not in .%3")
        .arg(ending.toUpper(), ending, QFileInfo(path).suffix());
}

} // namespace topple
