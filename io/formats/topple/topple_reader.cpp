#include "io/formats/topple/topple_format.h"

#include "io/formats/topple/engine_block.h"
#include "io/formats/topple/image_reader.h"
#include "io/formats/topple/item_reader.h"
#include "io/formats/topple/moment_parts.h"
#include "io/formats/topple/typed_defaults.h"
#include "io/formats/topple/versions.h"
#include "model/fields/controls.h"
#include "model/fields/probes.h"

#include <QLocale>
#include <QObject>

#include <unordered_set>

namespace topple {
namespace {

std::optional<float> readViewScale(const Json& json) {
    if (!json.hasValue())
        return std::nullopt;
    if (!(json.toFloat() >= kLeastViewScale && json.toFloat() <= kMostViewScale))
        json.fail(QObject::tr("must be from %1 to %2").arg(kLeastViewScale).arg(kMostViewScale));
    return json.toFloat();
}

class SceneReader {
public:
    SceneReader(int version, Report& report) : version_(version), items_(version, report) {}

    SceneFile read(const Json& root) {
        Keys known{"format", "version", "view", "world", "layers", "snapshots", "moment"};
        forEachKind([&]<class Item>() {
            constexpr KindInfo kind = Traits<Item>::info;
            known.emplace_back(kind.many);
            if (root[kind.many].size() > kind.limit)
                root[kind.many].fail(QObject::tr("there are more than the limit of %1 %2")
                                         .arg(QLocale(QLocale::English).toString(qint64(kind.limit)), kind.plural()));
        });

        readWorld(root);
        items_.attempt([&] { readLayers(root["layers"]); });
        forEachKind([&]<class Item>() {
            if constexpr (std::is_same_v<Item, Image>)
                readImages(root, items_, scene_);
            else
                readItems<Item>(root[Traits<Item>::info.many].optionalList());
        });
        if (version_ > 1)
            known.emplace_back("pictures");
        items_.attempt([&] { readView(root["view"]); });
        keepUnknown(root, known, "");

        SceneFile file;
        for (const Json& json : root["snapshots"].optionalList()) {
            items_.attempt([&] {
                file.snapshots.push_back({json["name"].toString({}), std::make_shared<const Moment>(readMoment(json))});
                dropUnknown(json, momentKeys({"name"}));
            });
        }
        if (const Json json = root["moment"];
            json.hasValue() && items_.attempt([&] { file.moment = readMoment(json); })) {
            keepUnknown(json, momentKeys({}), "moment");
            for (const Json& body : json["bodies"]) {
                if (const Body* found = scene_.bodies.find(BodyId{readId(body["id"])}); !found || !found->moves())
                    items_.warn(body, QObject::tr("the design has no such moving body, so this has no effect"));
            }
        }
        items_.finish();
        if (file.moment && file.moment->step == 0) // Step 0 is the start.
            scene_ = sceneAt(scene_, *std::exchange(file.moment, std::nullopt));
        file.design = std::move(scene_);
        return file;
    }

private:
    using Keys = std::vector<std::string_view>;

    Keys momentKeys(Keys keys) const {
        static constexpr std::array<std::string_view, 7> kKeys{"step",    "bodies", "brokenJoints", "engine",
                                                               "removed", "born",   "scripts"};
        std::ranges::copy(std::span(kKeys).first(version_ > 1 ? 7 : 4), std::back_inserter(keys));
        return keys;
    }

    /// Those that the file's version has.
    template <class Visit>
    void forEachKind(const Visit& visit) const {
        Kinds::forEach([&]<class Item>() {
            if (Traits<Item>::info.fileVersion <= version_)
                visit.template operator()<Item>();
        });
    }

    void readWorld(const Json& root) {
        scene_.world.accuracy = version_ == 1 ? Accuracy::Plain : Accuracy::Auto;
        if (const Json world = root["world"]; world.hasValue())
            items_.read(world, scene_.world);
        // This is the default of plain, which must not become a setting that would also hold in auto.
        if (version_ < 3 && scene_.world.isPlain() && scene_.world.subSteps == 1)
            scene_.world.subSteps.reset();
    }

    void keepUnknown(const Json& object, const Keys& known, std::string_view group) {
        for (const Json& member : object) {
            if (std::ranges::count(known, member.key()) > 0)
                continue;
            scene_.unknown.push_back({std::string(group), std::string(member.key()), member.serialized()});

            if (group.empty() && isListKey(member.key(), kNewestFileVersion))
                items_.warn(member, QObject::tr("is kept but has no effect in version %1").arg(version_));
            else if (const auto meant = std::ranges::find_if(known, std::bind_front(looksLike, member.key()));
                     meant != known.end())
                items_.warn(member, suggestionOf(*meant));
            else if (group.empty() && findProperty(scene_.world, member.key()))
                items_.warn(member, QObject::tr("has no effect here; it belongs in \"world\""));
        }
    }

    void dropUnknown(const Json& object, const Keys& known) {
        for (const Json& member : object) {
            if (std::ranges::count(known, member.key()) == 0)
                items_.warn(member, QObject::tr("means nothing here, and is left out"));
        }
    }

    void readLayers(const Json& json) {
        if (!json.hasValue())
            return;
        if (json.expectArray().size() > kLayerCount)
            json.fail(QObject::tr("a scene may have at most 32 layers"));
        scene_.layers.clear();
        for (const Json& name : json)
            scene_.layers << name.toString({});
    }

    template <class Item>
    void readItems(const Json& list) {
        using Id = decltype(Item::id);
        const std::vector<std::uint32_t> ids = items_.readIds(list.elements());
        std::vector<std::pair<Json, Id>> toCheck; // Once all are there, as they may refer to each other.
        auto id = ids.begin();
        for (const Json& json : list) {
            Item item{.id = Id{*id++}};
            if constexpr (std::is_same_v<Item, Body>) {
                readBody(json, item);
            } else if (items_.read(json, item, {"id"})) {
                if constexpr (std::is_same_v<Item, Joint>)
                    completeJoint(item, json, scene_);
                toCheck.emplace_back(json, item.id);
            }
            scene_.metadata.set(item.id, items_.readMetadata(json));
            ofKind<Item>(scene_).put(std::move(item));
        }
        for (const auto& [json, itemId] : toCheck) {
            const Problems problems = problemsOf(*scene_.find<Item>(itemId), scene_);
            items_.noteWithin(json, problems);
            if constexpr (std::is_same_v<Item, Control>) {
                if (const QString doubt = problems.empty() ? whyUnbound(*scene_.find<Item>(itemId), scene_) : QString();
                    !doubt.isEmpty())
                    items_.warn(json, doubt);
            }
        }
        if constexpr (std::is_same_v<Item, Joint>) {
            if (version_ >= 3 && items_.isSound())
                applyEditorDefaults(scene_, toCheck);
        }
    }

    void readBody(const Json& json, Body& body) {
        if (version_ < 3)
            items_.read(json, body, {"id", "shapes"});
        else if (items_.read(json, body, {"id", "shapes", kStartsAsleepKey}))
            items_.attempt([&] { applyEditorDefaults(body, json); });
        if (const Json shapes = json["shapes"]; json.isObject() && items_.attempt([&] { shapes.expectArray(); })) {
            for (const Json& shapeJson : shapes) {
                Shape& shape = body.shapes.emplace_back();
                if (!items_.read(shapeJson, shape))
                    continue;
                if (version_ >= 3)
                    applyEditorDefaults(shape, shapeJson);
                if (shape.type == ShapeType::Polygon || shape.type == ShapeType::Chain)
                    items_.noteWithin(shapeJson, problemsOf(shape));
            }
        }
    }

    Probe readProbe(const Json& json, Keys keys) {
        Probe probe{.key = json[keys.emplace_back("quantity")].toString()};
        forEachKind([&]<class Item>() {
            const Json id = json[keys.emplace_back(Traits<Item>::info.one)];
            if (id.hasValue() && probe.item == ItemRef())
                probe.item = {kKindOf<Item>, readId(id)};
        });
        dropUnknown(json, keys);
        return probe;
    }

    void readSlides(const Json& list) {
        if (list.size() > kMaxSlides)
            list.fail(QObject::tr("a scene may have at most %1 slides").arg(kMaxSlides));
        for (const Json& json : list) {
            scene_.view.slides.push_back({json.expectObject()["file"].toString({}), json["snapshot"].toString({}),
                                          json["paused"].toBool(false)});
            dropUnknown(json, {"file", "snapshot", "paused"});
        }
    }

    void readView(const Json& json) {
        if (!json.hasValue())
            return;
        View& view = scene_.view;
        view.title = json.expectObject()["title"].toString({});
        view.description = json["description"].toString({});
        for (const Json& corner : json["area"].optionalList()) {
            const Vec2 point = readVector(corner);
            if (!(length(point) <= 2 * kWorldLimit))
                corner.fail(QObject::tr("lies outside the world"));
            (view.area ? *view.area : view.area.emplace()).add(point);
        }
        if (const Json follow = json["follow"]; follow.hasValue() && scene_.bodies.contains(BodyId{readId(follow)}))
            view.follow = BodyId{readId(follow)};
        else if (follow.hasValue())
            items_.warn(follow, QObject::tr("there is no such body to follow"));
        for (const Json& entry : json["plots"].optionalList()) {
            Plot plot{readProbe(entry, version_ > 1 ? Keys{"against"} : Keys())};
            if (version_ > 1 && entry["against"].hasValue())
                plot.against = readProbe(entry["against"], {});
            if (!fieldOf(plot, scene_) || (plot.against && !fieldOf(*plot.against, scene_)) ||
                view.plots.size() == kMaxPlots)
                items_.warn(entry,
                            QObject::tr("this plot is left out: its quantity does not exist, or there are too many"));
            else
                view.plots.push_back(plot);
        }
        Keys known{"title", "description", "area", "follow", "plots"};
        if (version_ > 1) {
            std::ranges::copy(viewKeysOfVersion2(), std::back_inserter(known));
            for (const auto& [key, scale] : kViewScales)
                view.*scale = readViewScale(json[key]);
            view.showsTension = json["showsTension"].toBool(false);
            readSlides(json["slides"].optionalList());
        }
        keepUnknown(json, known, "view");
    }

    Moment readMoment(const Json& json) {
        Moment moment{.step = json.expectObject()["step"].toInteger(0)};
        if (moment.step < 0 || moment.step > kMaxStep)
            json["step"].fail(QObject::tr("must be from 0 to %1").arg(kMaxStep));
        std::unordered_set<BodyId> seen;
        for (const Json& body : json["bodies"].optionalList()) {
            const BodyId id{readId(body["id"])};
            if (!seen.insert(id).second)
                body["id"].fail(QObject::tr("the id %1 is used twice").arg(number(id)));
            const Motion start = scene_.startOf(id);
            Motion motion{start.position, start.angle};
            items_.read(body, motion, {"id"});
            // Someone who types a velocity for a sleeper wants it to move.
            motion.awake |= motion.linearVelocity != Vec2{} || motion.angularVelocity != 0;
            moment.bodies.push_back({id, motion});
        }
        for (const Json& id : json["brokenJoints"].optionalList())
            moment.brokenJoints.push_back(JointId{readId(id)});
        if (version_ > 1)
            readVersion2Parts(json, items_, moment);
        moment.engine = readEngineBlock(json["engine"]);
        return moment;
    }

    int version_;
    ItemReader items_;
    Scene scene_;
};

} // namespace

bool ToppleFormat::recognisesJson(const Json& root) const {
    return root["format"].isString() && root["format"].toString().trimmed().toLower() == "topple";
}

SceneFile ToppleFormat::readJson(const Json& root, const FormatOptions&, Report& report) const {
    const std::int64_t version = root["version"].toInteger();
    if (version < 1 || version > kNewestFileVersion) {
        root["version"].fail(version > 1
                                 ? QObject::tr("version %1 is from a newer Topple; this one reads up to version %2")
                                       .arg(version)
                                       .arg(kNewestFileVersion)
                                 : QObject::tr("there is no version %1; the first is 1").arg(version));
    }
    return SceneReader(int(version), report).read(root);
}

} // namespace topple
