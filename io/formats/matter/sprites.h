#pragma once

#include "io/formats/base/format.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/matter/matter_node.h"
#include "io/formats/matter/matter_parts.h"

#include <map>

namespace topple::matter {

/// Turns the sprites of one file into images.
class SpriteReader {
public:
    SpriteReader(Units units, Report& report) : units_(units), report_(report) {}

    /// The body must have been read from the node, and be in the scene.
    void read(const Node& node, BodyId body, Scene& scene, const std::string& place);

private:
    Units units_;
    Report& report_;
    std::map<QString, Picture> embedded_; ///< By their data URL.
    PictureTally tally_;
};

/// Gives each body its hindmost image as its sprite, and notes what cannot be one.
class SpriteWriter {
public:
    SpriteWriter(const Scene& scene, const FormatOptions& options, Report& report);

    /// Writes `render` into the body's open object.
    void write(JsonWriter& out, const Body& body, const Parts& parts, bool isHidden);

private:
    void writeSprite(JsonWriter& out, const Image& image, const Parts& parts);

    Units units_;
    bool namesFiles_;
    Report& report_;
    std::map<BodyId, const Image*> sprites_;
    qsizetype embeddedBytes_ = 0;
};

} // namespace topple::matter
