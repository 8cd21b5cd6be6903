#include "io/formats/topple/topple_format.h"

#include "io/formats/topple/engine_block.h"
#include "io/formats/topple/moment_parts.h"
#include "io/formats/topple/typed_defaults.h"
#include "io/formats/topple/versions.h"
#include "model/scene/scene.h"

#include <QObject>

#include <set>

// Each value of a design has a line of its own, and a key that may be left out is never the last of its object. So
// changing, setting or clearing one value changes one line.

namespace topple {
namespace {

using Layout = JsonWriter::Layout;

void writeValue(JsonWriter& out, const PropertyInfo& property, const Value& value) {
    const auto write = [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, std::monostate>) {
            out.null();
        } else if constexpr (std::is_same_v<T, Color>) {
            out.value(content.text());
        } else if constexpr (std::is_same_v<T, Points>) {
            out.beginArray();
            for (const Vec2 point : content)
                out.value(point);
            out.end();
        } else {
            out.value(content);
        }
    };
    if (property.kind == ValueKind::Choice)
        out.value(property.choices[std::get<std::int64_t>(value)]);
    else
        std::visit(write, value);
}

void writeUnknown(JsonWriter& out, const std::vector<UnknownKey>& keys, std::string_view group) {
    for (const UnknownKey& unknown : keys) {
        if (unknown.group == group)
            out.key(unknown.key).raw(unknown.json);
    }
}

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
        std::string name = property.name.toStdString();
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

template <class Item>
void writeProperty(JsonWriter& out, const Property<Item>& property, const Item& item) {
    const Value value = property.get(item);
    const auto* text = std::get_if<QString>(&value);
    const bool unset =
        text ? text->isEmpty() : value == Value(Points()) || (value.index() == 0 && !property.emptyIsWorld);
    if (!unset)
        writeValue(out.key(property.keyInFile()), property, value);
}

/// What was kept from an older file may stand under a key that has since gained a meaning.
class KeptKeys {
public:
    explicit KeptKeys(Report& report) : report_(report) {}

    /// For one of the keys of an object of that kind, or of the whole file. It is taken if a property has it.
    void write(JsonWriter& out, const UnknownKey& unknown, const std::vector<UnknownKey>& all,
               std::optional<ItemKind> kind, bool taken = false) const {
        std::string key = unknown.key;
        if (taken || isKeyOfVersion2(kind, key) || (!kind && isListKey(key, kNewestFileVersion))) {
            do
                key += '_';
            while (std::ranges::count(all, key, &UnknownKey::key) > 0);
            report_.add(QString::fromStdString(unknown.key),
                        QObject::tr("now has a meaning, so what it held is kept with _ added to its name"));
        }
        out.key(key).raw(unknown.json);
    }

private:
    Report& report_;
};

/// Into an open object, but for one property that its place implies. The extras go before its last property.
template <class Item>
void writeItem(JsonWriter& out, const Item& item, const KeptKeys& kept, std::string_view implied = {}) {
    const auto properties = propertiesOf<Item>();
    const auto writeExtras = [&] {
        writeCustom(out, item.extras);
        for (const UnknownKey& unknown : item.extras.unknown) {
            const auto* taken = findProperty(item, unknown.key);
            if (unknown.group.empty() && !(taken && taken->group.empty() && taken->fileVersion == 1))
                kept.write(
                    out, unknown, item.extras.unknown, kKindOf<Item>,
                    (taken && taken->group.empty()) ||
                        (std::is_same_v<Item, Body> && (unknown.key == "path" || unknown.key == kStartsAsleepKey)));
        }
    };
    constexpr bool kEndsOtherwise = std::is_same_v<Item, Body> || std::is_same_v<Item, Shape>;
    for (const Property<Item>& property : properties) {
        if (!kEndsOtherwise && &property == &properties.back())
            writeExtras();
        if (property.group.empty() && property.appliesTo(item) && property.key != implied)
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

void writePathAndShapes(JsonWriter& out, const Body& body, const KeptKeys& kept) {
    if (sleepsWithVelocity(body))
        out.field(kStartsAsleepKey, true);
    if (body.path != Path() || std::ranges::count(body.extras.unknown, "path", &UnknownKey::group) > 0)
        writeGroup(out, "path", Layout::Lines, body);
    out.key("shapes").beginArray();
    for (const Shape& shape : body.shapes) {
        writeItem(out.beginObject(), shape, kept);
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
    const auto writeThoseSet = [&](std::string_view group) {
        for (const Property<EditorMetadata>& property : propertiesOf<EditorMetadata>()) {
            if (property.group == group && property.get(itemMetadata) != property.defaultValue())
                writeProperty(out, property, itemMetadata);
        }
    };
    writeThoseSet({});
    for (const auto& [group, isSet] :
         {std::pair{"prefab", itemMetadata.isLinked()}, {"arrows", itemMetadata.arrows != Arrows()}}) {
        if (isSet) {
            out.key(group).beginObject(Layout::Inline);
            writeThoseSet(group);
            out.end();
        }
    }
    return out;
}

/// Those of a body, or of the world.
void writeImages(JsonWriter& out, const Scene& scene, const ImagesByBody& images, BodyId body, const KeptKeys& kept) {
    const auto found = images.find(body);
    if (found == images.end())
        return;
    out.key("images").beginArray();
    for (const Image* image : found->second) {
        beginItem(out, image->id, scene);
        if (!image->picture.isMissing())
            out.field("picture", image->picture.key);
        writeItem(out, *image, kept, "body");
        out.end();
    }
    out.end();
}

template <class Item>
void writeItems(JsonWriter& out, const Scene& scene, const ImagesByBody& images, const KeptKeys& kept) {
    if (ofKind<Item>(scene).empty() && Traits<Item>::info.fileVersion > 1)
        return;
    out.key(Traits<Item>::info.many).beginArray();
    for (const Item& item : ofKind<Item>(scene)) {
        writeItem(beginItem(out, item.id, scene), item, kept);
        if constexpr (std::is_same_v<Item, Body>) {
            writeImages(out, scene, images, item.id, kept);
            writePathAndShapes(out, item, kept);
        }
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
        out.field(picture.key.toStdString(), picture.bytes.toBase64().constData());
    out.end();
}

/// Into an open object.
void writeProbe(JsonWriter& out, const Probe& probe) {
    if (probe.item.kind != ItemKind::World)
        out.field(infoOf(probe.item.kind).one, probe.item.id);
    out.field("quantity", probe.key);
}

void writeSlides(JsonWriter& out, const std::vector<Slide>& slides) {
    out.key("slides").beginArray();
    for (const Slide& slide : slides) {
        out.beginObject(Layout::Inline);
        if (!slide.file.isEmpty())
            out.field("file", slide.file);
        if (!slide.snapshot.isEmpty())
            out.field("snapshot", slide.snapshot);
        out.field("paused", slide.paused).end();
    }
    out.end();
}

void writeView(JsonWriter& out, const Scene& scene, const KeptKeys& kept) {
    const View& view = scene.view;
    if (view == View{} && std::ranges::count(scene.unknown, "view", &UnknownKey::group) == 0)
        return;
    out.key("view").beginObject();
    if (!view.title.isEmpty())
        out.field("title", view.title);
    if (!view.description.isEmpty())
        out.field("description", view.description);
    if (view.area)
        out.key("area").beginArray(Layout::Inline).value(view.area->low).value(view.area->high).end();
    if (view.follow)
        out.field("follow", number(*view.follow));
    for (const auto& [key, scale] : kViewScales) {
        if (view.*scale)
            out.field(key, *(view.*scale));
    }
    if (view.showsTension)
        out.field("showsTension", true);
    if (!view.slides.empty())
        writeSlides(out, view.slides);
    for (const UnknownKey& unknown : scene.unknown) {
        if (unknown.group == "view")
            kept.write(out, unknown, scene.unknown, ItemKind::World,
                       std::ranges::count(viewKeysOfVersion2(), unknown.key) > 0);
    }
    out.key("plots").beginArray();
    for (const Plot& plot : view.plots) {
        writeProbe(out.beginObject(Layout::Inline), plot);
        if (plot.against) {
            writeProbe(out.key("against").beginObject(Layout::Inline), *plot.against);
            out.end();
        }
        out.end();
    }
    out.end().end();
}

/// Into an open object.
void writeMoment(JsonWriter& out, const Moment& moment) {
    if (moment.step > kMaxStep)
        throw FileError({}, QObject::tr("step %1 is past the last that a file can hold, %2; use Set as Start and "
                                        "Reset, or save the design only")
                                .arg(moment.step)
                                .arg(kMaxStep));
    out.field("step", moment.step).key("bodies").beginArray();
    for (const auto& [id, motion] : moment.bodies) {
        out.beginObject(Layout::Inline).field("id", number(id));
        for (const Property<Motion>& property : propertiesOf<Motion>())
            writeProperty(out, property, motion);
        out.end();
    }
    out.end();
    if (!moment.brokenJoints.empty()) {
        out.key("brokenJoints").beginArray(Layout::Inline);
        for (const JointId id : moment.brokenJoints)
            out.value(number(id));
        out.end();
    }
    writeVersion2Parts(out, moment);
    if (moment.engine)
        writeEngineBlock(out.key("engine"), *moment.engine);
}

/// A file that would not open again must not take the place of one that does.
void requireWithinLimits(QByteArrayView text, const SceneFile& file) {
    if (const QString limit = limitPassedBy(text); !limit.isEmpty()) {
        throw FileError({},
                        QObject::tr("the file would pass the limit of %1, and could not be opened again").arg(limit) +
                            (file.snapshots.empty() ? QString() : QObject::tr("; delete some snapshots")));
    }
}

} // namespace

QByteArray ToppleFormat::write(const SceneFile& file, const FormatOptions&, Report& report) const {
    const KeptKeys kept(report);
    const Scene& scene = file.design;
    JsonWriter out;
    out.beginObject().field("format", "topple").field("version", kNewestFileVersion);
    writeView(out, scene, kept);
    out.key("world").beginObject();
    writeItem(out, scene.world, kept);
    out.end().key("layers").beginArray(Layout::Inline);
    for (const QString& layer : scene.layers)
        out.value(layer);
    out.end();
    for (const UnknownKey& unknown : scene.unknown) {
        if (unknown.group.empty())
            kept.write(out, unknown, scene.unknown, std::nullopt);
    }
    const ImagesByBody images = imagesByBody(scene);
    Kinds::forEach([&]<class Item>() {
        if constexpr (std::is_same_v<Item, Image>)
            writeImages(out, scene, images, kWorld, kept);
        else
            writeItems<Item>(out, scene, images, kept);
    });

    if (!file.snapshots.empty()) {
        out.key("snapshots").beginArray();
        for (const Snapshot& snapshot : file.snapshots) {
            writeMoment(out.beginObject().field("name", snapshot.name), *snapshot.moment);
            if (qint64(out.end().text().size()) > kMaxFileSize)
                requireWithinLimits(out.text(), file);
        }
        out.end();
    }
    if (file.moment && file.moment->step > 0) {
        writeMoment(out.key("moment").beginObject(), *file.moment);
        for (const UnknownKey& unknown : scene.unknown) {
            if (unknown.group == "moment")
                kept.write(out, unknown, scene.unknown, std::nullopt,
                           unknown.key == "removed" || unknown.key == "born");
        }
        out.end();
    }
    writePictures(out, scene);
    QByteArray bytes = out.end().bytes();
    requireWithinLimits(bytes, file);
    return bytes;
}

} // namespace topple
