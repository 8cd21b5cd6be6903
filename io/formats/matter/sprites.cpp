#include "io/formats/matter/sprites.h"

#include "io/formats/base/pictures.h"
#include "io/formats/foreign/export.h"
#include "io/formats/foreign/repair.h"
#include "model/core/text.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple::matter {
namespace {

/// Returns whether a browser would not take the texture from a file beside the game.
bool isRemoteTexture(const QString& texture) {
    static const QRegularExpression remote(R"(\A(data:|https?:|//))", QRegularExpression::CaseInsensitiveOption);
    return texture.contains(remote);
}

/// A texture is a URL, so "my%20ball.png" names "my ball.png". One with an escape that spells no text is taken as it
/// is.
std::string fileOfTexture(const std::string& texture) {
    static const QRegularExpression badEscape("%(?![2-9A-Fa-f][0-9A-Fa-f])");
    if (const QString url = toQt(texture); isRemoteTexture(url) || url.contains(badEscape))
        return texture;
    const std::string name = toStd(QByteArray::fromPercentEncoding(toQtBytes(texture)));
    return isUtf8(name) ? name : texture;
}

/// Escapes what a browser would misread. In the name of a missing picture, # and ? may still be parts of a URL.
std::string textureOf(const Image& image) {
    QString name = toQt(image.file);
    if (isRemoteTexture(name))
        return image.file;
    name.replace('%', "%25");
    return toStd(image.picture.isMissing() ? name : name.replace('#', "%23").replace('?', "%3F"));
}

} // namespace

// A sprite has its picture's pixels times its scale. Its offsets say where in it the body's position lies, from 0 to 1.
// Body.create adds to them where that position lies in the body's bounds.

void SpriteReader::read(const Node& node, BodyId body, Scene& scene, const std::string& place) {
    const Node render = node["render"];
    const Node sprite = render["sprite"];
    if (!sprite["texture"].json().isString())
        return;
    const Body& carrier = *scene.bodies.find(body);
    const Bounds bounds = boundsOf(carrier, Transform({}, carrier.start.angle));
    const bool isAdded = !node.json()["render"].exists(); // It stands among the options.
    const auto offsetOf = [&](std::string_view key, float natural) {
        return float(sprite[key].hasValue() && !isAdded ? sprite[key].number() : natural + sprite[key].number(0));
    };
    const auto shareOf = [](float part, float whole) { return whole > 0 ? part / whole : 0.5F; };

    Image image{.file = fileOfTexture(sprite["texture"].json().toString()),
                .body = body,
                .mode = ImageMode::Instead,
                .sizing = ImageSizing::Pixels};
    image.width = units_.metres(kAssumedPixels * std::abs(sprite["xScale"].number(1)));
    image.height = units_.metres(kAssumedPixels * std::abs(sprite["yScale"].number(1)));
    image.anchor = {offsetOf("xOffset", shareOf(-bounds.low.x, bounds.size().x)) - 0.5F,
                    0.5F - offsetOf("yOffset", shareOf(bounds.high.y, bounds.size().y))};
    image.center = {0 - image.anchor->x * image.width, 0 - image.anchor->y * image.height};
    image.opacity = float(render["opacity"].number(1));
    if (image.file.starts_with("data:")) {
        const auto [entry, isNew] = embedded_.try_emplace(toQt(std::exchange(image.file, {})));
        try {
            if (isNew)
                tally_.add(entry->second = pictureOf(QByteArray::fromBase64(entry->first.section(',', 1).toLatin1())));
        } catch (const FileError& error) {
            report_.add(place, fmt::format("the picture was not read ({})", error.problems.front().cause));
        }
        if (!tally_.fault().empty())
            throw FileError(place, tally_.fault());
        if (!entry->second.isMissing())
            image.show(entry->second);
    }
    addRepaired(scene, std::move(image), 0, place, report_);
}

SpriteWriter::SpriteWriter(const Scene& scene, const FormatOptions& options, Report& report)
    : units_{options.pixelsPerMetre}, namesFiles_(options.picturesBeside), report_(report) {
    for (const Image* image : imagesInDrawOrder(scene)) {
        if (image->picture.isMissing() && image->sizing != ImageSizing::Pixels)
            report.addMinor(describe(*image), "the image was left out, as a sprite's scale needs its picture");
        else if (image->body == kWorld || !sprites_.try_emplace(image->body, image).second)
            report.addMinor(describe(*image), "the image was left out, as Matter.js has only one sprite for each body");
    }
}

void SpriteWriter::write(JsonWriter& out, const Body& body, const Parts& parts, bool isHidden) {
    const auto sprite = sprites_.find(body.id);
    if (!body.color && sprite == sprites_.end() && !isHidden)
        return;
    out.key("render").beginObject();
    if (isHidden)
        out.field("visible", false);
    if (body.color)
        out.field("fillStyle", body.color->text());
    if (sprite != sprites_.end())
        writeSprite(out, *sprite->second, parts);
    out.end();
}

void SpriteWriter::writeSprite(JsonWriter& out, const Image& image, const Parts& parts) {
    constexpr qsizetype kMostEmbeddedBytes = qsizetype{32} << 20; // Each body has its own copy.
    const Picture& picture = image.picture;
    const bool embeds =
        !namesFiles_ && !picture.isMissing() && (embeddedBytes_ += std::ssize(picture.bytes())) < kMostEmbeddedBytes;
    const Vec2 pixels =
        picture.isMissing() ? Vec2{kAssumedPixels, kAssumedPixels} : Vec2{float(picture.width), float(picture.height)};
    if (image.opacity != 1)
        out.field("opacity", image.opacity);
    out.key("sprite").beginObject().field("texture", embeds ? toStd(dataUrlOf(picture)) : textureOf(image));
    out.field("xScale", float(units_.pixels(image.width) / pixels.x))
        .field("yScale", float(units_.pixels(image.height) / pixels.y));
    const Vec2 offset = rotated(image.center - parts.center, -parts.angle);
    const bool isPlain = parts.shapes.size() == 1 && parts.shapes[0].type != ShapeType::Polygon;
    if (!isPlain || length(offset) > 1e-6F)
        out.field("xOffset", 0.5F - offset.x / image.width).field("yOffset", 0.5F + offset.y / image.height);
    out.end();
    if (image.flipped || image.mode == ImageMode::Inside ||
        std::abs(std::remainder(image.angle - parts.angle, 2 * kPi)) > 1e-3F)
        report_.addMinor(describe(image), "Matter.js does not turn, flip or cut a sprite within its body");
    if (image.mode == ImageMode::Over)
        report_.addMinor(describe(image), "Matter.js draws a sprite in place of its body's shapes");
    if (image.crisp || !image.name.empty() || image.extras != Extras())
        report_.addMinor(describe(image), "a sprite has no name, custom properties or crisp pixels");
    if (parts.shapes.size() > 1)
        report_.addMinor(describe(image), "Matter's own renderer draws no sprite for a body of several parts");
}

} // namespace topple::matter
