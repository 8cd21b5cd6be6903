
#include "model/systems/script_api.h"
#include "model/core/text.h"
#include "model/edit/arrange/prefabs.h"
#include "model/edit/joints/joining.h"
#include "model/fields/controls.h"
#include "model/scene/items/rays.h"
#include "model/scene/items/shape_geometry.h"
#include "model/systems/shattering.h"

#include <ranges>

namespace topple {
namespace {

using script::pushItem;

constexpr float kMaxPush = 1e12F;
constexpr std::int64_t kCostOfSpawn = 500;

void charge(lua_State* lua, std::size_t instructions) {
    script::Sandbox::of(lua).charge(lua, std::int64_t(instructions));
}

/// The argument is an item, an id or a name. Null if the table has none such.
template <class Item>
const Item* itemNamed(lua_State* lua, const Table<Item>& table) {
    if (const auto item = script::itemAt(lua, 1))
        return item->kind == kKindOf<Item> ? table.find(item->idOf<Item>()) : nullptr;
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        const lua_Integer id = luaL_checkinteger(lua, 1);
        return id >= 0 && id <= kMaxId ? table.find(decltype(Item::id)(id)) : nullptr;
    }
    luaL_checktype(lua, 1, LUA_TSTRING);
    const std::string name = script::textAt(lua, 1);
    std::size_t passed = 0;
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const Item& item) { return ++passed, item.name == name; });
    charge(lua, passed / 4);
    return found == table.end() ? nullptr : &*found;
}

template <class Item>
int findItem(lua_State* lua) {
    const Item* item = itemNamed(lua, ofKind<Item>(hostOf(lua).run.scene()));
    item ? pushItem(lua, item->id) : lua_pushnil(lua);
    return 1;
}

int listBodies(lua_State* lua) {
    const Table<Body>& bodies = hostOf(lua).run.scene().bodies;
    const std::optional<std::string> name =
        lua_isnoneornil(lua, 1) ? std::nullopt : std::optional(script::textAt(lua, 1));
    charge(lua, bodies.size());
    lua_newtable(lua);
    for (lua_Integer count = 0; const Body& body : bodies) {
        if (body.enabled && (!name || body.name == *name)) {
            pushItem(lua, body.id);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

int spawnBody(lua_State* lua) {
    ScriptHost& host = hostOf(lua);
    const Body* templateBody = itemNamed(lua, host.run.design().bodies);
    if (const Body* copy = templateBody ? nullptr : itemNamed(lua, host.run.scene().bodies))
        templateBody = host.run.design().bodies.find(host.run.population().templateOf(copy->id));
    if (!templateBody)
        script::fail(lua, fmt::format("there is no body \"{}\" to spawn", firstCharacters(script::textAt(lua, 1), 40)));
    Motion motion = templateBody->start;
    if (lua_gettop(lua) > 1)
        motion.position = {numberAt(lua, 2), numberAt(lua, 3)};
    charge(lua, kCostOfSpawn);
    host.state.reset();
    const std::optional<BodyId> id = host.run.spawn(templateBody->id, motion);
    id ? pushItem(lua, *id) : lua_pushnil(lua);
    return 1;
}

/// Adds the item to the list on top of the stack, and under its name too unless another has that.
void addToParts(lua_State* lua, ItemRef item, const Scene& scene) {
    pushItem(lua, item);
    lua_rawseti(lua, -2, script::listLength(lua, lua_gettop(lua) - 1) + 1);
    if (const std::string name = scene.nameOf(item); !name.empty()) {
        if (lua_getfield(lua, -1, name.c_str()) == LUA_TNIL) {
            pushItem(lua, item);
            lua_setfield(lua, -3, name.c_str());
        }
        lua_pop(lua, 1);
    }
}

int spawnPrefabCopy(lua_State* lua) {
    ScriptHost& host = hostOf(lua);
    const Scene& design = host.run.design();
    const std::string name = luaL_checkstring(lua, 1);
    const Pose place{{numberAt(lua, 2), numberAt(lua, 3)}, lua_isnoneornil(lua, 4) ? 0 : numberAt(lua, 4)};
    charge(lua, host.run.scene().joints.size());
    auto& prefabs = host.index.prefabs;
    if (!prefabs) {
        prefabs.emplace();
        for (const auto& [each, copies] : prefabsOf(design))
            prefabs->emplace(each, plainestOf(copies, design));
    }
    if (!prefabs->contains(name))
        script::fail(lua, fmt::format("the scene has no copy of a prefab \"{}\" to spawn",
                                      firstCharacters(validUtf8(name), 40)));
    const PrefabParts& parts = prefabs->at(name);
    charge(lua, kCostOfSpawn * parts.size());
    host.state.reset();
    const ItemRefs copies =
        host.run.spawnPrefab(refsTo(std::views::values(parts)), place * frameOf(design, parts).inverse());
    if (copies.empty())
        return lua_pushnil(lua), 1;
    for (const ItemKind kind : {ItemKind::Body, ItemKind::Joint}) {
        lua_newtable(lua);
        for (const ItemRef copy : copies) {
            if (copy.kind == kind)
                addToParts(lua, copy, host.run.scene());
        }
    }
    return 2;
}

std::optional<float> cameraWidthAt(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index))
        return std::nullopt;
    const float width = numberAt(lua, index, kMostViewScale);
    luaL_argcheck(lua, width >= kLeastViewScale, index, "the width must be more than 0");
    return width;
}

int placeCamera(lua_State* lua) {
    std::optional<CameraAim>& camera = hostOf(lua).camera;
    camera = lua_gettop(lua) == 0
                 ? std::nullopt
                 : std::optional(CameraAim{{}, {numberAt(lua, 1), numberAt(lua, 2)}, cameraWidthAt(lua, 3)});
    return 0;
}

int followBody(lua_State* lua) {
    ScriptHost& host = hostOf(lua);
    const auto item = script::itemAt(lua, 1);
    luaL_argexpected(lua, lua_isnoneornil(lua, 1) || (item && item->kind == ItemKind::Body), 1, "body");
    host.camera = item ? std::optional(CameraAim{item->body(), {}, cameraWidthAt(lua, 2)}) : std::nullopt;
    return 0;
}

int readPointer(lua_State* lua) {
    const std::vector<HeldPointer>& held = hostOf(lua).run.pointers().held();
    if (held.empty())
        return lua_pushnil(lua), 1;
    script::pushFloat(lua, held.back().point.x);
    script::pushFloat(lua, held.back().point.y);
    held.back().pulled == kWorld ? lua_pushnil(lua) : pushItem(lua, held.back().pulled);
    return 3;
}

int showValue(lua_State* lua) {
    std::vector<ShownValue>& values = hostOf(lua).values;
    luaL_checkstring(lua, 1);
    charge(lua, 20);
    ShownValue shown{firstCharacters(script::textAt(lua, 1), ScriptHost::kLongestShown)};
    if (lua_type(lua, 2) == LUA_TNUMBER && std::isfinite(lua_tonumber(lua, 2)))
        shown.value = lua_tonumber(lua, 2) + 0.0;
    else if (lua_isboolean(lua, 2))
        shown.value = lua_toboolean(lua, 2) != 0;
    else
        shown.value = firstCharacters(script::shownTextAt(lua, 2), ScriptHost::kLongestShown);
    const auto known = std::ranges::find(values, shown.name, &ShownValue::name);
    if (lua_isnoneornil(lua, 2))
        values.erase(known, known == values.end() ? known : known + 1);
    else if (known != values.end())
        *known = std::move(shown);
    else if (values.size() < ScriptHost::kMostShown)
        values.push_back(std::move(shown));
    else
        script::fail(lua, fmt::format("at most {} values can be shown", ScriptHost::kMostShown));
    return 0;
}

int isKeyDown(lua_State* lua) {
    lua_pushboolean(lua, hostOf(lua).run.engine().keysDown().contains(luaL_checkstring(lua, 1)));
    return 1;
}

int readControl(lua_State* lua) {
    const Run& run = hostOf(lua).run;
    const Control* control = itemNamed(lua, ofKind<Control>(run.scene()));
    charge(lua, 50);
    const auto value =
        control ? valueOf(*control, {.scene = run.scene(), .keysDown = run.engine().keysDown()}) : std::nullopt;
    if (!value)
        lua_pushnil(lua);
    else if (control->type != ControlType::Slider)
        lua_pushboolean(lua, control->shareOf(*value) > 0.5F);
    else if (shownScale(unitOf(*control, run.scene())) != 1) // Storing radians blurs the last digit of degrees.
        lua_pushnumber(lua, roundedToDigits(*value, std::numeric_limits<float>::digits10));
    else
        script::pushFloat(lua, *value);
    return 1;
}

int timeOfRun(lua_State* lua) {
    const Run& run = hostOf(lua).run;
    lua_pushnumber(lua, run.scene().timeAt(run.step()));
    return 1;
}

int firstHit(lua_State* lua) {
    const Run& run = hostOf(lua).run;
    const Vec2 from{numberAt(lua, 1), numberAt(lua, 2)};
    const Vec2 to{numberAt(lua, 3), numberAt(lua, 4)};
    std::optional<std::pair<BodyId, RayHit>> first;
    std::size_t work = 0;
    for (const Body& body : run.scene().bodies) {
        const Motion motion = *run.motionOf(body.id);
        work += body.shapes.size();
        if (!body.enabled || distanceToSegment(motion.position, from, to) > reachOf(body))
            continue;
        const Transform place = run.scene().world.transformOf(motion.pose());
        for (const Shape& shape : body.shapes) {
            work += 4 + shape.points.size() / 4;
            const auto hit = shape.sensor ? std::nullopt : castRay(shape, place.toLocal(from), place.toLocal(to));
            if (hit && (!first || hit->share < first->second.share))
                first = {body.id, {hit->share, place.rotate(hit->normal)}};
        }
    }
    charge(lua, work);
    if (!first)
        return lua_pushnil(lua), 1;
    const Vec2 point = from + (to - from) * first->second.share;
    pushItem(lua, first->first);
    for (const float value : {point.x, point.y, first->second.normal.x, first->second.normal.y})
        script::pushComputedFloat(lua, value);
    return 5;
}

ItemRef selfOf(lua_State* lua, ItemKind kind) {
    const auto item = script::itemAt(lua, 1);
    if (!item || item->kind != kind)
        script::fail(lua, fmt::format("this is a method of a {}, and is called with a colon", infoOf(kind).singular()));
    return *item;
}

int pushBody(lua_State* lua) {
    hostOf(lua).run.push(
        {selfOf(lua, ItemKind::Body).body(), {numberAt(lua, 2, kMaxPush), numberAt(lua, 3, kMaxPush)}});
    return 0;
}

int twistBody(lua_State* lua) {
    hostOf(lua).run.push({selfOf(lua, ItemKind::Body).body(), {}, numberAt(lua, 2, kMaxPush)});
    return 0;
}

int kickBody(lua_State* lua) {
    ScriptHost& host = hostOf(lua);
    const BodyId id = selfOf(lua, ItemKind::Body).body();
    const Vec2 impulse{numberAt(lua, 2, kMaxPush), numberAt(lua, 3, kMaxPush)};
    charge(lua, 20);
    if (const Body* body = host.run.scene().bodies.find(id)) {
        const Transform place = host.run.scene().world.transformOf(host.run.motionOf(id)->pose());
        const Vec2 anchor =
            lua_gettop(lua) > 3 ? place.toLocal({numberAt(lua, 4), numberAt(lua, 5)}) : massOf(*body).center;
        host.state.reset();
        host.run.apply(Kick{id, anchor, impulse});
    }
    return 0;
}

int removeBody(lua_State* lua) {
    hostOf(lua).removed.insert(selfOf(lua, ItemKind::Body).body());
    return 0;
}

int shatterBody(lua_State* lua) {
    constexpr std::size_t kCostOfShattering = 20 * kCostOfSpawn;
    ScriptHost& host = hostOf(lua);
    const BodyId id = selfOf(lua, ItemKind::Body).body();
    std::vector<BodyId> fragments;
    if (const Body* body = host.run.scene().bodies.find(id)) {
        const Vec2 point = lua_gettop(lua) > 1 ? Vec2{numberAt(lua, 2), numberAt(lua, 3)}
                                               : boundsOf(*body, host.run.motionOf(id)->transform()).center();
        charge(lua, kCostOfShattering + host.run.scene().joints.size());
        host.state.reset();
        fragments = shatter(host.run, {{id, point}});
    }
    lua_newtable(lua);
    for (lua_Integer count = 0; const BodyId fragment : fragments) {
        pushItem(lua, fragment);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int shapeOfBody(lua_State* lua) {
    const lua_Integer number = luaL_checkinteger(lua, 2);
    const ItemRef shape(ItemKind::Shape, selfOf(lua, ItemKind::Body).id,
                        std::uint32_t(std::clamp<lua_Integer>(number, 0, kMaxId) - 1));
    hostOf(lua).run.scene().contains(shape) ? pushItem(lua, shape) : lua_pushnil(lua);
    return 1;
}

int driveJoint(lua_State* lua) {
    Run& run = hostOf(lua).run;
    const Joint* joint = run.scene().joints.find(selfOf(lua, ItemKind::Joint).joint());
    if (joint && canHaveMotor(*joint) && !joint->enableMotor) {
        const bool needsStrength =
            (joint->type == JointType::Prismatic ? joint->maxMotorForce : joint->maxMotorTorque) == 0;
        Draft draft(run.scene(), nullptr);
        charge(lua, kCostOfChange + (needsStrength ? run.scene().joints.size() : 0));
        if (needsStrength)
            switchMotorOn(draft, joint->id);
        else
            draft.change(joint->id, [](Joint& driven) { driven.enableMotor = true; });
        if (const auto problem = run.alter(draft.scene))
            script::fail(lua, problem->text());
    }
    lua_settop(lua, 2);
    lua_pushliteral(lua, "motorSpeed");
    lua_insert(lua, 2);
    return setProperty(lua);
}

} // namespace

std::string placeInScript(const Script& script, int line) {
    return line > 0 ? fmt::format("{}, line {}", describe(script), line) : describe(script);
}

const script::Api& scriptApi() {
    static const std::vector<luaL_Reg> functions{{"body", findItem<Body>},   {"joint", findItem<Joint>},
                                                 {"force", findItem<Force>}, {"emitter", findItem<Emitter>},
                                                 {"bodies", listBodies},     {"spawn", spawnBody},
                                                 {"show", showValue},        {"keyDown", isKeyDown},
                                                 {"time", timeOfRun},        {"ray", firstHit},
                                                 {"control", readControl},   {"label", findItem<Label>},
                                                 {"image", findItem<Image>}, {"spawnPrefab", spawnPrefabCopy},
                                                 {"pointer", readPointer},   {"camera", placeCamera},
                                                 {"follow", followBody},     {"liquid", findItem<Liquid>}};
    static const std::vector<luaL_Reg> methods{{"push", pushBody},       {"twist", twistBody},   {"kick", kickBody},
                                               {"remove", removeBody},   {"shape", shapeOfBody}, {"drive", driveJoint},
                                               {"shatter", shatterBody}, {"get", getProperty},   {"set", setProperty}};
    static const script::Api api{functions, methods, getProperty, getCustomProperty, setProperty};
    return api;
}

} // namespace topple
