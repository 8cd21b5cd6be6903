#include "io/formats/foreign/export.h"

#include "model/edit/arrange/organising.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// Copies into custom properties the item's settings that file version 1 lacks. Returns whether there were any.
template <class Item>
bool addTagsOf(const Item& item, const QString& prefix, Extras& extras) {
    const std::size_t before = extras.custom.size();
    for (const Property<Item>& property : propertiesOf<Item>()) {
        const Value value = property.appliesTo(item) ? property.get(item) : Value();
        if (Traits<Item>::info.fileVersion == 1 &&
            (property.fileVersion == 1 || property.effect == Effect::None || value == property.defaultValue()))
            continue;
        const auto tag = [&]<class T>(const T& content) {
            if constexpr (std::is_same_v<T, Points>) {
                QStringList pairs;
                for (const Vec2 point : content)
                    pairs << QString("[%1,%2]").arg(point.x).arg(point.y);
                extras.custom.push_back({toStd(prefix) + property.name(), toStd('[' + pairs.join(',') + ']')});
            } else if constexpr (std::is_same_v<T, float>) {
                extras.custom.push_back({toStd(prefix) + property.name(), QString::number(content, 'g', 7).toDouble()});
            } else if constexpr (!std::is_same_v<T, std::monostate>) {
                extras.custom.push_back({toStd(prefix) + property.name(), content});
            }
        };
        if (property.kind == ValueKind::Choice && value != Value())
            tag(std::string(property.choices[std::get<std::int64_t>(value)]));
        else if (value != Value(std::string()))
            std::visit(tag, value);
    }
    return extras.custom.size() > before;
}

std::string taggedNote(std::string_view what) {
    return fmt::format("this format has no {}; their values became custom properties", what);
}

/// Gives bodies and shapes custom properties from which a game can rebuild their paths and surfaces.
void tagWhatActsOnBodies(Scene& scene, Report& report) {
    for (const Body& original : Table<Body>(scene.bodies)) {
        Body body = original;
        if (addTagsOf(original, {}, body.extras))
            report.add(describe(body), taggedNote(body.path != Path()                        ? "paths"
                                                  : body.shatterImpulse || body.fragmentSize ? "bodies that shatter"
                                                                                             : "formulas"));
        for (Shape& shape : body.shapes) {
            if (addTagsOf(Shape(shape), {}, shape.extras))
                report.add(describe(body), taggedNote(shape.oneWay || shape.surfaceSpeed != 0
                                                          ? "conveyors or one-way shapes"
                                                          : "static friction, sticky shapes, forms or tracks"));
        }
        scene.bodies.put(std::move(body));
    }
}

void removeHiddenImages(Scene& scene, Report& report) {
    for (const Image& image : Table<Image>(ofKind<Image>(scene))) {
        if (!scene.hasFlag(image.id, &EditorMetadata::hidden))
            continue;
        report.addMinor(describe(image), "the image was left out, as it is hidden");
        scene.metadata.set(image.id, {});
        ofKind<Image>(scene).remove(image.id);
    }
}

void reportLostLooks(const Scene& scene, ExportRoom room, Report& report) {
    const auto note = [&](bool isLost, ItemRef item, const char* what) {
        if (isLost)
            report.addMinor(describe(item, scene), fmt::format("this format has no {}", what));
    };
    for (const ItemRef item : scene.metadata.items()) {
        if (!scene.contains(item))
            continue;
        const EditorMetadata& itemMetadata = scene.metadata.of(item);
        note(!itemMetadata.group.empty() && !room.groups, item, "groups");
        note(itemMetadata.hidden && !room.hiding, item, "hidden items, so this one shows");
        note(itemMetadata.order != 0 && item.kind == ItemKind::Body && !room.order, item, "draw order for bodies");
        note(itemMetadata.locked, item, "locks");
        note(itemMetadata.isLinked(), item, "prefabs, so each copy stands alone");
        note(itemMetadata.arrows != Arrows(), item, "arrows");
    }
    for (const Body& body : scene.bodies) {
        note(body.draggable, body.id, "mark for the bodies that players may drag");
        for (const Shape& shape : body.shapes) {
            note(!groundOf(shape).empty() && !room.filledGround, body.id, "filled ground below a chain");
            note(!shape.curve.empty(), body.id, "curves, so only their sides are kept");
        }
    }
}

} // namespace

void tagWhatActsInWorld(Scene& scene, bool writesProperties, Report& report) {
    Extras tags;
    const auto note = [&](const std::string& place, const std::string& what) {
        report.add(place, writesProperties ? taggedNote(what) : fmt::format("this format has no {}", what));
    };
    if (addTagsOf(World{.bounds = scene.world.bounds}, {}, tags))
        note("world", "bounds");
    OtherKinds::forEach([&]<class Item>() {
        constexpr KindInfo kind = Traits<Item>::info;
        if (ofKind<Item>(scene).empty() || std::is_same_v<Item, Image>)
            return;
        if (!kind.affectsRun || std::is_same_v<Item, Control>)
            return report.addMinor(kind.many, fmt::format("this format has no {}", kind.plural()));
        for (const Item& item : ofKind<Item>(scene))
            addTagsOf(item, QString("%1%2.").arg(kind.one).arg(number(item.id)), tags);
        note(kind.many, kind.plural());
    });
    if (writesProperties)
        std::ranges::move(tags.custom, std::back_inserter(scene.world.extras.custom));
}

Scene sceneToExport(const SceneFile& file, ExportRoom room, Report& report) {
    if (file.recording)
        report.add("recording", "this format has no recorded frames");
    if (!file.snapshots.empty())
        report.addMinor("snapshots", "this format has no snapshots");
    if (file.design.view != View())
        report.addMinor("view", "this format has no title, description, camera, plots or slides");
    if (!file.design.world.isPlain())
        report.add("world", "this format has no auto accuracy; set it to plain to see it run in Box2D");
    else if (file.design.world.subSteps.value_or(1) != 1)
        report.add("world", "this format has no sub-steps");
    if (file.moment && file.moment->step > 0)
        report.addMinor("moment",
                        fmt::format("the scene is written as it is at step {}, without its start", file.moment->step));
    Scene scene = sceneAsSaved(file);
    for (const Joint& joint : Table<Joint>(scene.joints)) {
        const auto massAt = [&](BodyId id) { return sprungMassOf(joint, scene.bodies.find(id)); };
        if (joint.stiffness > 0 || joint.damping > 0)
            scene.joints.put(withFrequency(joint, massAt(joint.bodyA), massAt(joint.bodyB)));
    }
    tagWhatActsOnBodies(scene, report);
    removeHiddenImages(scene, report);
    reportLostLooks(scene, room, report);
    return scene;
}

void reportOwnJointFeatures(const Joint& joint, Report& report) {
    if (joint.hasKeys())
        report.add(describe(joint), "this format has no key bindings, so the motor is off");
    if (!joint.speedFormula.empty())
        report.add(describe(joint), "this format has no formulas, so the motor keeps its typed speed");
    if (joint.isWound())
        report.add(describe(joint), "this format has no wound strings, so it is tied to the wheel's centre");
    if (joint.breakForce)
        report.add(describe(joint), "joints do not break in this format");
}

std::vector<const Image*> imagesInDrawOrder(const Scene& scene) {
    std::vector<const Image*> images;
    for (const Image& image : ofKind<Image>(scene))
        images.push_back(&image);
    std::ranges::sort(images, {}, [&](const Image* image) { return depthOf(scene, image->id); });
    return images;
}

} // namespace topple
