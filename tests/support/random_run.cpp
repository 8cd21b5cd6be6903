#include "tests/support/random_run.h"

#include "model/core/text.h"
#include "model/edit/joints/gearing.h"
#include "model/edit/shapes/cutting.h"
#include "model/fields/controls.h"
#include "model/scene/scene.h"
#include "model/workspace/qt_text.h"
#include "tests/support/scenes.h"

#include <array>

namespace topple::test {
namespace {

void letGoOfEverything(Rig& rig) {
    for (const Input& input : std::vector<Input>{Release{0}, Release{1}, KeyChange{"Left"}, KeyChange{"Right"},
                                                 PointerChange{0, PointerChange::Type::Up}})
        rig.player.apply(input);
}

void reshapeAll(Draft& draft) {
    const Table<Body> all = draft.scene.bodies;
    for (const Body& each : all)
        draft.change(each.id, [](Body& changed) { changed.shapes.front().center.x += 0.01F; });
}

} // namespace

template <class Item>
typename Table<Item>::Id Randomizer::anyOf(const Table<Item>& table) {
    return table.empty() ? typename Table<Item>::Id{} : std::next(table.begin(), below(table.size()))->id;
}

Points Randomizer::corners() {
    const Vec2 low{between(-6, 4), between(-1, 3)};
    return {low, low + Vec2{between(1, 5), 0}, low + Vec2{between(0, 5), between(1, 4)}};
}

Shape Randomizer::shape() {
    Shape made = Shape::circle(between(0.2F, 0.6F), {between(-0.3F, 0.3F), 0});
    made.type = ShapeType(below(chance(10) ? 5 : 4));
    made.width = made.length = between(0.3F, 1.5F);
    made.angle = between(-1, 1);
    made.loop = chance(50);
    made.side = ChainSide(below(3));
    if (made.type == ShapeType::Polygon || made.type == ShapeType::Chain) {
        const int corners = 4 + below(9);
        for (int i = 0; i < corners; ++i)
            made.points.push_back(rotated({between(0.3F, 0.9F), 0}, 2 * kPi * float(i) / float(corners)));
    }
    made.restitution = chance(30) ? between(0, 0.9F) : 0;
    made.sensor = chance(5);
    made.category = chance(20) ? 1U << below(32) : 1;
    made.mask = chance(20) ? std::uint32_t(random_()) | 1U : ~0U;
    made.group = chance(15) ? 70'000 * (below(3) - 1) : 0;
    made.oneWay = chance(8);
    made.surfaceSpeed = chance(8) ? between(-3, 3) : 0;
    return made;
}

Body Randomizer::body() {
    Body made{.type = chance(85) ? BodyType::Dynamic : BodyType(below(2)),
              .start = {{between(-6, 6), between(1, 9)}, between(-3, 3)}};
    made.bullet = chance(10);
    made.start.linearVelocity = Vec2{between(-1, 1), between(-1, 1)} * (made.bullet ? 70.0F : 2.0F);
    made.start.awake = chance(90);
    if (chance(3)) // It soon leaves the run.
        made.start = {{kWorldLimit - between(0, 20), 0}, 0, {60, 0}};
    else if (chance(3)) // It soon loses its whole turns.
        made.start = {{between(20, 40), 0}, kWorldLimit - between(0, 20), {}, 50};
    if (made.type == BodyType::Kinematic && chance(60))
        made.path = {corners(), between(0.5F, 4), PathMode(below(3))};
    for (int count = chance(25) ? 2 : 1; count > 0; --count)
        made.shapes.push_back(shape());
    return made;
}

Scene Randomizer::scene(Accuracy accuracy) {
    Scene made = chance(50) ? withEveryActor(everyJointScene()) : everyJointScene();
    made.world.accuracy = accuracy;
    if (chance(40))
        made.world.subSteps = chance(50) ? 3 : made.world.isPlain() ? 8 : 32;
    for (int count = 5 + below(20); count > 0; --count)
        made.bodies.add(body());
    return made;
}

template <class Item>
void Randomizer::changeProperty(Draft& draft, Item& item) {
    change(draft, item, propertiesOf<Item>()[below(propertiesOf<Item>().size())]);
}

template <class Item>
void Randomizer::change(Draft& draft, Item& item, const Property<Item>& property) {
    if (!property.appliesTo(item))
        return;
    switch (property.kind) {
    case ValueKind::Flag: setOrRefuse(draft, item, property, !std::get<bool>(property.get(item))); break;
    case ValueKind::Number: setOrRefuse(draft, item, property, between(0.1F, 3)); break;
    case ValueKind::Vector: setOrRefuse(draft, item, property, Vec2{between(-1, 1), between(-2, 1)}); break;
    case ValueKind::Text: // Which is also a script.
        setOrRefuse(draft, item, property,
                    property.isFormula
                        ? fmt::format("{} * sin(3*t)", below(4))
                        : fmt::format("n = {} function onStep() n = n + 1 show('n', n) end", below(100)));
        break;
    case ValueKind::Choice: setOrRefuse(draft, item, property, std::int64_t(below(property.choices.size()))); break;
    case ValueKind::Integer:
        setOrRefuse(draft, item, property, std::int64_t(std::max<double>(below(5), property.minimum)));
        break;
    case ValueKind::Bits:
    case ValueKind::Reference: setOrRefuse(draft, item, property, std::int64_t(below(5))); break;
    case ValueKind::Colour: setOrRefuse(draft, item, property, Color::fromRgb(random_())); break;
    case ValueKind::Key: setOrRefuse(draft, item, property, toStd(QString(chance(50) ? "" : "Left"))); break;
    case ValueKind::Outline:
        setOrRefuse(draft, item, property, property.most == 2 ? Points{{-30, between(-9, 0)}, {30, 30}} : corners());
        break;
    }
}

void Randomizer::addOtherKinds(Draft& draft) {
    OtherKinds::forEach([&]<class Item>() {
        Item item;
        for (const Property<Item>& property : propertiesOf<Item>()) {
            if ((property.kind == ValueKind::Reference && property.optional && !property.emptyIsWorld) ||
                property.key == "property")
                continue; // See workControl().
            if (property.target != ItemKind::Body)
                change(draft, item, property);
            else if (property.appliesTo(item) && (property.required || chance(70)))
                property.set(item, std::int64_t(anyOf(draft.scene.bodies)));
        }
        if constexpr (std::is_same_v<Item, Pair>) {
            while (item.bodyA == item.bodyB && draft.scene.bodies.size() > 1)
                item.bodyB = anyOf(draft.scene.bodies);
        }
        if constexpr (std::is_same_v<Item, Liquid>) // These runs must be quick.
            item.particleSize = 0.25F;
        draft.add(std::move(item));
    });
}

void Randomizer::workControl(Draft& draft) {
    const ItemRef subject = chance(20)   ? ItemRef()
                            : chance(60) ? ItemRef(anyOf(draft.scene.bodies))
                                         : anyOf(draft.scene.joints);
    const Fields& fields = fieldsOf(subject.kind);
    const Field& field = fields[below(fields.size())];
    if (!isBindable(field, draft.scene, subject))
        return;
    const Control control = controlFor(field, subject, {draft.scene, WorldState::of(draft.scene), When::Start});
    moveControl(draft, draft.add(control), std::lerp(control.minimum, control.maximum, between(0, 1)));
    if (subject.kind == ItemKind::Body)
        draft.scene.metadata.change(subject, [](EditorMetadata& itemMetadata) { itemMetadata.arrows.forces = true; });
}

void Randomizer::addJoint(Draft& draft) {
    Joint joint{.type = JointType(below(9)),
                .bodyA = chance(20) ? kWorld : anyOf(draft.scene.bodies),
                .bodyB = anyOf(draft.scene.bodies)};
    const Motion a = draft.motionOf(joint.bodyA);
    const Motion b = draft.motionOf(joint.bodyB);
    joint.anchorA = joint.linearOffset = a.transform().toLocal(b.position);
    joint.referenceAngle = b.angle - a.angle;
    joint.groundAnchorA = joint.groundAnchorB = b.position + Vec2{0, 1};
    joint.joint1 = anyOf(draft.scene.joints);
    joint.joint2 = anyOf(draft.scene.joints);
    if (chance(30))
        joint.breakForce = between(1, 100);
    draft.add(joint);
}

void Randomizer::edit(Draft& draft) {
    const BodyId id = anyOf(draft.scene.bodies);
    const JointId joint = anyOf(draft.scene.joints);
    switch (below(15)) {
    case 14: addPlanned(draft, planGear(draft, {between(-1, 1), 6}, between(0.4F, 0.6F), 0.1F)); break;
    case 12:
    case 13: workControl(draft); break;
    case 0: draft.add(body()); break;
    case 1: draft.remove({id}); break;
    case 2: draft.remove({joint}); break;
    case 3: addJoint(draft); break;
    case 4: draft.setMotion(id, {.y = between(0, 6), .velocityX = between(-5, 5)}); break;
    case 5: changeProperty(draft, draft.scene.world); break;
    case 6: draft.change(id, [&](Body& changed) { changeProperty(draft, changed); }); break;
    case 7: draft.change(id, [&](Body& changed) { changeProperty(draft, changed.shapes.front()); }); break;
    case 8: draft.change(joint, [&](Joint& changed) { changeProperty(draft, changed); }); break;
    case 9: addOtherKinds(draft); break;
    case 10: // Across the body, as it is now.
        if (const Vec2 at = draft.motionOf(id).position; draft.scene.bodies.contains(id))
            cutAlong(draft, {id}, {at + Vec2{-3, between(-1, 1)}, at + Vec2{3, between(-1, 1)}});
        break;
    default: reshapeAll(draft); // Many at once takes a path of its own.
    }
}

void Randomizer::act(Rig& rig) {
    const int choice = below(100);
    if (choice < 2) { // Enough for the timeline to fold them.
        for (int count = 0; count < 60; ++count)
            rig.edit(reshapeAll);
    } else if (choice < 65) {
        rig.edit([this](Draft& draft) { edit(draft); });
    } else if (choice < 78) {
        rig.document.undo();
    } else if (choice < 82) {
        rig.document.redo();
    } else if (choice < 88) {
        rig.player.apply(Grab{std::uint32_t(below(2)), anyOf(rig.player.state()->scene.bodies), {0.1F, 0}});
        rig.player.apply(Drag{kLocalHand, {between(-5, 5), between(1, 6)}});
        rig.player.apply(PointerChange{kLocalHand, PointerChange::Type::Down, {1, 2}});
    } else if (choice < 90) {
        rig.player.apply(Kick{anyOf(rig.player.state()->scene.bodies), {0.1F, 0}, {between(-1, 1), 1}});
        rig.player.apply(Blast{{between(-5, 5), 1}, between(1, 4), between(0, 3)});
        rig.player.apply(Blast{{0, 2}, 1});
        rig.player.apply(Launch{BodyId{2}, {1, 2}});
    } else if (choice < 94) {
        rig.player.apply(KeyChange{chance(50) ? "Left" : "Right", true});
    } else {
        letGoOfEverything(rig);
    }
}

Trial runExactnessTrial(unsigned seed, const Resumer& resumer, SystemTypes systems) {
    constexpr int kRounds = 14;
    Trial trial;
    QStringList expected;
    for (const bool interrupted : {false, true}) {
        Randomizer script(seed);
        Randomizer meddler(~seed);
        Rig rig(script.scene(seed % 2 ? Accuracy::Auto : Accuracy::Plain), systems);
        if (interrupted && meddler.chance(50))
            rig.player.setMemoryCap(400'000);
        const auto check = [&](const char* what, std::int64_t step, const QString& hash) {
            if (trial.failure.isEmpty() && !hash.isEmpty() && hash != expected.value(step))
                trial.failure = QString("seed %1: %2 differs at step %3").arg(seed).arg(what).arg(step);
        };
        const auto note = [&] {
            if (interrupted && meddler.chance(5)) { // Showing must not disturb it.
                rig.player.shownState();
                rig.player.fillIn();
            }
            if (interrupted)
                check("the run", rig.player.step(), rig.hash());
            else
                expected << rig.hash();
        };
        for (int round = 0; round < kRounds; ++round) {
            for (int count = script.below(5); count > 0; --count)
                script.act(rig);
            const bool handsOff = script.chance(60);
            if (handsOff)
                letGoOfEverything(rig);
            const std::int64_t now = rig.player.step();
            const int quiet = 2 + script.below(round + 1 == kRounds ? 200 : 40);
            if (interrupted && now > 0) {
                // A held input is let go in the file, so only a save without one can agree with the run.
                const QByteArray file = rig.save();
                if (handsOff && now + quiet <= expected.size()) {
                    const QStringList hashes = resumer(file, quiet - 1);
                    for (int i = 0; i < quiet - 1; ++i)
                        check("a resume", now + 1 + i, hashes.value(i, "missing"));
                    ++trial.resumes;
                }
                rig.player.seek(meddler.below(now));
                for (++trial.seeks; rig.player.step() < now; rig.run(1))
                    check("a replay", rig.player.step(), rig.hash());
            }
            for (int i = 0; i < quiet; ++i) {
                note();
                if (interrupted && rig.player.design().world.subSteps > 1 &&
                    costOfStep(rig.player.design().world) >= 8 && !rig.player.isAtRest() && meddler.chance(20))
                    rig.player.advance([left = meddler.below(6)]() mutable { return left-- == 0; });
                if (!rig.run(1)) {
                    round = kRounds;
                    break;
                }
            }
        }
    }
    return trial;
}

} // namespace topple::test
