#include "io/formats/disk.h"
#include "io/formats/topple/scene_file.h"
#include "model/scene/state/moment.h"
#include "model/workspace/qt_text.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace topple;
using namespace topple::test;

/// The scene file's JSON Schema, as the property table gives it.
namespace schema {
namespace {

using Object = QJsonObject;
using Array = QJsonArray;

QString text(std::string_view latin) {
    return QString::fromLatin1(latin.data(), qsizetype(latin.size()));
}

Object ofType(const char* type) {
    return {{"type", type}};
}

Object reference(const QString& name) {
    return {{"$ref", "#/$defs/" + name}};
}

Object listOf(const Object& item, std::optional<std::size_t> most = {}) {
    Object list{{"type", "array"}, {"items", item}};
    if (most)
        list["maxItems"] = qint64(*most);
    return list;
}

Object pairOf(const Object& item) {
    return {{"type", "array"}, {"items", item}, {"minItems", 2}, {"maxItems", 2}};
}

Object ranged(const QJsonValue& type, double low, double high) {
    return {{"type", type}, {"minimum", low}, {"maximum", high}};
}

Object objectOf(const Object& properties, const Array& required = {}) {
    Object object{{"type", "object"}, {"properties", properties}};
    if (!required.empty())
        object["required"] = required;
    return object;
}

Object valueOf(const PropertyInfo& property) {
    Object number = ranged("number", property.minimum, property.maximum);
    switch (property.kind) {
    case ValueKind::Flag: return ofType("boolean");
    case ValueKind::Number: return number;
    case ValueKind::Vector: return pairOf(number);
    case ValueKind::Outline: return listOf(pairOf(number));
    case ValueKind::Text:
    case ValueKind::Key:
        return property.isCode ? Object{{"type", Array{"string", "array"}}, {"items", ofType("string")}}
                               : ofType("string");
    case ValueKind::Colour: return reference("color");
    case ValueKind::Reference:
        return ranged(property.optional ? QJsonValue(Array{"integer", "null"}) : "integer", 0, kMaxId);
    case ValueKind::Choice: {
        Array choices;
        for (const std::string_view choice : property.choices)
            choices << text(choice);
        return {{"enum", choices}};
    }
    case ValueKind::Integer:
    case ValueKind::Bits: break;
    }
    return ranged("integer", property.minimum, property.maximum);
}

Object described(const PropertyInfo& property) {
    Object value = valueOf(property);
    const QString unit = toQt(symbolOf(property.unit));
    value["title"] = unit.isEmpty() ? toQt(property.label) : toQt(property.label + " (") + unit + ')';
    if (!property.help.empty())
        value["description"] = toQt(property.help);
    return value;
}

/// The properties that the predicate picks, beside those given.
template <class Item, class Pick>
Object membersOf(Object members, Array required, const Pick& pick) {
    std::map<QString, Object> groups;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (!pick(property))
            continue;
        (property.group.empty() ? members : groups[text(property.group)])[text(property.keyInFile())] =
            described(property);
        if (property.required)
            required << toQt(property.name());
    }
    for (const auto& [name, grouped] : groups)
        members[name] = objectOf(grouped);
    return objectOf(members, required);
}

/// What all types have, and a condition for the rest of each type.
template <class Item>
Object itemOf(const Object& members, const Array& required = {}) {
    const auto shared = [](const PropertyInfo& property) { return property.types == ~0U; };
    Object item = membersOf<Item>(members, required, shared);
    if (std::ranges::all_of(propertiesOf<Item>(), shared))
        return item;
    Array conditions;
    for (const std::string_view type : findProperty(Item(), "type")->choices) {
        const auto own = [&](const PropertyInfo& property) {
            return !shared(property) && ((property.types >> conditions.size()) & 1U);
        };
        conditions << Object{{"if", objectOf({{"type", Object{{"const", text(type)}}}}, {"type"})},
                             {"then", membersOf<Item>({}, {}, own)}};
    }
    item["allOf"] = conditions;
    return item;
}

Object definitions() {
    const Object id = reference("id");
    const Object custom = reference("custom");
    const Object string = ofType("string");
    Object plot{{"quantity", string}};
    Kinds::forEach([&]<class Item>() { plot[Traits<Item>::info.one] = id; });
    const Object itemMetadata = itemOf<EditorMetadata>({{"id", id}, {"custom", custom}})["properties"].toObject();
    const auto metadataAnd = [&](const Object& own) {
        Object members = itemMetadata;
        for (auto member = own.begin(); member != own.end(); ++member)
            members[member.key()] = member.value();
        return members;
    };
    const Object against = plot;
    plot["against"] = objectOf(against, {"quantity"});
    const Object view{
        {"area", pairOf(pairOf(ofType("number")))},
        {"follow", id},
        {"slides",
         listOf(objectOf({{"file", string}, {"snapshot", string}, {"paused", ofType("boolean")}}), kMaxSlides)},
        {"trials", objectOf({{"columns", listOf(string)},
                             {"when", string},
                             {"x", ofType("integer")},
                             {"y", ofType("integer")},
                             {"fit", Object{{"enum", Array{"none", "line", "parabola", "power"}}}},
                             {"range", objectOf({{"control", string},
                                                 {"from", ofType("number")},
                                                 {"to", ofType("number")},
                                                 {"count", ofType("integer")}})},
                             {"rows", listOf(ofType("array"))}})},
        {"plots", listOf(objectOf(plot, {"quantity"}))}};
    Object all{
        {"id", ranged("integer", 0, kMaxId)},
        {"color", Object{{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}}},
        {"custom",
         Object{{"type", "object"},
                {"description", "Your own values: flags, numbers, text, or an object with one key, vec2 or color"}}},
        {"world", itemOf<World>({{"custom", custom}})},
        {"shape", itemOf<Shape>({{"custom", custom}})},
        {"body",
         itemOf<Body>(
             metadataAnd({{"shapes", listOf(reference("shape"))},
                          {"images", listOf(reference("image"))},
                          {"startsAsleep", Object{{"type", "boolean"},
                                                  {"description", "Keeps a body asleep although it has a velocity"}}}}),
             {"shapes"})},
        {"view", membersOf<View>(view, {}, [](const PropertyInfo&) { return true; })},
        {"moment",
         objectOf(
             {{"step", ranged("integer", 0, double(kMaxStep))},
              {"bodies", listOf(itemOf<Motion>({{"id", id}}, {"id"}))},
              {"brokenJoints", listOf(id)},
              {"removed", listOf(id)},
              {"born", listOf(itemOf<Motion>({{"id", id},
                                              {"template", id},
                                              {"emitter", id},
                                              {"with", id},
                                              {"step", ofType("integer")},
                                              {"fragment", objectOf({{"shape", ofType("integer")},
                                                                     {"mass", ofType("number")},
                                                                     {"points", listOf(pairOf(ofType("number")))},
                                                                     {"bodyAOf", listOf(id)},
                                                                     {"bodyBOf", listOf(id)}})}},
                                             {"id", "template"}))},
              {"bornJoints", listOf(objectOf({{"id", id},
                                              {"template", id},
                                              {"with", id},
                                              {"bodyA", id},
                                              {"bodyB", id},
                                              {"shift", pairOf(ofType("number"))},
                                              {"turn", ofType("number")}}))},
              {"particleSize", ofType("number")},
              {"liquids",
               listOf(objectOf({{"id", id}, {"poured", ofType("integer")}, {"particles", listOf(ofType("number"))}}))},
              {"scripts", ofType("object")},
              {"engine", objectOf({{"version", string}, {"digest", string}, {"state", string}, {"curves", string}})}})},
    };
    DrawnKinds::forEach([&]<class Item>() {
        all[Traits<Item>::info.one] =
            itemOf<Item>(std::is_same_v<Item, Image> ? metadataAnd({{"picture", string}}) : itemMetadata);
    });
    return all;
}

Object document() {
    const Object snapshot{{"allOf", Array{reference("moment"), objectOf({{"name", ofType("string")}})}}};
    Object members{{"format", Object{{"const", "topple"}}},
                   {"version", ranged("integer", 1, kNewestFileVersion)},
                   {"view", reference("view")},
                   {"world", reference("world")},
                   {"layers", listOf(ofType("string"), kLayerCount)},
                   {"snapshots", listOf(snapshot)},
                   {"moment", reference("moment")},
                   {"recording", objectOf({{"firstStep", ranged("integer", 0, double(kMaxStep) / 2)},
                                           {"bodies", listOf(reference("id"))},
                                           {"frames", listOf(ofType("string"))}})},
                   {"pictures", Object{{"type", "object"},
                                       {"additionalProperties", ofType("string")},
                                       {"description", "PNG or JPEG files in Base64, by the names that images give"}}}};
    Kinds::forEach([&]<class Item>() {
        constexpr KindInfo kind = Traits<Item>::info;
        Object list = listOf(reference(kind.one), kind.limit);
        if (kind.fileVersion > 1)
            list["description"] = QString("From version %1").arg(kind.fileVersion);
        members[kind.many] = list;
    });
    Object root = objectOf(members, {"format", "version"});
    root["$schema"] = "https://json-schema.org/draft/2020-12/schema";
    root["title"] = "Topple scene";
    root["description"] =
        "Unknown keys are allowed, and survive saving. `topple check` also tests geometry and references.";
    root["$defs"] = definitions();
    return root;
}

} // namespace
} // namespace schema

class SchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void followsThePropertyTable() {
        const QJsonDocument wanted(schema::document());
        const QString fresh = QStringLiteral(TOPPLE_BINARY_DIR "/topple.schema.json");
        writeFile(fresh, wanted.toJson());
        QVERIFY2(QJsonDocument::fromJson(readFile(sourcePath("docs/topple.schema.json"))) == wanted,
                 qPrintable("The property table has changed. Copy " + fresh + " into docs/."));
    }
};

TOPPLE_TEST(SchemaTest)
#include "schema_test.moc"
