#include "io/formats/foreign/export.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/rube/rube_format.h"
#include "io/formats/rube/rube_keys.h"
#include "io/formats/rube/rube_values.h"
#include "model/edit/arrange/organising.h"

namespace topple::rube {

// An image's `scale` is its height, and its width is that times `aspectScale` times the picture's own proportion. Only
// the corners, which not every export has, give the width without the picture.

void readImages(const Json& list, std::span<const BodyId> bodies, Scene& scene, Report& report) {
    // Topple writes them from the back, with their ids.
    std::vector<std::pair<std::size_t, Json>> objects;
    for (const Json& object : list.optionalList())
        objects.emplace_back(objects.size(), object);
    std::ranges::stable_sort(objects, {}, [](const auto& entry) {
        return entry.second["id"].isInteger() ? entry.second["id"].toInteger() : 0;
    });
    for (const auto& entry : objects) {
        const Json& object = entry.second;
        const std::string place = placeOf("image", entry.first);
        Image image;
        BadNumbers bad;
        readKeys(object.expectObject(), image, bad, place, report);
        if (const auto body = std::size_t(object["body"].toInteger(-1)); body < bodies.size())
            image.body = bodies[body];
        const auto numberOr = [&](std::string_view key, float usual) {
            return object[key].exists() && !findBadNumbers(object[key], std::string(key), bad) ? readFloat(object[key])
                                                                                               : usual;
        };
        if (const Points corners = object["corners"].hasValue() ? readPoints(object["corners"]) : Points();
            corners.size() == 4 && !findBadNumbers(object["corners"], "corners", bad)) {
            image.width = distance(corners[0], corners[1]);
            image.height = distance(corners[1], corners[2]);
        } else {
            image.height = numberOr("scale", 1);
            image.width = image.height * numberOr("aspectScale", 1);
            image.sizing = ImageSizing::Square;
        }
        image.crisp = object["filter"].toInteger(1) == 0;
        if (std::ranges::any_of(object["colorTint"].optionalList().elements(),
                                [](const Json& part) { return part.toDouble() != 255; }))
            report.addMinor(place, "the tint is kept for export to R.U.B.E., but not drawn");
        const float order = numberOr("renderOrder", 0);
        bad.markOn(image.extras, place, report);
        addRepaired(scene, std::move(image), order, place, report);
    }
}

void writeImages(JsonWriter& out, const Scene& scene, const std::map<BodyId, std::size_t>& indices, Report& report) {
    for (const Image* image : imagesInDrawOrder(scene)) {
        const Picture& picture = image->picture;
        writeKeys(out.beginObject().field("id", number(image->id)), *image, describe(*image), report);
        out.field("body", image->body == kWorld ? -1 : std::int64_t(indices.at(image->body)));
        out.field("renderOrder", std::get<0>(depthOf(scene, image->id))).field("filter", image->crisp ? 0 : 1);
        const float proportion = image->width / image->height;
        out.field("scale", image->height);
        if (!picture.isMissing())
            out.field("aspectScale", proportion * float(picture.height) / float(picture.width));
        else if (image->sizing == ImageSizing::Square)
            out.field("aspectScale", proportion);
        if (image->sizing == ImageSizing::Pixels)
            report.add(describe(*image), "the image's size is a guess, as its picture is missing");
        if (image->mode == ImageMode::Inside)
            report.addMinor(describe(*image), "R.U.B.E. does not cut an image to its body's shapes");
        if (image->mode == ImageMode::Instead)
            report.addMinor(describe(*image), "R.U.B.E. does not hide a body's shapes behind its image");
        if (image->sizing != ImageSizing::Square) {
            const Points corners = image->corners();
            writePoints(out, "corners", corners);
            out.key("glDrawElements")
                .raw("[0, 1, 2, 2, 3, 0]")
                .key("glTexCoordPointer")
                .raw("[0, 0, 1, 0, 1, 1, 0, 1]");
            out.key("glVertexPointer").beginArray(JsonWriter::Layout::Inline);
            for (const Vec2 corner : corners)
                out.value(corner.x).value(corner.y);
            out.end();
        }
        out.end();
    }
}

} // namespace topple::rube
