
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

void addBoundsFields(Fields& fields) {
    constexpr Section kBounds{"Bounds", 3};
    const PropertyInfo declared = fieldWithKey(fields, "bounds").variants.front();
    Field used{
        ItemKind::World,
        "hasBounds",
        "Remove strays",
        {{.help = "A moving body that leaves the bounds leaves the run", .kind = ValueKind::Flag, .section = kBounds}}};
    used.read = [](const FieldSource& source, ItemRef) { return Value(!source.design.world.bounds.empty()); };
    used.write = [](Draft& draft, ItemRef, const Value& value, When) {
        constexpr float kMargin = 10;
        Bounds area = startBoundsOf(draft.scene.bodies);
        area.add(Vec2{});
        const auto corner = [](Vec2 point, float margin) {
            const auto tidy = [&](float x) { return std::clamp(std::round(x + margin), -kWorldLimit, kWorldLimit); };
            return Vec2{tidy(point.x), tidy(point.y)};
        };
        if (std::get<bool>(value) == draft.scene.world.bounds.empty())
            draft.scene.world.bounds =
                std::get<bool>(value) ? Points{corner(area.low, -kMargin), corner(area.high, kMargin)} : Points();
    };
    fields.push_back(std::move(used));
    for (const std::size_t corner : {0, 1}) {
        for (const auto& [axis, coordinate] : {std::pair{"x", &Vec2::x}, {"y", &Vec2::y}}) {
            Field field{ItemKind::World,
                        std::string(corner == 0 ? "bounds.low." : "bounds.high.") + axis,
                        std::string((corner == 0 ? "From" : "To")) + ' ' + axis,
                        {{.unit = declared.unit,
                          .minimum = declared.minimum,
                          .maximum = declared.maximum,
                          .section = kBounds}}};
            field.plottable = false;
            field.isPresent = [](const Scene& scene, ItemRef) { return !scene.world.bounds.empty(); };
            field.read = [corner, part = coordinate](const FieldSource& source, ItemRef) {
                return Value(source.design.world.bounds[corner].*part);
            };
            field.write = [corner, part = coordinate](Draft& draft, ItemRef, const Value& value, When) {
                draft.scene.world.bounds[corner].*part = std::get<float>(value);
            };
            fields.push_back(std::move(field));
        }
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
