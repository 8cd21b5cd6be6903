#pragma once

#include "io/formats/base/contents.h"
#include "io/formats/base/pixel_scale.h"
#include "io/formats/base/report.h"
#include "model/scene/state/moment.h"

#include <QString>

namespace topple {

/// The point of a body that a position stands for.
enum class Place : std::uint8_t {
    Origin,
    Centre, ///< Of its shapes, with the angle that Matter.js gives it.
};

/// From "origin", or "centre" in either spelling.
std::optional<Place> placeNamed(const QString& name);

struct FormatOptions {
    double pixelsPerMetre = kDefaultPixelsPerMetre;
    std::optional<Place> place;  ///< Of a state's positions in Matter.js units. Empty is the centre.
    bool picturesBeside = false; ///< What is written will have the pictures that it names beside it.
};

/// A kind of file that can be opened: bytes in, a scene and a report out. It keeps no state.
class Reader {
public:
    virtual ~Reader() = default;

    /// For menus and messages.
    virtual QString title() const = 0;
    virtual bool usesPixels() const { return false; }

    virtual bool recognises(const Contents& contents) const = 0;
    /// Throws FileError. The design that it returns is valid.
    virtual SceneFile read(const Contents& contents, const FormatOptions& options, Report& report) const = 0;
};

/// One that can be written too.
class Format : public Reader {
public:
    /// As `topple convert --to` takes it.
    virtual QString id() const = 0;
    /// Whether its files name pictures that must lie beside them.
    virtual bool linksPictures() const { return false; }

    /// A format without moments writes the scene as it is at the file's moment. Throws FileError.
    virtual QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const = 0;
};

class JsonFormat : public Format {
public:
    bool recognises(const Contents& contents) const final;
    SceneFile read(const Contents& contents, const FormatOptions& options, Report& report) const final;

protected:
    virtual bool recognisesJson(const Json& root) const = 0;
    virtual SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const = 0;
};

} // namespace topple
