#include "model/run/script_properties.h"

#include "model/fields/field.h"

namespace topple {
namespace {

using script::fail;

/// What a lookup by name and a change of a property cost, in instructions.
constexpr std::int64_t kCostOfLookup = 20;
constexpr std::int64_t kCostOfChange = 200;

using MotionPart = std::optional<float> PartialMotion::*;

MotionPart motionPartNamed(std::string_view key) {
    using Part = PartialMotion;
    static constexpr std::array<std::pair<std::string_view, MotionPart>, 11> kParts{
        {{"x", &Part::x},
         {"y", &Part::y},
         {"vx", &Part::velocityX},
         {"vy", &Part::velocityY},
         {"angle", &Part::angle},
         {"spin", &Part::angularVelocity},
         {"position.x", &Part::x},
         {"position.y", &Part::y},
         {"linearVelocity.x", &Part::velocityX},
         {"linearVelocity.y", &Part::velocityY},
         {"angularVelocity", &Part::angularVelocity}}};
    const auto found = std::ranges::find(kParts, key, &std::pair<std::string_view, MotionPart>::first);
    return found == kParts.end() ? nullptr : found->second;
}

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
    else if constexpr (std::is_floating_point_v<T>)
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
    if (const MotionPart part = motionPartNamed(access.key)) {
        lua_pushnumber(lua, *(PartialMotion::all(*run.motionOf(id)).*part));
    } else if (access.key == "name") {
        pushContent(lua, access.scene.bodies.find(id)->name);
    } else if (access.key == "mass") {
        lua_pushnumber(lua, massOf(*access.scene.bodies.find(id)).mass);
    } else if (access.key == "template") {
        const BodyId pattern = run.population().patternOf(id);
        pattern == kWorld ? lua_pushnil(lua) : script::pushItem(lua, pattern);
    } else {
        return false;
    }
    return true;
}

bool pushCustom(lua_State* lua, const Access& access) {
    bool found = false;
    withKind(access.item.kind, [&]<class Item>() {
        const auto& custom = access.scene.find<Item>(access.item)->extras.custom;
        script::Sandbox::of(lua).charge(lua, std::ssize(custom));
        if (const auto own = std::ranges::find(custom, access.name(), &CustomProperty::name); own != custom.end()) {
            std::visit([lua](const auto& content) { pushContent(lua, content); }, own->value);
            found = true;
        }
    });
    return found;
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

int getProperty(lua_State* lua) {
    const Access access(lua);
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
    // The world's title and description are no part of the run.
    if (!field || (owner.kind == ItemKind::World && field->kind() == ValueKind::Text)) {
        if (!pushCustom(lua, access)) // Any name may be that of a custom property which this one lacks.
            lua_pushnil(lua);
        return 1;
    }
    std::optional<WorldState>& state = access.host.state;
    if (field->live && !state) {
        sandbox.charge(lua, std::int64_t(access.scene.bodies.size() + access.scene.joints.size()));
        state = access.host.run.state();
    }
    const WorldState still{.scene = {.world = access.scene.world}};
    pushValue(lua, field->read({access.scene, field->live ? *state : still}, owner),
              *field->declarationFor(access.scene, owner));
    return 1;
}

int setProperty(lua_State* lua) {
    const Access access(lua);
    if (!access.isThere)
        return 0;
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
