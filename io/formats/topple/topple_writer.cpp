#include "io/formats/topple/moment_json.h"
#include "io/formats/topple/property_writer.h"
#include "io/formats/topple/recording_json.h"
#include "io/formats/topple/scene_file.h"
#include "io/formats/topple/typed_defaults.h"
#include "io/formats/topple/view_json.h"
#include "model/core/bytes.h"
#include "model/scene/scene.h"

#include <set>

// Each value of a design has a line of its own, and a key that may be left out is never the last of its object. So
// changing, setting or clearing one value changes one line.

namespace topple {
namespace {

using Layout = JsonWriter::Layout;

void writeCustom(JsonWriter& out, const Extras& extras) {
    if (extras.custom.empty() && std::ranges::count(extras.unknown, "custom", &UnknownKey::group) == 0)
        return;
    const auto write = [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, Color>)
            out.beginObject(Layout::Inline).field("color", content.text()).end();
        else if constexpr (std::is_same_v<T, Vec2>)
            out.beginObject(Layout::Inline).field("vec2", content).end();
        else if constexpr (std::is_same_v<T, double>)
            out.fraction(std::isfinite(content) ? content : 0);
        else
            out.value(content);
    };
    std::set<std::string> names;
    out.key("custom").beginObject();
    for (const CustomProperty& property : extras.custom) {
        std::string name = property.name;
        while (!names.insert(name).second) // Other formats allow one name twice.
            name += '_';
        out.key(name);
        std::visit(write, property.value);
    }
    for (const UnknownKey& unknown : extras.unknown) {
        if (unknown.group == "custom" && !names.contains(unknown.key))
            out.key(unknown.key).raw(unknown.json);
    }
    out.end();
}

/// Writes into an open object, and skips the property that its place implies. The extras go before its last property.
template <class Item>
void writeItem(JsonWriter& out, const Item& item, std::string_view implied = {}) {
    const auto properties = propertiesOf<Item>();
    const auto writeExtras = [&] {
        writeCustom(out, item.extras);
        for (const UnknownKey& unknown : item.extras.unknown) {
            // A key that the item's type had no use for gives way when the type changes to one that has.
            const auto* taken = findProperty(item, unknown.key);
            if (unknown.group.empty() && !(taken && taken->group.empty()))
                out.key(unknown.key).raw(unknown.json);
        }
    };
    constexpr bool kEndsOtherwise = requires { item.shapes; } || requires { item.mask; }; // With shapes, or a filter.
    for (const Property<Item>& property : properties) {
        if (!kEndsOtherwise && &property == &properties.back())
            writeExtras();
        // A property that version 3 has added stays out until it is used, so that older levels keep their lines.
        const bool isUnused = property.fileVersion >= 3 && property.get(item) == property.defaultValue();
        if (property.group.empty() && property.appliesTo(item) && property.key != implied && !isUnused)
            writeProperty(out, property, item);
    }
    if (kEndsOtherwise)
        writeExtras();
}

template <class Item>
void writeGroup(JsonWriter& out, std::string_view group, Layout layout, const Item& item) {
    out.key(group).beginObject(layout);
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.group == group)
            writeProperty(out, property, item);
    }
    writeUnknown(out, item.extras.unknown, group);
    out.end();
}

void writePathAndShapes(JsonWriter& out, const Body& body) {
    if (sleepsWithVelocity(body))
        out.field(kStartsAsleepKey, true);
    if (body.path != Path() || std::ranges::count(body.extras.unknown, "path", &UnknownKey::group) > 0)
        writeGroup(out, "path", Layout::Lines, body);
    out.key("shapes").beginArray();
    for (const Shape& shape : body.shapes) {
        writeItem(out.beginObject(), shape);
        writeGroup(out, "filter", Layout::Inline, shape);
        out.end();
    }
    out.end();
}

/// Opens the item's object.
JsonWriter& beginItem(JsonWriter& out, ItemRef item, const Scene& scene) {
    out.beginObject().field("id", item.id);
    const EditorMetadata& itemMetadata = scene.metadata.of(item);
    if (itemMetadata == EditorMetadata())
        return out;
    writeChangedProperties(out, itemMetadata);
    for (const auto& [group, isSet] :
         {std::pair{"prefab", itemMetadata.isLinked()}, {"arrows", itemMetadata.arrows != Arrows()}}) {
        if (isSet) {
            out.key(group).beginObject(Layout::Inline);
            writeChangedProperties(out, itemMetadata, group);
            out.end();
        }
    }
    return out;
}

/// Writes the images of a body, or the world's backdrops.
void writeImages(JsonWriter& out, const Scene& scene, const ImagesByBody& images, BodyId body) {
    const auto found = images.find(body);
    if (found == images.end())
        return;
    out.key("images").beginArray();
    for (const Image* image : found->second) {
        beginItem(out, image->id, scene);
        if (!image->picture.isMissing())
            out.field("picture", image->picture.key);
        writeItem(out, *image, "body");
        out.end();
    }
    out.end();
}

void writeEntry(JsonWriter& out, const Body& body, const Scene& scene, const ImagesByBody& images) {
    writeItem(out, body);
    writeImages(out, scene, images, body.id);
    writePathAndShapes(out, body);
}

template <class Item>
void writeEntry(JsonWriter& out, const Item& item, const Scene&, const ImagesByBody&) {
    writeItem(out, item);
}

/// The scene's own list of images holds only the backdrops.
void writeList(JsonWriter& out, const Table<Image>&, const Scene& scene, const ImagesByBody& images) {
    writeImages(out, scene, images, kWorld);
}

template <class Item>
void writeList(JsonWriter& out, const Table<Item>& items, const Scene& scene, const ImagesByBody& images) {
    if (items.empty() && Traits<Item>::info.fileVersion > 1) // Every file lists its bodies and joints.
        return;
    out.key(Traits<Item>::info.many).beginArray();
    for (const Item& item : items) {
        writeEntry(beginItem(out, item.id, scene), item, scene, images);
        out.end();
    }
    out.end();
}

void writePictures(JsonWriter& out, const Scene& scene) {
    const std::vector<Picture> pictures = picturesOf(scene);
    if (pictures.empty())
        return;
    out.key("pictures").beginObject();
    for (const Picture& picture : pictures)
        out.field(picture.key, toBase64(picture.bytes()));
    out.end();
}

/// A file that would not open again must not take the place of one that does.
void requireWithinLimits(std::string_view text, const SceneFile& file) {
    if (const std::string limit = limitPassedBy(text); !limit.empty()) {
        throw FileError({}, fmt::format("the file would pass the limit of {}, and could not be opened again", limit) +
                                (file.snapshots.empty() ? std::string() : "; delete some snapshots"));
    }
}

} // namespace

Bytes writeToppleScene(const SceneFile& file) {
    const Scene& scene = file.design;
    JsonWriter out;
    out.beginObject().field("format", "topple").field("version", kNewestFileVersion);
    writeView(out, scene);
    out.key("world").beginObject();
    writeItem(out, scene.world);
    out.end().key("layers").beginArray(Layout::Inline);
    for (const std::string& layer : scene.layers)
        out.value(layer);
    out.end();
    writeUnknown(out, scene.unknown, {});
    const ImagesByBody images = imagesByBody(scene);
    Kinds::forEach([&]<class Item>() { writeList(out, ofKind<Item>(scene), scene, images); });

    if (!file.snapshots.empty()) {
        out.key("snapshots").beginArray();
        for (const Snapshot& snapshot : file.snapshots) {
            writeMoment(out.beginObject().field("name", snapshot.name), *snapshot.moment);
            if (std::int64_t(out.end().text().size()) > kMaxFileSize)
                requireWithinLimits(out.text(), file);
        }
        out.end();
    }
    if (file.moment && file.moment->step > 0) {
        writeMoment(out.key("moment").beginObject(), *file.moment);
        writeUnknown(out, scene.unknown, "moment");
        out.end();
    }
    if (file.recording)
        writeRecording(out.key("recording"), *file.recording);
    writePictures(out, scene);
    Bytes bytes = out.end().bytes();
    requireWithinLimits(bytes, file);
    return bytes;
}

} // namespace topple
