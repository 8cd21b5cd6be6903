#include "model/run/script_properties.h"

#include "model/fields/field.h"
#include "model/run/script_members.h"

namespace topple {
namespace {

using script::fail;

/// What a lookup by name costs, in instructions.
constexpr std::int64_t kCostOfLookup = 20;

struct Access {
    explicit Access(lua_State* lua) : host(hostOf(lua)), scene(host.run.scene()) {
        luaL_argexpected(lua, lua_islightuserdata(lua, 1), 1, "item");
        luaL_checktype(lua, 2, LUA_TSTRING);
        item = *script::itemAt(lua, 1);
        key = script::bytesAt(lua, 2);
        isThere = infoOf(item.kind).affectsRun && scene.contains(item);
    }

    QString name() const { return QString::fromUtf8(key); }

    /// Null if it has none. A body stands for its shapes.
    const Field* field(ItemRef& owner) const {
        for (const ItemRef each : {item, item.kind == ItemKind::Body ? ItemRef(ItemKind::Shape, item.id) : item}) {
            const QString wanted = name();
            for (const Field& field : fieldsOf(each.kind)) {
                if (field.key == wanted && field.declarationFor(scene, each)) {
                    owner = each;
                    return &field;
                }
            }
        }
        return nullptr;
    }

    /// Null if it has none.
    const CustomValue* custom(lua_State* lua) const {
        const CustomValue* value = nullptr;
        withKind(item.kind, [&]<class Item>() {
            const auto& all = scene.find<Item>(item)->extras.custom;
            if (all.empty())
                return;
            script::Sandbox::of(lua).charge(lua, std::ssize(all) / 4);
            const auto own = std::ranges::find(all, name(), &CustomProperty::name);
            value = own == all.end() ? nullptr : &own->value;
        });
        return value;
    }

    /// Puts a line among what the script prints, once for each key.
    void warn(lua_State* lua, const QString& cause) const {
        script::Sandbox& sandbox = script::Sandbox::of(lua);
        if (host.warnedOf.size() < ScriptHost::kMostWarnings && host.warnedOf.insert(name()).second)
            sandbox.printed
                << QObject::tr("warning: %1: %2").arg(placeInScript(host.script, sandbox.currentLine()), cause);
    }

    /// Any item may lack a custom property or a built-in key that others have.
    void warnIfNoItemHasIt(lua_State* lua) const {
        if (!host.customNames)
            host.customNames = customNamesOf(host.run.design());
        if (!host.customNames->contains(name()) && !builtInMembersOf(item.kind).contains(name()))
            warn(lua, QObject::tr("no %1 has a member \"%2\", so it is nil")
                          .arg(infoOf(item.kind).singular(), name().left(40)));
    }

    [[noreturn]] void failAsUnknown(lua_State* lua) const {
        fail(lua, QObject::tr("%1 has no property \"%2\"").arg(describe(item, scene), name().left(40)));
    }

    ScriptHost& host;
    const Scene& scene;
    ItemRef item;
    std::string_view key;
    bool isThere;
};

template <class T>
void pushContent(lua_State* lua, const T& content) {
    if constexpr (std::is_same_v<T, bool>)
        lua_pushboolean(lua, content);
    else if constexpr (std::is_integral_v<T>)
        lua_pushinteger(lua, content);
    else if constexpr (std::is_same_v<T, float>)
        script::pushFloat(lua, content);
    else if constexpr (std::is_same_v<T, double>)
        lua_pushnumber(lua, content);
    else if constexpr (std::is_same_v<T, QString>)
        script::pushText(lua, content.left(1000));
    else if constexpr (std::is_same_v<T, Color>)
        script::pushText(lua, content.text());
    else
        lua_pushnil(lua);
}

void pushValue(lua_State* lua, const Value& value, const PropertyInfo& info) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (whole && info.kind == ValueKind::Choice)
        lua_pushlstring(lua, info.choices[*whole].data(), info.choices[*whole].size());
    else if (whole && info.kind == ValueKind::Reference)
        script::pushItem(lua, {info.target, std::uint32_t(*whole)});
    else
        std::visit([lua](const auto& content) { pushContent(lua, content); }, value);
}

Value valueAt(lua_State* lua, int index, const PropertyInfo& info) {
    if (lua_isnoneornil(lua, index))
        return {};
    QString text = script::textAt(lua, index);
    switch (info.kind) {
    case ValueKind::Flag: return lua_isboolean(lua, index) ? Value(lua_toboolean(lua, index) != 0) : Value(text);
    case ValueKind::Number:
        return lua_type(lua, index) == LUA_TNUMBER ? Value(numberAt(lua, index, 1e30F)) : Value(text);
    case ValueKind::Integer:
    case ValueKind::Bits: return std::int64_t(luaL_checkinteger(lua, index));
    case ValueKind::Choice:
        if (const auto found = std::ranges::find(info.choices, text.toStdString()); found != info.choices.end())
            return std::int64_t(found - info.choices.begin());
        break;
    case ValueKind::Colour:
        if (const auto color = Color::parse(text))
            return *color;
        break;
    case ValueKind::Text:
    case ValueKind::Key: return text;
    case ValueKind::Vector:
    case ValueKind::Outline:
    case ValueKind::Reference: break;
    }
    fail(lua, QObject::tr("%1 cannot be \"%2\"").arg(info.name(), text.left(40)));
}

/// False if the key is none of those that a body has besides its fields.
bool pushOwnOfBody(lua_State* lua, const Access& access) {
    const Run& run = access.host.run;
    const BodyId id = access.item.body();
    const Body& body = *access.scene.bodies.find(id);
    const auto pushNumber = [lua](float number, std::optional<float> typed) {
        number == typed ? script::pushFloat(lua, number) : script::pushComputedFloat(lua, number);
    };
    if (const MotionPart part = motionPartNamed(access.key)) {
        pushNumber(*(PartialMotion::all(*run.motionOf(id)).*part), PartialMotion::all(body.start).*part);
    } else if (access.key == "name") {
        pushContent(lua, body.name);
    } else if (access.key == "mass") {
        pushNumber(massOf(body).mass, body.mass);
    } else if (access.key == "template") {
        const BodyId templateId = run.population().templateOf(id);
        templateId == kWorld ? lua_pushnil(lua) : script::pushItem(lua, templateId);
    } else {
        return false;
    }
    return true;
}

bool pushCustom(lua_State* lua, const Access& access) {
    const CustomValue* value = access.isThere ? access.custom(lua) : nullptr;
    if (const auto* vector = std::get_if<Vec2>(value)) {
        lua_newtable(lua);
        for (const auto& [axis, coordinate] : {std::pair{"x", vector->x}, {"y", vector->y}}) {
            script::pushFloat(lua, coordinate);
            lua_setfield(lua, -2, axis);
        }
    } else if (value) {
        std::visit([lua](const auto& content) { pushContent(lua, content); }, *value);
    }
    return value != nullptr;
}

/// For tables, an outline has the count of its points and a shape has its number, which no script means by the
/// `points` or the `number` of a body. The world's title and description are no part of the run.
bool isOnlyForPeople(const Access& access, const Field& field) {
    bool isOutline = false;
    withKind(field.owner, [&]<class Item>() {
        isOutline = std::ranges::any_of(propertiesOf<Item>(), [&](const PropertyInfo& property) {
            return property.kind == ValueKind::Outline && property.key == access.key;
        });
    });
    return isOutline || (field.owner != access.item.kind && access.key == "number") ||
           (field.owner == ItemKind::World && field.kind() == ValueKind::Text);
}

void setMotionOf(lua_State* lua, const Access& access, MotionPart part) {
    Run& run = access.host.run;
    const BodyId id = access.item.body();
    PartialMotion motion;
    part ? void(motion.*part = numberAt(lua, 3)) : void(motion.awake = lua_toboolean(lua, 3));
    script::Sandbox::of(lua).charge(lua, kCostOfLookup);
    if (access.scene.bodies.find(id)->moves())
        return run.setMotion(id, motion);
    Draft draft(access.scene, nullptr);
    draft.setMotion(id, motion);
    script::Sandbox::of(lua).charge(lua, kCostOfChange);
    run.alter(draft.scene);
}

} // namespace

ScriptHost& hostOf(lua_State* lua) {
    void* host = script::Sandbox::of(lua).host;
    if (!host)
        fail(lua, QObject::tr("the world can be reached only from a handler; move this into onStart()"));
    return *static_cast<ScriptHost*>(host);
}

float numberAt(lua_State* lua, int index, float limit) {
    const double number = luaL_checknumber(lua, index);
    if (!(std::abs(number) <= limit))
        fail(lua, QObject::tr("a number must be within ±%1 here, not %2").arg(limit).arg(number));
    return float(number);
}

int getCustomProperty(lua_State* lua) {
    return script::Sandbox::of(lua).host && pushCustom(lua, Access(lua)) ? 1 : 0;
}

int getProperty(lua_State* lua) {
    const Access access(lua);
    if (pushCustom(lua, access))
        return 1;
    if (access.key == "id" || access.key == "exists" || !access.isThere) {
        access.key == "id" ? lua_pushinteger(lua, access.item.id)
        : access.key == "exists"
            ? lua_pushboolean(lua, access.isThere && !(access.item.kind == ItemKind::Body &&
                                                       access.host.removed.contains(access.item.body())))
            : lua_pushnil(lua);
        return 1;
    }
    if (access.item.kind == ItemKind::Body && pushOwnOfBody(lua, access))
        return 1;
    script::Sandbox& sandbox = script::Sandbox::of(lua);
    sandbox.charge(lua, kCostOfLookup);
    ItemRef owner;
    const Field* field = access.field(owner);
    if (!field)
        access.warnIfNoItemHasIt(lua);
    if (!field || isOnlyForPeople(access, *field))
        return lua_pushnil(lua), 1;
    std::optional<WorldState>& state = access.host.state;
    if (field->live && !state) {
        sandbox.charge(lua, std::int64_t(access.scene.bodies.size() + access.scene.joints.size()));
        state = access.host.run.state();
    }
    const WorldState still{.scene = {.world = access.scene.world}};
    const Value value = field->read({access.scene, field->live ? *state : still}, owner);
    if (const auto* number = std::get_if<float>(&value); number && field->live)
        script::pushComputedFloat(lua, *number);
    else
        pushValue(lua, value, *field->declarationFor(access.scene, owner));
    return 1;
}

int setProperty(lua_State* lua) {
    const Access access(lua);
    if (!access.isThere)
        return 0;
    if (access.custom(lua))
        fail(lua, QObject::tr("a script cannot set the custom property \"%1\"").arg(access.name().left(40)));
    access.host.state.reset();
    if (const MotionPart part = motionPartNamed(access.key);
        access.item.kind == ItemKind::Body && (part || access.key == "awake")) {
        setMotionOf(lua, access, part);
        return 0;
    }
    ItemRef owner;
    const Field* field = access.field(owner);
    if (!field)
        access.failAsUnknown(lua);
    const PropertyInfo& info = *field->declarationFor(access.scene, owner);
    if (!field->write || field->live || info.key.empty() || !isSettable(owner.kind, info))
        fail(lua, QObject::tr("a script cannot set %1").arg(field->key));
    if (field->owner != ItemKind::Shape && findProperty(EditorMetadata(), access.key)) {
        access.warn(lua, QObject::tr("%1 is no part of a run, so setting it does nothing").arg(field->key));
        return 0;
    }
    const Value value = valueAt(lua, 3, info);
    if (const QString refusal = info.refusal(value); !refusal.isEmpty())
        fail(lua, field->key + ' ' + refusal);

    Draft draft(access.scene, nullptr);
    for (bool more = true; more; more = owner.kind != access.item.kind && draft.scene.contains(owner)) {
        script::Sandbox::of(lua).charge(lua, kCostOfChange);
        if (field->declarationFor(draft.scene, owner))
            field->write(draft, owner, value, When::Start);
        ++owner.index;
    }
    if (const auto problem = access.host.run.alter(draft.scene))
        fail(lua, problem->text());
    return 0;
}

} // namespace topple
