#include "io/formats/topple/scene_file.h"

#include "io/formats/topple/image_reader.h"
#include "io/formats/topple/item_reader.h"
#include "io/formats/topple/moment_json.h"
#include "io/formats/topple/recording_json.h"
#include "io/formats/topple/typed_defaults.h"
#include "io/formats/topple/view_json.h"
#include "model/core/text.h"
#include "model/fields/controls.h"

namespace topple {
namespace {

class SceneReader {
public:
    SceneReader(const Json& root, int version, const PictureDecoder& decode, Report& report)
        : root_(root, version), items_(version, report), decode_(decode) {}

    SceneFile read() {
        root_.take("format");
        root_.take("version");
        Kinds::forEach([&]<class Item>() {
            constexpr KindInfo kind = Traits<Item>::info;
            if (const Json list = listOf<Item>(); list.size() > kind.limit)
                list.fail(fmt::format("there are more than the limit of {} {}",
                                      withThousands(std::to_string(kind.limit)), kind.plural()));
        });

        readWorld(root_.take("world"));
        items_.attempt([&] { readLayers(root_.take("layers")); });
        Kinds::forEach([&]<class Item>() { readList(listOf<Item>().optionalList(), ofKind<Item>(scene_)); });
        if (const Json view = root_.take("view"); view.hasValue())
            items_.attempt([&] { readView(view, scene_, items_); });
        const Json snapshots = root_.take("snapshots");
        const Json moment = root_.take("moment");
        const Json recording = root_.take("recording", 3);
        items_.keepUnknown(root_, {}, scene_.unknown);

        SceneFile file;
        for (const Json& json : snapshots.optionalList())
            items_.attempt([&] { file.snapshots.push_back(readSnapshot(json)); });
        if (moment.hasValue())
            items_.attempt([&] { file.moment = readPresentMoment(moment); });
        if (recording.hasValue())
            items_.attempt([&] { file.recording = readRecording(recording); });
        items_.finish();
        if (file.moment && file.moment->step == 0) // Step 0 is the start.
            scene_ = sceneAt(scene_, *std::exchange(file.moment, std::nullopt));
        file.design = std::move(scene_);
        return file;
    }

private:
    template <class Item>
    using ReadItems = std::vector<std::pair<Json, decltype(Item::id)>>;

    template <class Item>
    Json listOf() {
        return root_.take(Traits<Item>::info.many, Traits<Item>::info.fileVersion);
    }

    bool getsEditorDefaults() const { return items_.version() >= 3; }

    void readWorld(const Json& json) {
        World& world = scene_.world;
        world.accuracy = items_.version() == 1 ? Accuracy::Plain : Accuracy::Auto;
        if (json.hasValue())
            items_.read(json, world);
        // This is the default of plain, which must not become a setting that would also hold in auto.
        if (items_.version() < 3 && world.isPlain() && world.subSteps == 1)
            world.subSteps.reset();
    }

    void readLayers(const Json& json) {
        if (!json.hasValue())
            return;
        if (json.expectArray().size() > kLayerCount)
            json.fail("a scene may have at most 32 layers");
        scene_.layers.clear();
        for (const Json& name : json)
            scene_.layers.push_back(name.toString({}));
    }

    /// Most images stand in their bodies' lists.
    void readList(const Json&, Table<Image>&) {
        root_.take("pictures", Traits<Image>::info.fileVersion);
        if (Traits<Image>::info.fileVersion <= items_.version())
            readImages(root_.json(), items_, decode_, scene_);
    }

    template <class Item>
    void readList(const Json& list, Table<Item>& table) {
        const std::vector<std::uint32_t> ids = items_.readIds(list.elements());
        ReadItems<Item> toCheck; // They are checked once all are there, as they may refer to each other.
        auto id = ids.begin();
        for (const Json& json : list) {
            Item item{.id = decltype(Item::id){*id++}};
            if (readItem(json, item))
                toCheck.emplace_back(json, item.id);
            scene_.metadata.set(item.id, items_.readMetadata(json));
            table.put(std::move(item));
        }
        for (const auto& [json, itemId] : toCheck)
            items_.noteWithin(json, problemsOf(*table.find(itemId), scene_));
        if (items_.isSound())
            finishList(toCheck);
    }

    /// Each of these returns whether the item is still to be checked.
    template <class Item>
    bool readItem(const Json& json, Item& item) {
        return items_.read(json, item, {{"id"}});
    }

    bool readItem(const Json& json, Joint& joint) {
        const bool isRead = items_.read(json, joint, {{"id"}});
        if (isRead)
            completeJoint(joint, json, scene_);
        return isRead;
    }

    bool readItem(const Json& json, Body& body) {
        if (items_.read(json, body, {{"id"}, {"shapes"}, {"images", 2}, {kStartsAsleepKey, 3}}) && getsEditorDefaults())
            items_.attempt([&] { applyEditorDefaults(body, json); });
        if (const Json shapes = json["shapes"]; json.isObject() && items_.attempt([&] { shapes.expectArray(); })) {
            for (const Json& shape : shapes)
                readShape(shape, body.shapes.emplace_back());
        }
        return false;
    }

    void readShape(const Json& json, Shape& shape) {
        if (!items_.read(json, shape))
            return;
        if (getsEditorDefaults())
            applyEditorDefaults(shape, json);
        if (shape.type == ShapeType::Polygon || shape.type == ShapeType::Chain)
            items_.noteWithin(json, problemsOf(shape));
    }

    template <class Items>
    void finishList(const Items&) {}

    void finishList(const ReadItems<Joint>& joints) {
        if (getsEditorDefaults())
            applyEditorDefaults(scene_, joints);
    }

    void finishList(const ReadItems<Control>& controls) {
        for (const auto& [json, id] : controls) {
            if (const std::string doubt = whyUnbound(*scene_.find<Control>(id), scene_); !doubt.empty())
                items_.warn(json, doubt);
        }
    }

    Snapshot readSnapshot(const Json& json) {
        ObjectReader object(json, items_.version());
        Snapshot snapshot{object.take("name").toString({}),
                          std::make_shared<const Moment>(readMoment(object, scene_, items_))};
        items_.dropUnknown(object);
        return snapshot;
    }

    Moment readPresentMoment(const Json& json) {
        ObjectReader object(json, items_.version());
        Moment moment = readMoment(object, scene_, items_);
        items_.keepUnknown(object, "moment", scene_.unknown);
        for (const Json& body : json["bodies"]) {
            if (const Body* found = scene_.bodies.find(BodyId{readId(body["id"])}); !found || !found->moves())
                items_.warn(body, "the design has no such moving body, so this has no effect");
        }
        return moment;
    }

    ObjectReader root_;
    ItemReader items_;
    const PictureDecoder& decode_;
    Scene scene_;
};

} // namespace

bool isToppleScene(const Json& root) {
    return root["format"].isString() && lowerCase(trimmed(root["format"].toString())) == "topple";
}

SceneFile readToppleScene(const Json& root, const PictureDecoder& decode, Report& report) {
    const std::int64_t version = root["version"].toInteger();
    if (version < 1 || version > kNewestFileVersion) {
        root["version"].fail(version > 1
                                 ? fmt::format("version {} is from a newer Topple; this one reads up to version {}",
                                               version, kNewestFileVersion)
                                 : fmt::format("there is no version {}; the first is 1", version));
    }
    return SceneReader(root, int(version), decode, report).read();
}

} // namespace topple
