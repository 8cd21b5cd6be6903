#include "io/formats/base/kept_images.h"

#include "model/core/json_value.h"

namespace topple {
namespace {

/// Returns whether any name changed.
bool renameKeptImagesIn(Extras& extras, const std::function<std::string(const std::string&)>& rename) {
    const auto unknown = std::ranges::find(extras.unknown, "rube", &UnknownKey::key);
    if (unknown == extras.unknown.end())
        return false;
    JsonObject kept = JsonValue::parse(unknown->json).members();
    JsonArray images = kept["image"].elements();
    for (JsonValue& entry : images) {
        if (JsonObject image = entry.members(); image.contains("file")) {
            image["file"] = rename(entry["file"].text());
            entry = std::move(image);
        }
    }
    if (images == kept["image"].elements())
        return false;
    kept["image"] = std::move(images);
    unknown->json = JsonValue(std::move(kept)).compactText();
    return true;
}

} // namespace

void renameKeptImages(Scene& scene, const std::function<std::string(const std::string&)>& rename) {
    renameKeptImagesIn(scene.world.extras, rename);
    for (const Body& body : Table<Body>(scene.bodies)) {
        if (body.extras.unknown.empty())
            continue;
        if (Body renamed = body; renameKeptImagesIn(renamed.extras, rename))
            scene.bodies.put(std::move(renamed));
    }
}

} // namespace topple
