#include "model/fields/field.h"

#include "model/core/text.h"
#include "model/edit/arrange/transforming.h"
#include "model/fields/contact_fields.h"
#include "model/fields/own_fields.h"

namespace topple {
namespace {

/// The bit of the item's type in PropertyInfo::types, or 0 if there is no such item.
std::uint32_t typeBitIn(const Scene& scene, ItemRef ref) {
    std::uint32_t bit = 0;
    withKind(ref.kind, [&]<class Item>() {
        if (const Item* item = scene.find<Item>(ref))
            bit = typeBitOf(*item);
    });
    return bit;
}

using Coordinate = float Vec2::*; ///< Null stands for the whole value.

Value coordinateOf(const Value& value, Coordinate coordinate) {
    const auto* vector = std::get_if<Vec2>(&value);
    return coordinate && vector ? Value(vector->*coordinate) : value;
}

Value withCoordinate(const Value& whole, Coordinate coordinate, const Value& part) {
    if (!coordinate || part == Value())
        return part;
    Vec2 vector = std::get<Vec2>(whole);
    vector.*coordinate = std::get<float>(part);
    return vector;
}

template <class Item>
Value valueInForce(const Item& item, const Property<Item>& property, const WorldState* now) {
    const Value value = property.get(item);
    return property.automatic && value == Value() ? property.automatic(item, now) : value;
}

template <class Item>
void setKeepingPlace(Draft& draft, Item& item, const Property<Item>& property, const Value& value) {
    if constexpr (RidesOnBody<Item>) {
        Item changed = item;
        property.set(changed, value);
        if (changed.body != item.body) // The item keeps its place in the world.
            return rehome(item, draft.motionOf(item.body).pose(), changed.body, draft.motionOf(changed.body).pose());
    }
    property.set(item, value);
}

template <class Item>
void addPropertyField(Fields& fields, const Property<Item>& property, Coordinate coordinate) {
    const std::string axis = !coordinate ? "" : coordinate == &Vec2::x ? "x" : "y";
    const std::string key = coordinate ? property.name() + '.' + axis : property.name();
    PropertyInfo info = property;
    if (coordinate) {
        info.kind = ValueKind::Number;
        info.nonZero = false;
    }
    if (std::ranges::count(fields, key, &Field::key) > 0)
        return fieldWithKey(fields, key).variants.push_back(info);

    // Declarations that share a key share their getter and setter; the commit checks each item's own range.
    Field& field = fields.emplace_back(Field{kKindOf<Item>, key, trimmed(property.label + ' ' + axis), {info}});
    field.read = [&property, coordinate](const FieldSource& source, ItemRef ref) {
        const Value value = valueInForce(*source.design.find<Item>(ref), property, &source.now);
        const auto* points = std::get_if<Points>(&value);
        return points ? Value(std::int64_t(points->size())) : coordinateOf(value, coordinate);
    };
    if (property.kind == ValueKind::Outline) { // An outline is drawn, and tables show only its count of points.
        field.variants.front().kind = ValueKind::Integer;
        field.variants.front().unit = Unit::None;
        field.editorOnly = true;
    } else if (!property.fixed) {
        field.write = [&property, coordinate](Draft& draft, ItemRef ref, const Value& value, When) {
            draft.change<Item>(ref, [&](Item& item) {
                setKeepingPlace(draft, item, property,
                                coordinate ? withCoordinate(valueInForce(item, property, nullptr), coordinate, value)
                                           : value);
            });
        };
    }
    if (property.automatic) {
        field.isAutomatic = [&property](const Scene& scene, ItemRef ref) {
            return property.get(*scene.find<Item>(ref)) == Value();
        };
    }
}

void addMetadataFields(Fields& fields, ItemKind kind) {
    for (const Property<EditorMetadata>& property : propertiesOf<EditorMetadata>()) {
        if (!property.section.title || (property.group == "arrows" && kind != ItemKind::Body) ||
            (property.key == "order" && !infoOf(kind).hasDrawOrder))
            continue;
        Field& field = fields.emplace_back(Field{kind, property.name(), property.label, {property}});
        field.plottable = false;
        field.read = [&property](const FieldSource& source, ItemRef ref) {
            return property.get(source.design.metadata.of(ref));
        };
        if (property.group == "arrows") {
            field.inTables = false;
            field.variants.front().shownFor = ~typeBitOf(Body{.type = BodyType::Static});
        }
        if (property.fixed) {
            field.isPresent = [](const Scene& scene, ItemRef ref) { return scene.metadata.of(ref).isLinked(); };
            continue;
        }
        field.write = [&property](Draft& draft, ItemRef ref, const Value& value, When) {
            if (draft.scene.contains(ref))
                draft.scene.metadata.change(ref,
                                            [&](EditorMetadata& itemMetadata) { property.set(itemMetadata, value); });
        };
    }
}

template <class Item>
Fields propertyFields() {
    Fields fields;
    if constexpr (HasId<Item>)
        fields.push_back(idField(kKindOf<Item>));
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.kind == ValueKind::Vector) {
            addPropertyField(fields, property, &Vec2::x);
            addPropertyField(fields, property, &Vec2::y);
        } else {
            addPropertyField(fields, property, nullptr);
        }
    }
    return fields;
}

} // namespace

Field idField(ItemKind kind) {
    const PropertyInfo info{.maximum = kMaxId, .kind = ValueKind::Integer, .column = 1, .searched = true};
    const auto read = [](const FieldSource&, ItemRef ref) { return Value(std::int64_t(ref.id)); };
    return {kind, "id", "Id", {info}, false, read};
}

Motion FieldSource::motionOf(const Body& body) const {
    if (!body.moves())
        return {body.start.position, body.start.angle};
    const Motion* motion = when == When::Now ? now.lastMotionOf(body.id) : nullptr;
    return motion ? *motion : body.start;
}

const PropertyInfo* Field::declarationFor(const Scene& scene, ItemRef item) const {
    const std::uint32_t bit = typeBitIn(scene, item);
    const auto found =
        std::ranges::find_if(variants, [bit](const PropertyInfo& info) { return (info.types & bit) != 0; });
    return found != variants.end() && (!isPresent || isPresent(scene, item)) ? &*found : nullptr;
}

const PropertyInfo* Field::infoFor(const Scene& scene, ItemRef item) const {
    const PropertyInfo* info = declarationFor(scene, item);
    return info && (info->shownFor & typeBitIn(scene, item)) != 0 ? info : nullptr;
}

const Fields& fieldsOf(ItemKind kind) {
    static const std::vector<Fields> lists = [] {
        std::vector<Fields> all;
        ItemTypes::forEach([&]<class Item>() { all.push_back(propertyFields<Item>()); });
        const auto of = [&](ItemKind owner) -> Fields& { return all[std::size_t(owner)]; };
        addWorldFields(of(ItemKind::World));
        addBodyFields(of(ItemKind::Body), of(ItemKind::Shape));
        addJointFields(of(ItemKind::Joint), of(ItemKind::Body));
        addInstrumentFields(of(kKindOf<Tracer>), of(kKindOf<Gauge>));
        addLiquidFields(of(kKindOf<Liquid>));
        addContactFields(of(ItemKind::Body), of(kKindOf<Pair>));
        Kinds::forEach([&]<class Item>() { addMetadataFields(of(kKindOf<Item>), kKindOf<Item>); });
        for (Fields& fields : all) {
            for (Field& field : fields) {
                const bool flips = field.key == "y" || field.key == "velocity.angle" || field.key.ends_with(".y") ||
                                   field.motionPart == &PartialMotion::angle ||
                                   field.motionPart == &PartialMotion::angularVelocity;
                for (PropertyInfo& info : field.variants)
                    info.flipsWithY = flips;
            }
        }
        return all;
    }();
    return lists[std::size_t(kind)];
}

const Field* findField(ItemKind kind, const std::string& key) {
    const Fields& fields = fieldsOf(kind);
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace topple
