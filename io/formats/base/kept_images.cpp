#include "io/formats/base/kept_images.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace topple {
namespace {

/// Returns whether any name changed.
bool renameKeptImagesIn(Extras& extras, const std::function<QString(const QString&)>& rename) {
    const auto unknown = std::ranges::find(extras.unknown, "rube", &UnknownKey::key);
    if (unknown == extras.unknown.end())
        return false;
    QJsonObject kept = QJsonDocument::fromJson(QByteArray::fromStdString(unknown->json)).object();
    QJsonArray images = kept.value("image").toArray();
    for (QJsonValueRef entry : images) {
        if (QJsonObject image = entry.toObject(); image.contains("file")) {
            image["file"] = rename(image.value("file").toString());
            entry = image;
        }
    }
    if (images == kept.value("image").toArray())
        return false;
    kept["image"] = images;
    unknown->json = QJsonDocument(kept).toJson(QJsonDocument::Compact).toStdString();
    return true;
}

} // namespace

void renameKeptImages(Scene& scene, const std::function<QString(const QString&)>& rename) {
    renameKeptImagesIn(scene.world.extras, rename);
    for (const Body& body : Table<Body>(scene.bodies)) {
        if (body.extras.unknown.empty())
            continue;
        if (Body renamed = body; renameKeptImagesIn(renamed.extras, rename))
            scene.bodies.put(std::move(renamed));
    }
}

} // namespace topple
