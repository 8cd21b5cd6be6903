#include "tests/support/scenes.h"

#include "model/edit/shapes/sketching.h"

#include <random>

namespace topple::test {

Body bodyAt(Vec2 position, const Shape& shape, BodyType type) {
    return {.type = type, .start = {position}, .shapes = {shape}};
}

Shape withSurface(Shape shape, float friction, float restitution) {
    shape.friction = friction;
    shape.restitution = restitution;
    return shape;
}

Body barBetween(Vec2 from, Vec2 to, float thickness) {
    return {.start = {(from + to) / 2, std::atan2(to.y - from.y, to.x - from.x)},
            .shapes = {Shape::box(distance(from, to), thickness)}};
}

Joint pinAt(const Scene& scene, BodyId a, BodyId b, Vec2 point) {
    return {.bodyA = a,
            .bodyB = b,
            .anchorA = scene.startOf(a).transform().toLocal(point),
            .anchorB = scene.startOf(b).transform().toLocal(point),
            .referenceAngle = scene.startOf(b).angle - scene.startOf(a).angle};
}

BodyId addLinks(Scene& scene, const Points& line, float thickness) {
    BodyId last = kWorld;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const BodyId link = scene.bodies.add(barBetween(line[i - 1], line[i], thickness));
        scene.joints.add(pinAt(scene, std::exchange(last, link), link, line[i - 1]));
    }
    return last;
}

Points catenary(Vec2 from, int links, float link, float slope) {
    Points line{from};
    for (int i = 0; i < links; ++i)
        line.push_back(line.back() + normalized({1, slope * (2 * float(i) / float(links - 1) - 1)}) * link);
    return line;
}

Scene sceneWithFloor(float width) {
    Scene scene;
    scene.bodies.add(bodyAt({0, -0.5F}, Shape::box(width, 1), BodyType::Static));
    return scene;
}

Scene collapsingPile(int boxes) {
    Scene scene = sceneWithFloor();
    for (int i = 0; i < boxes; ++i)
        scene.bodies.add(bodyAt({0.06F * float(i), 0.5F + 1.02F * float(i)}, Shape::box(1, 1)));
    return scene;
}

Scene pyramidScene(int rows) {
    Scene scene = sceneWithFloor(3 * float(rows));
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i)
            scene.bodies.add(
                bodyAt({1.1F * (float(i) - float(rows - row) / 2), 0.51F + 1.02F * float(row)}, Shape::box(1, 1)));
    }
    return scene;
}

Scene tumblerScene(int boxes) {
    Scene scene;
    scene.bodies.add({.type = BodyType::Kinematic,
                      .start = {.angularVelocity = 0.5F},
                      .shapes = {Shape::box(21, 1, {0, 10}), Shape::box(21, 1, {0, -10}), Shape::box(1, 21, {10, 0}),
                                 Shape::box(1, 21, {-10, 0})}});
    for (int i = 0; i < boxes; ++i) {
        const auto [row, column] = std::div(i, 40);
        scene.bodies.add(bodyAt({0.45F * float(column) - 8.8F, 0.45F * float(row) - 8.8F}, Shape::box(0.4F, 0.4F)));
    }
    return scene;
}

Scene mixedScene(int bodies, int joints) {
    const int columns = 2 * int(std::sqrt(float(bodies) * 0.45F) + 1);
    Scene scene = sceneWithFloor(3 * float(columns));
    const std::vector shapes{Shape::circle(0.35F), Shape::box(0.7F, 0.6F), Shape::capsule(0.2F, 0.4F),
                             Shape::polygon({{-0.4F, -0.3F}, {0.4F, -0.3F}, {0.3F, 0.2F}, {0, 0.4F}, {-0.3F, 0.2F}})};
    for (int i = 0; i < bodies; ++i) {
        const auto [row, column] = std::div(i, columns);
        Body body = bodyAt({float(column) - float(columns) / 2 + 0.037F * float(row % 3), 0.6F + float(row)},
                           shapes[(i + row) % 4]);
        body.start.angle = 0.1F * float(i % 7);
        const BodyId id = scene.bodies.add(body);
        if (i % 2 == 1 && i / 2 < joints)
            scene.joints.add(
                {.type = JointType::Distance, .bodyA = BodyId{number(id) - 1}, .bodyB = id, .frequency = 4});
    }
    return scene;
}

Scene fallingScene(int bodies) {
    constexpr int kColumns = 136;
    Scene scene;
    scene.bodies.add(bodyAt({}, Shape::chain({{-200, 0}, {200, 0}}), BodyType::Static));
    for (int i = 0; i < bodies; ++i) {
        const auto [row, column] = std::div(i, kColumns);
        scene.bodies.add(
            bodyAt({0.55F * (float(column) - kColumns / 2.0F) + 0.03F * float(row % 2), 1 + 0.55F * float(row)},
                   i % 2 == row % 2 ? Shape::circle(0.25F) : Shape::box(0.5F, 0.5F)));
    }
    return scene;
}

Scene grainScene(int grains, unsigned seed) {
    constexpr float kPitch = 0.042F;
    const int columns = int(std::sqrt(float(grains)));
    const float side = kPitch * float(columns);
    Scene scene{.world = {.accuracy = Accuracy::Auto}};
    scene.bodies.add(
        bodyAt({}, Shape::chain({{-side, 3 * side}, {-side, 0}, {side, 0}, {side, 3 * side}}), BodyType::Static));
    std::minstd_rand random(seed);
    const auto upTo = [&](float most) { return most * float(random() % 1000) / 1000; };
    for (int i = 0; i < grains; ++i) {
        const auto [row, column] = std::div(i, columns);
        const Vec2 place{kPitch * float(column) - side / 2 + upTo(0.002F), 0.3F + kPitch * float(row)};
        scene.bodies.add(bodyAt(place, Shape::circle(0.01F + upTo(0.01F))));
    }
    return scene;
}

Scene slowScene() {
    Scene scene = pyramidScene(42);
    scene.world.subSteps = 256;
    scene.world.velocityIterations = scene.world.positionIterations = 500;
    return scene;
}

Scene explodingScene() {
    Scene scene;
    scene.bodies.add(bodyAt({}, Shape::box(6000, 0.3F), BodyType::Static));
    scene.bodies.add(
        {.start = {{0.2F, -4}}, .bullet = true, .mass = 9e10F, .inertia = 100, .shapes = {Shape::box(0.1F, 2000)}});
    scene.bodies.add(
        {.start = {{0.9F, -40}}, .bullet = true, .mass = 3e-6F, .inertia = 3e-4F, .shapes = {Shape::circle(1)}});
    scene.joints.add(
        {.type = JointType::Weld, .bodyA = BodyId{2}, .bodyB = BodyId{3}, .anchorA = {-6e4F, 0}, .anchorB = {0, 6e4F}});
    return scene;
}

Points spiralOutline(int points, int pointsPerTurn) {
    Points outline(points);
    for (int i = 0; i < points / 2; ++i) {
        const double turns = double(i) / pointsPerTurn;
        const Vec2 outward{float(std::cos(2 * std::numbers::pi * turns)),
                           float(std::sin(2 * std::numbers::pi * turns))};
        outline[i] = outward * float(1.1 + 0.2 * turns);
        outline[points - 1 - i] = outward * float(1 + 0.2 * turns);
    }
    return outline;
}

Scene everyJointScene() {
    using enum JointType;
    Scene scene = sceneWithFloor();
    const auto add = [&](Vec2 at, const Shape& shape, BodyType type = BodyType::Dynamic) {
        return scene.bodies.add(bodyAt(at, shape, type));
    };
    const auto crate = [&](float x) { return add({x, 3}, Shape::box(1, 1)); };
    const auto join = [&](const Joint& joint) { return scene.joints.add(joint); };

    const BodyId post = add({-12, 4}, Shape::circle(0.2F), BodyType::Static);
    const JointId turning = join({.type = Revolute,
                                  .bodyA = post,
                                  .bodyB = add({-12, 4}, Shape::circle(1)),
                                  .enableLimit = true,
                                  .lowerLimit = -2,
                                  .upperLimit = 2,
                                  .enableMotor = true,
                                  .motorSpeed = 1,
                                  .maxMotorTorque = 200});
    const BodyId rail = add({-9, 4}, Shape::circle(0.2F), BodyType::Static);
    const JointId sliding = join({.type = Prismatic,
                                  .bodyA = rail,
                                  .bodyB = add({-9, 4}, Shape::capsule(0.3F, 1)),
                                  .axis = {0.1F, 1},
                                  .enableLimit = true,
                                  .lowerLimit = -3,
                                  .upperLimit = 3,
                                  .enableMotor = true,
                                  .motorSpeed = -1,
                                  .maxMotorForce = 2});
    join({.type = Gear, .ratio = 1.5F, .joint1 = turning, .joint2 = sliding});
    join({.type = Distance,
          .bodyB = crate(-6),
          .anchorA = {-5, 6},
          .length = 2.5F,
          .minLength = 1,
          .maxLength = 3.3F,
          .enableLimit = true,
          .frequency = 1,
          .dampingRatio = 0.05F});
    const BodyId notched = add({-2, 3}, Shape::polygon({{-1, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {0, 0}, {-1, 0.5F}}));
    join({.type = Weld, .bodyA = notched, .bodyB = crate(-1), .anchorA = {1, 0}, .frequency = 3, .dampingRatio = 0.2F});
    const BodyId cart = crate(2);
    join({.type = Wheel,
          .bodyA = cart,
          .bodyB = add({2, 2}, Shape::circle(0.5F)),
          .anchorA = {0, -1},
          .axis = {0, 1},
          .enableLimit = true,
          .lowerLimit = -0.2F,
          .upperLimit = 0.2F,
          .enableMotor = true,
          .motorSpeed = -3,
          .maxMotorTorque = 5,
          .forwardKey = "Right",
          .reverseKey = "Left",
          .frequency = 4,
          .dampingRatio = 0.7F});
    const BodyId weight = crate(7);
    join({.type = Pulley,
          .bodyA = weight,
          .bodyB = crate(9),
          .groundAnchorA = {7, 9},
          .groundAnchorB = {9.5F, 9},
          .lengthA = 6,
          .lengthB = 6,
          .ratio = 1.2F});
    join({.type = Friction, .bodyB = crate(12), .anchorA = {12, 3}, .maxForce = 9, .maxTorque = 1});
    join({.type = Motor,
          .bodyB = crate(15),
          .maxForce = 14,
          .maxTorque = 3,
          .linearOffset = {16, 5},
          .angularOffset = 1});
    add({0, 0}, Shape::chain({{-4, 1}, {-2, 0.2F}, {0, 0.4F}}), BodyType::Static);
    add({0, 0}, Shape::chain({{3, 0.1F}, {4, 0.3F}, {5, 1}}, false, ChainSide::Left), BodyType::Static);
    return scene;
}

namespace {

/// A hidden prefab with every kind of anchor, and a script that uses all that games do.
void addLabActors(Scene& scene) {
    const BodyId track = scene.bodies.add(trackBody({-0.8, {{3, 0}, {1, 0.8}, {0.6, 2 * kPi}, {2, 0}}}, {-30, 4}));
    Shape hoop = Shape::circle(0.15F);
    hoop.form = RoundForm::Hoop;
    hoop.staticFriction = 0.9F;
    const BodyId roller = scene.bodies.add({.start = {{-29.6F, 4}}, .shapes = {hoop}});
    ofKind<Pair>(scene).add({.bodyA = track, .bodyB = roller, .friction = 0.1F, .staticFriction = 0.4F});
    ofKind<Gauge>(scene).add({.name = "beam", .type = GaugeType::Gate, .from = {-29, 2}, .to = {-29, 5}});

    Shape clay = Shape::circle(0.1F);
    clay.sticky = true;
    scene.bodies.add({.start = {{-37, 5}, 0, {6, 0}}, .shapes = {clay}});
    const BodyId wheel = scene.bodies.add({.start = {{-35, 7}}, .shapes = {Shape::circle(0.5F)}});
    const BodyId load = scene.bodies.add({.start = {{-35.5F, 5}}, .shapes = {Shape::box(0.5F, 1)}});
    scene.joints.add({.bodyB = wheel, .anchorA = {-35, 7}});
    scene.joints.add(
        {.type = JointType::Distance, .bodyA = wheel, .bodyB = load, .enableLimit = true, .windRadius = -0.5F});
    ofKind<Force>(scene).add(
        {.body = wheel, .torqueFormula = fmt::format("-#{}.spin / 10 - 2 - sin(5*t)", number(wheel))});
}

/// Liquid under a tap, with a float in it, and a glass that hangs from a rod until a stone breaks it.
void addPouringActors(Scene& scene) {
    scene.bodies.add(bodyAt({30, 0}, Shape::chain({{-1, 2}, {-1, 0.5F}, {1, 0.5F}, {1, 2}}), BodyType::Static));
    ofKind<Liquid>(scene).add(
        {.points = {{29, 0.5F}, {31, 0.5F}, {31, 1.3F}, {29, 1.3F}}, .density = 2, .particleSize = 0.25F});
    ofKind<Liquid>(scene).add({.type = LiquidType::Tap, .position = {30.5F, 3}, .width = 0.3F, .capacity = 1});
    scene.bodies.add(bodyAt({29.6F, 1.6F}, Shape::box(0.6F, 0.3F)));
    const BodyId glass = scene.bodies.add(
        {.start = {{35, 3}}, .shapes = {Shape::box(0.6F, 0.6F)}, .shatterImpulse = 0.2F, .fragmentSize = 0.2F});
    scene.joints.add({.type = JointType::Distance, .bodyB = glass, .anchorA = {35, 4.2F}, .anchorB = {0, 0.2F}});
    scene.bodies.add({.start = {{33.5F, 3.2F}, 0, {6, 0}}, .shapes = {Shape::circle(0.2F)}});
}

void addGameActors(Scene& scene) {
    Shape tyre = Shape::circle(0.2F);
    tyre.group = -3;
    const BodyId left = scene.bodies.add({.name = "left", .start = {{20, 4}}, .enabled = false, .shapes = {tyre}});
    const BodyId right =
        scene.bodies.add({.start = {{20.3F, 4}}, .enabled = false, .shapes = {tyre}, .extras = {{{"wear", 0.5}}}});
    const JointId first = scene.joints.add({.bodyB = left, .anchorA = {20, 4}});
    const JointId second = scene.joints.add({.bodyB = right, .anchorA = {20.3F, 4}, .breakForce = 3});
    const JointId gear = scene.joints.add({.type = JointType::Gear, .joint1 = first, .joint2 = second});
    const JointId rod =
        scene.joints.add({.type = JointType::Distance, .bodyA = left, .bodyB = right, .length = 0.3F, .frequency = 3});
    for (int part = 0; const ItemRef item : ItemRefs{left, right, first, second, gear, rod})
        scene.metadata.set(item, {.prefab = {"mill", 1, ++part}});
    ofKind<Label>(scene).add({.name = "sign", .text = "0"});
    ofKind<Script>(scene).add({.name = "game", .source = R"(local Mill = {}
Mill.__index = Mill
function Mill:wear() for _, part in next, self.parts do part.wear = (part.wear or 0) + time() part.spin = part.wear end end
local turns = 0
every(0.3, function()
  local ok, parts = pcall(spawnPrefab, "mill", math.random(-5, 5), 3, turns)
  if not (ok and parts) then return end
  local mill, left = setmetatable({parts = parts}, Mill), 3
  mill.timer = every(0.2, function(first)
    mill:wear()
    left, turns = left - 1, turns + 1
    if left == 0 then cancel(mill.timer) first:remove() end
  end, parts[1])
  after(1, function() parts[#parts].hidden = left == 0 parts[#parts]:remove() end)
  follow(parts[1], 20 + turns)
end)
function onLaunch(thing, vx) thing.spin = vx end
function onPointer(x, y, down) if down then camera(x, y) else turns = turns + x end end
function onStep()
  local sign, rocket, x = label("sign"), body("rocket"), pointer()
  if sign then sign.text = (tonumber(sign.text) or 0) + 1 end
  if sign and rocket then rocket:push((x or 0) + #sign.text, 0) end
end
)"});
}

} // namespace

Scene withEveryActor(Scene scene) {
    Shape ledge = Shape::box(4, 0.3F);
    ledge.oneWay = true;
    ledge.surfaceSpeed = 1.5F;
    scene.bodies.add({.type = BodyType::Kinematic, .path = {{{-4, 2}, {2, 3}, {0, 5}}, 2}, .shapes = {ledge}});
    const BodyId rocket = scene.bodies.add({.name = "rocket", .start = {{4, 7}}, .shapes = {Shape::box(0.5F, 1)}});
    const BodyId drop = scene.bodies.add({.name = "drop", .enabled = false, .shapes = {Shape::circle(0.15F)}});
    Table<Force>& forces = ofKind<Force>(scene);
    forces.add(
        {.name = "engine", .body = rocket, .force = {0, 7}, .torque = 0.1F, .turnsWithBody = true, .key = "Right"});
    forces.add({.type = ForceType::Attractor, .body = rocket, .strength = 2});
    forces.add(
        {.type = ForceType::Fluid, .points = {{2, 0}, {9, 0}, {9, 3}, {5, 2}, {2, 3}}, .density = 2, .flow = {-1, 0}});
    ofKind<Emitter>(scene).add({.templateId = drop, .position = {-2, 7}, .rate = 7, .spread = 2, .lifetime = 1.5F});
    scene.world.bounds = {{-50, -10}, {50, 80}};
    ofKind<Script>(scene).add({.name = "everything", .source = R"(local hits, recent = 0, {}
function onStart() began = time() end
function onKey(key, down) if down and body("drop") then spawn("drop", math.random() * 4, 9) end end
function onSeparate(a, b) recent[a.id] = nil end
function onContact(a, b, impulse)
  hits, recent[a.id] = hits + 1, {other = b, impulse = impulse}
  if b.template and hits % 3 == 0 then b:remove() elseif hits % 5 == 0 then a:kick(0, a.mass / 2) end
  if hits % 7 == 0 then b.friction = math.random() end
  show("hits", hits)
end
function onStep(seconds)
  local rocket, sum = body("rocket"), 0
  for id, hit in pairs(recent) do sum = sum * 0.5 + id % 7 + hit.impulse end
  if rocket then
    rocket:push(math.sin(sum), ray(rocket.x, rocket.y - 1, rocket.x, rocket.y - 4) and 5 or 0)
    rocket:twist(math.cos(rocket.speed) / 50)
  end
  if force("engine") then force("engine").torque = math.cos(hits) / 10 end
end
)"});
    addGameActors(scene);
    addLabActors(scene);
    addPouringActors(scene);
    return scene;
}

} // namespace topple::test
