#include "model/systems/script_api.h"

#include "model/core/text.h"
#include "model/fields/members.h"

namespace topple {
namespace {

using script::fail;

/// What a lookup by name costs, in instructions.
constexpr std::int64_t kCostOfLookup = 20;
/// A label needs some text, so one that a script has emptied holds a space without width.
constexpr const char* kBlankLabel = "\u200B";

/// The item and the key that a script reads or sets, from the first two arguments.
struct Access {
    explicit Access(lua_State* lua)
        : host(hostOf(lua)), item(itemOf(lua)),
          hasDeparted(host.readsDeparted && (item.kind == ItemKind::Body || item.kind == ItemKind::Shape) &&
                      host.run.departed().contains(item)),
          scene(hasDeparted ? host.run.departed() : host.run.scene()), key(script::bytesAt(lua, 2)),
          isThere(isScriptable(item.kind) && scene.contains(item)) {}

    static ItemRef itemOf(lua_State* lua) {
        luaL_argexpected(lua, lua_islightuserdata(lua, 1), 1, "item");
        luaL_checktype(lua, 2, LUA_TSTRING);
        return *script::itemAt(lua, 1);
    }

    std::string name() const { return validUtf8(key); }

    /// The item's custom property of this name, or null.
    const CustomValue* custom(lua_State* lua) const {
        const std::vector<CustomProperty>& all = customPropertiesOf(scene, item);
        if (all.empty())
            return nullptr;
        script::Sandbox::of(lua).charge(lua, std::ssize(all) / 4);
        const auto own = std::ranges::find(all, name(), &CustomProperty::name);
        return own == all.end() ? nullptr : &own->value;
    }

    /// Prints a warning among the output of the script, once for each key.
    void warn(lua_State* lua, const std::string& cause) const {
        script::Sandbox& sandbox = script::Sandbox::of(lua);
        if (host.warnedOf.size() < ScriptHost::kMostWarnings && host.warnedOf.insert(name()).second)
            sandbox.printed.push_back(
                fmt::format("warning: {}: {}", placeInScript(host.script, sandbox.currentLine()), cause));
    }

    bool isCustomOfAnyItem() const {
        if (!host.index.customNames)
            host.index.customNames = customNamesOf(host.run.design());
        return host.index.customNames->contains(name());
    }

    /// Any item may lack a custom property or a built-in key that others have.
    void warnIfNoItemHasIt(lua_State* lua) const {
        if (!isCustomOfAnyItem() && fieldsNamed(item.kind, key).empty())
            warn(lua, fmt::format("no {} has a member \"{}\", so it is nil", infoOf(item.kind).singular(),
                                  firstCharacters(name(), 40)));
    }

    [[noreturn]] void failAsUnknown(lua_State* lua) const {
        fail(lua,
             fmt::format(
                 "{} has no property \"{}\"; to keep a value of your own, add that custom property to some item first",
                 describe(item, scene), firstCharacters(name(), 40)));
    }

    ScriptHost& host;
    ItemRef item;
    bool hasDeparted; ///< It can be read as it was last, but not set.
    const Scene& scene;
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
    else if constexpr (std::is_same_v<T, std::string>)
        script::pushBytes(lua, content == kBlankLabel ? "" : firstCharacters(content, 1000));
    else if constexpr (std::is_same_v<T, Color>)
        script::pushBytes(lua, content.text());
    else
        lua_pushnil(lua);
}

void pushValue(lua_State* lua, const Value& value, const PropertyInfo& info) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (whole && info.kind == ValueKind::Choice)
        script::pushBytes(lua, info.choices[*whole]);
    else if (whole && info.kind == ValueKind::Reference)
        script::pushItem(lua, {info.target, std::uint32_t(*whole)});
    else
        std::visit([lua](const auto& content) { pushContent(lua, content); }, value);
}

Value valueAt(lua_State* lua, int index, const PropertyInfo& info) {
    if (lua_isnoneornil(lua, index))
        return {};
    std::string text = script::shownTextAt(lua, index);
    switch (info.kind) {
    case ValueKind::Flag: return lua_isboolean(lua, index) ? Value(lua_toboolean(lua, index) != 0) : Value(text);
    case ValueKind::Number:
        return lua_type(lua, index) == LUA_TNUMBER ? Value(numberAt(lua, index, 1e30F)) : Value(text);
    case ValueKind::Integer:
    case ValueKind::Bits: return std::int64_t(luaL_checkinteger(lua, index));
    case ValueKind::Choice:
        if (const auto found = std::ranges::find(info.choices, text); found != info.choices.end())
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
    fail(lua, fmt::format("{} cannot be \"{}\"", info.name(), firstCharacters(text, 40)));
}

/// Pushes a body's template, or one of the members that scripts read most. Those come straight from the run, with no
/// state to build and at no charge. False for any other key.
bool pushDirectMember(lua_State* lua, const Access& access) {
    const Run& run = access.host.run;
    const BodyId id = access.item.body();
    const Body& body = *access.scene.bodies.find(id);
    const auto pushNumber = [lua](float number, std::optional<float> typed) {
        number == typed ? script::pushFloat(lua, number) : script::pushComputedFloat(lua, number);
    };
    if (const MotionPart part = motionPartNamed(access.key)) {
        pushNumber(*(PartialMotion::all(access.hasDeparted ? body.start : *run.motionOf(id)).*part),
                   PartialMotion::all(body.start).*part);
    } else if (access.key == "name") {
        pushContent(lua, body.name);
    } else if (access.key == "mass") {
        pushNumber(body.mass ? *body.mass : massOf(body).mass, body.mass);
    } else if (access.key == "template") {
        const BodyId templateId = run.templateOf(id);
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

/// Empty for nil. A text is a colour where the property is one already.
std::optional<CustomValue> customValueAt(lua_State* lua, const Access& access) {
    const CustomValue* old = access.custom(lua);
    if (lua_isnoneornil(lua, 3))
        return std::nullopt;
    if (lua_isboolean(lua, 3))
        return lua_toboolean(lua, 3) != 0;
    if (lua_isinteger(lua, 3))
        return std::int64_t(lua_tointeger(lua, 3));
    if (lua_type(lua, 3) == LUA_TNUMBER && std::isfinite(lua_tonumber(lua, 3)))
        return lua_tonumber(lua, 3);
    if (lua_type(lua, 3) == LUA_TSTRING) {
        const auto color = std::get_if<Color>(old) ? Color::parse(script::textAt(lua, 3)) : std::nullopt;
        return color ? CustomValue(*color) : CustomValue(script::textAt(lua, 3));
    }
    if (lua_istable(lua, 3) && lua_getfield(lua, 3, "x") == LUA_TNUMBER && lua_getfield(lua, 3, "y") == LUA_TNUMBER)
        return Vec2{numberAt(lua, -2, 1e30F), numberAt(lua, -1, 1e30F)};
    fail(lua,
         fmt::format("the custom property \"{}\" takes a finite number, a text, a flag, nil, or a table with x and y",
                     firstCharacters(access.name(), 40)));
}

/// Calls change(draft), and has the run take the result.
void alterRun(lua_State* lua, std::int64_t changes, const std::function<void(Draft&)>& change) {
    ScriptHost& host = hostOf(lua);
    script::Sandbox::of(lua).charge(lua, kCostOfChange * changes);
    Draft draft(host.run.scene(), nullptr);
    change(draft);
    if (const auto problem = host.run.alter(draft.scene))
        fail(lua, problem->text());
}

void setCustomOf(lua_State* lua, const Access& access) {
    const std::optional<CustomValue> value = customValueAt(lua, access);
    alterRun(lua, 1, [&](Draft& draft) {
        withKind(access.item.kind, [&]<class Item>() {
            draft.change<Item>(access.item, [&](Item& item) { setCustomValue(item.extras, access.name(), value); });
        });
    });
}

/// The third argument is the image of the design whose picture is to show.
void setPictureOf(lua_State* lua, const Access& access) {
    const auto other = script::itemAt(lua, 3);
    const Image* source =
        other && other->kind == kKindOf<Image> ? access.host.run.design().find<Image>(*other) : nullptr;
    if (!source)
        fail(lua, "a picture is set to that of another image, as in face.picture = image(\"sad\")");
    alterRun(lua, 1, [&](Draft& draft) {
        draft.change<Image>(access.item, [&](Image& image) { image.picture = source->picture; });
    });
}

} // namespace

ScriptHost& hostOf(lua_State* lua) {
    void* host = script::Sandbox::of(lua).host;
    if (!host)
        fail(lua, "the world can be reached only from a handler; move this into onStart()");
    return *static_cast<ScriptHost*>(host);
}

float numberAt(lua_State* lua, int index, float limit) {
    const double number = luaL_checknumber(lua, index);
    if (!(std::abs(number) <= limit))
        fail(lua, fmt::format("a number must be within ±{:g} here, not {:g}", limit, number));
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
        access.key == "id"       ? lua_pushinteger(lua, access.item.id)
        : access.key == "exists" ? lua_pushboolean(lua, access.isThere && !access.hasDeparted &&
                                                            !(access.item.kind == ItemKind::Body &&
                                                              access.host.removed.contains(access.item.body())))
                                 : lua_pushnil(lua);
        return 1;
    }
    if (access.item.kind == ItemKind::Body && pushDirectMember(lua, access))
        return 1;
    script::Sandbox& sandbox = script::Sandbox::of(lua);
    sandbox.charge(lua, kCostOfLookup);
    const std::optional<Member> member = findMember(access.scene, access.item, access.key);
    if (!member)
        access.warnIfNoItemHasIt(lua);
    if (!member || !member->isReadable())
        return lua_pushnil(lua), 1;
    const Field* field = member->field;
    std::optional<WorldState> ofDeparted;
    std::optional<WorldState>& state = access.hasDeparted ? ofDeparted : access.host.state;
    const bool needsState = field->live || field->key == "subSteps"; // Auto chooses them as it runs.
    if (needsState && !state) {
        sandbox.charge(lua, std::int64_t(access.scene.bodies.size() + access.scene.joints.size()));
        state = access.hasDeparted ? WorldState::of(access.scene) : access.host.run.state();
    }
    const WorldState still{.scene = {.world = access.scene.world}};
    const Value value = member->read({access.scene, needsState ? *state : still});
    if (const auto* number = std::get_if<float>(&value); number && field->live)
        script::pushComputedFloat(lua, *number);
    else
        pushValue(lua, value, *member->info);
    return 1;
}

int setProperty(lua_State* lua) {
    const Access access(lua);
    if (!access.isThere || access.hasDeparted)
        return 0;
    access.host.state.reset();
    if (access.custom(lua))
        return setCustomOf(lua, access), 0;
    if (access.item.kind == kKindOf<Image> && access.key == "picture")
        return setPictureOf(lua, access), 0;
    if (const MotionPart part = motionPartNamed(access.key);
        access.item.kind == ItemKind::Body && (part || access.key == "awake")) {
        setMotionOf(lua, access, part);
        return 0;
    }
    const std::optional<Member> member = findMember(access.scene, access.item, access.key);
    if (!member && access.isCustomOfAnyItem())
        return setCustomOf(lua, access), 0;
    if (!member)
        access.failAsUnknown(lua);
    const Field* field = member->field;
    const PropertyInfo& info = *member->info;
    if (!field->write || field->live || info.key.empty() || !isSettable(field->owner, info))
        fail(lua, fmt::format("a script cannot set {}", field->key));
    if (field->owner != ItemKind::Shape && access.key != "hidden" && findProperty(EditorMetadata(), access.key)) {
        access.warn(lua, fmt::format("{} is no part of a run, so setting it does nothing", field->key));
        return 0;
    }
    Value value = valueAt(lua, 3, info);
    if (const auto* text = std::get_if<std::string>(&value); text && field->key == "text" && trimmed(*text).empty())
        value = std::string(kBlankLabel);
    if (const std::string refusal = info.refusal(value); !refusal.empty())
        fail(lua, field->key + ' ' + refusal);

    const auto changes = member->isOfShapes() ? std::ssize(access.scene.bodies.find(access.item.body())->shapes) : 1;
    alterRun(lua, changes, [&](Draft& draft) { member->write(draft, value, When::Start); });
    return 0;
}

} // namespace topple
