
#include "model/fields/arrow_scales.h"
#include "model/fields/own_fields.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

Field captionField(const std::string& key, const std::string& label, std::string View::* text) {
    constexpr Section kScene{"Scene", 0};
    Field field{ItemKind::World, key, label, {{.kind = ValueKind::Text, .section = kScene}}};
    field.editorOnly = true;
    field.read = [text](const FieldSource& source, ItemRef) { return Value(source.design.view.*text); };
    field.write = [text](Draft& draft, ItemRef, const Value& value, When) {
        draft.scene.view.*text = std::get<std::string>(value);
    };
    return field;
}

/// A rectangle of the scene that is two corners or none.
struct OptionalRectangle {
    std::string key;
    std::string flagKey;
    PropertyInfo flag;
    Points& (*of)(Scene&);
    float margin = 0; ///< Around the bodies, when it is switched on.
};

void addRectangleFields(Fields& fields, const OptionalRectangle& rectangle) {
    const auto cornersIn = [of = rectangle.of](Scene scene) { return of(scene); };
    Field used{ItemKind::World, rectangle.flagKey, rectangle.flag.label, {rectangle.flag}};
    used.read = [cornersIn](const FieldSource& source, ItemRef) { return Value(!cornersIn(source.design).empty()); };
    used.write = [rectangle](Draft& draft, ItemRef, const Value& value, When) {
        Bounds area = startBoundsOf(draft.scene.bodies);
        area.add(Vec2{});
        const auto corner = [](Vec2 point, float margin) {
            const auto tidy = [&](float x) { return std::clamp(std::round(x + margin), -kWorldLimit, kWorldLimit); };
            return Vec2{tidy(point.x), tidy(point.y)};
        };
        if (Points& corners = rectangle.of(draft.scene); std::get<bool>(value) == corners.empty())
            corners = std::get<bool>(value)
                          ? Points{corner(area.low, -rectangle.margin), corner(area.high, rectangle.margin)}
                          : Points();
    };
    fields.push_back(std::move(used));
    for (const std::size_t corner : {0, 1}) {
        for (const auto& [axis, coordinate] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
            Field field{ItemKind::World,
                        rectangle.key + (corner == 0 ? ".low." : ".high.") + axis,
                        std::string((corner == 0 ? "From" : "To")) + ' ' + axis,
                        {{.unit = Unit::Metre,
                          .minimum = -kWorldLimit,
                          .maximum = kWorldLimit,
                          .section = rectangle.flag.section}}};
            field.variants.front().help = rectangle.flag.help;
            field.plottable = false;
            field.isPresent = [cornersIn](const Scene& scene, ItemRef) { return !cornersIn(scene).empty(); };
            field.read = [cornersIn, corner, part = coordinate](const FieldSource& source, ItemRef) {
                return Value(cornersIn(source.design)[corner].*part);
            };
            field.write = [of = rectangle.of, corner, part = coordinate](Draft& draft, ItemRef, const Value& value,
                                                                         When) {
                of(draft.scene)[corner].*part = std::get<float>(value);
            };
            fields.push_back(std::move(field));
        }
    }
}

void addBoundsFields(Fields& fields) {
    addRectangleFields(fields, {"bounds",
                                "hasBounds",
                                {.label = "Remove strays",
                                 .help = "A moving body that leaves the bounds leaves the run",
                                 .kind = ValueKind::Flag,
                                 .section = {"Bounds", 3}},
                                [](Scene& scene) -> Points& { return scene.world.bounds; },
                                10});
}

/// The view's settings for players. They are no part of a run, so scripts do not read them.
void addPlayerFields(Fields& fields) {
    const std::size_t first = fields.size();
    for (const char* key : {"drag", "dragOn", "slingSpeed", "slingLength"}) {
        const Property<View>& property = *findProperty(View(), key);
        Field& field = fields.emplace_back(Field{ItemKind::World, key, property.label, {property}});
        field.read = [&property](const FieldSource& source, ItemRef) { return property.get(source.design.view); };
        field.write = [&property](Draft& draft, ItemRef, const Value& value, When) {
            property.set(draft.scene.view, value);
        };
        field.hasEffect = [&property](const Scene& scene, ItemRef) {
            return property.key == "drag" || scene.view.drag == DragAction::Slingshot ||
                   (property.key == "dragOn" && scene.view.drag == DragAction::Grab);
        };
    }
    const PropertyInfo& offset = *findProperty(View(), "followOffset");
    for (const auto& [axis, coordinate] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
        Field& field = fields.emplace_back(
            Field{ItemKind::World, offset.name() + '.' + axis, offset.label + ' ' + axis, {offset}});
        field.variants.front().kind = ValueKind::Number;
        field.read = [part = coordinate](const FieldSource& source, ItemRef) {
            return Value(source.design.view.followOffset.*part);
        };
        field.write = [part = coordinate](Draft& draft, ItemRef, const Value& value, When) {
            draft.scene.view.followOffset.*part = std::get<float>(value);
        };
    }
    addRectangleFields(fields, {"cameraLimits",
                                "hasCameraLimits",
                                {.label = "Limit the camera",
                                 .help = "A camera that follows a body or a script stays within a rectangle",
                                 .kind = ValueKind::Flag,
                                 .section = offset.section},
                                [](Scene& scene) -> Points& { return scene.view.cameraLimits; },
                                1});
    for (Field& field : std::span(fields).subspan(first)) {
        field.editorOnly = true;
        field.plottable = false;
    }
}

/// Lets a control set a material for all shapes. Two shapes mix their values, so only a common one acts as it is typed.
Field commonMaterialField(const char* key, const std::string& label) {
    const Property<Shape>& property = *findProperty(Shape(), key);
    Field field{ItemKind::World, key, label, {property}};
    field.variants.front().section = {};
    field.inTables = field.plottable = false;
    field.read = [&property](const FieldSource& source, ItemRef) {
        const Table<Body>& bodies = source.design.bodies;
        const auto first = std::find_if(bodies.begin(), bodies.end(),
                                        [](const Body& body) { return body.moves() && !body.shapes.empty(); });
        return first == bodies.end() ? property.defaultValue() : property.get(first->shapes.front());
    };
    field.write = [&property](Draft& draft, ItemRef, const Value& value, When) {
        draft.changeEveryShape([&](Shape& shape) { property.set(shape, value); });
    };
    return field;
}

void addArrowFields(Fields& fields) {
    const auto add = [&](const char* key, float ArrowScales::* inForce) {
        const Property<View>& scale = *findProperty(View(), key);
        Field field{ItemKind::World, key, scale.label, {scale}};
        field.plottable = false;
        field.isPresent = [](const Scene& scene, ItemRef) { return !bodiesWithArrows(scene).empty(); };
        field.isAutomatic = [&scale](const Scene& scene, ItemRef) { return scale.get(scene.view) == Value(); };
        field.read = [inForce](const FieldSource& source, ItemRef) {
            return Value(ArrowScales(source.design).*inForce);
        };
        field.write = [&scale](Draft& draft, ItemRef, const Value& value, When) { scale.set(draft.scene.view, value); };
        fields.push_back(std::move(field));
    };
    add("forceScale", &ArrowScales::force);
    add("velocityScale", &ArrowScales::velocity);
    add("accelerationScale", &ArrowScales::acceleration);
}

double totalOf(const Additive& quantity, const WorldState& state) {
    double sum = 0;
    for (Slot slot = 0; slot < state.motions.size(); ++slot)
        sum += quantity.ofBody(state, slot);
    if (quantity.countsSprings) {
        for (const JointReading& reading : state.joints)
            sum += reading.energy;
    }
    return sum;
}

} // namespace

void addWorldFields(Fields& fields) {
    fieldWithKey(fields, "accuracy").write = [](Draft& draft, ItemRef, const Value& value, When) {
        draft.scene.world.switchTo(Accuracy(std::get<std::int64_t>(value)));
    };
    addBoundsFields(fields);
    addArrowFields(fields);
    addPlayerFields(fields);
    fields.push_back(commonMaterialField("friction", "Friction"));
    fields.push_back(commonMaterialField("restitution", "Restitution"));
    fields.push_back(captionField("title", "Title", &View::title));
    fields.push_back(captionField("description", "Description", &View::description));
    fields.back().variants.front().multiline = true;
    for (const Additive& quantity : additiveQuantities()) {
        fields.push_back(
            {ItemKind::World,
             quantity.key,
             quantity.label,
             {{.unit = quantity.unit}},
             true,
             [&quantity](const FieldSource& source, ItemRef) { return Value(float(totalOf(quantity, source.now))); }});
    }
}

} // namespace topple
