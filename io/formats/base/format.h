#pragma once

#include "io/formats/base/contents.h"
#include "io/formats/base/report.h"
#include "io/tr.h"
#include "model/scene/state/moment.h"
#include "model/scene/view.h"

#include <QString>

namespace topple {

/// The point of a body that a position stands for.
enum class Place : std::uint8_t {
    Origin,
    Centre, ///< The centre of the body's shapes, with the angle that Matter.js gives it.
};

inline std::optional<Place> placeNamed(const QString& name) {
    if (name == "centre" || name == "center")
        return Place::Centre;
    return name == "origin" ? std::optional(Place::Origin) : std::nullopt;
}

struct FormatOptions {
    double pixelsPerMetre = kDefaultPixelsPerMetre;
    std::optional<Place> place;  ///< What a state's positions in Matter.js units stand for. The default is the centre.
    bool picturesBeside = false; ///< What is written will have the pictures that it names beside it.
    const Scene* openScene = nullptr; ///< A trajectory takes its shapes from this scene, if it fits.
};

/// A kind of file. Its functions tell the report of whatever they approximate or drop, and throw FileError.
struct Format {
    QString id;    ///< The name that `topple convert --to` takes.
    QString title; ///< The name in menus and messages.
    bool usesPixels = false;
    bool linksPictures = false; ///< Whether its files name pictures that must lie beside them.
    bool (*recognises)(const Contents& contents) = nullptr;
    /// Returns a valid design.
    SceneFile (*read)(const Contents& contents, const FormatOptions& options, Report& report) = nullptr;
    /// This is null for a format that is only read. A format without moments writes the scene as it is at the file's.
    QByteArray (*write)(const SceneFile& file, const FormatOptions& options, Report& report) = nullptr;
};

// Each of these formats is defined in its own folder, and listed in registry.cpp.

const Format& ammoFormat();
const Format& matterFormat();
const Format& matterArrayFormat();
const Format& physicsEditorFormat();
const Format& planckFormat();
const Format& rubeFormat();
const Format& svgFormat();
const Format& trajectoryFormat();

} // namespace topple
