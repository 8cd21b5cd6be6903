#include "model/scene/items/body.h"

#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"
#include "model/scene/state/world_state.h"
#include "model/scene/validation.h"

#include <array>

namespace topple {
namespace {

constexpr std::array<std::string_view, 3> kBodyTypes{"static", "kinematic", "dynamic"};

/// Takes the mass from the state if that holds this very body, and else works it out.
MassData massIn(const WorldState* state, const Body& body) {
    const auto slot = state && state->masses ? state->scene.bodies.slotOf(body.id) : std::nullopt;
    return slot && state->scene.bodies.atSlot(*slot) == &body ? (*state->masses)[*slot] : massOf(body);
}

template <class Item, auto... Path>
std::vector<Property<Item>> motionRows() {
    using namespace rows;
    using enum BodyType;
    constexpr Section kMotion{"Motion", 2};
    return {
        row<Path..., &Motion::position>("position", "Position", kMotion).inColumn(4).within(kFar, Unit::Metre).motion(),
        row<Path..., &Motion::angle>("angle", "Angle", kMotion)
            .tip("Counter-clockwise")
            .inColumn(4)
            .within(kFar, Unit::Radian)
            .motion(),
        row<Path..., &Motion::linearVelocity>("linearVelocity", "Velocity", kMotion)
            .tip("Of the centre of mass")
            .mattersFor(Kinematic, Dynamic)
            .inColumn(4)
            .within(kFar, Unit::MetrePerSecond)
            .motion(),
        row<Path..., &Motion::angularVelocity>("angularVelocity", "Spin", kMotion)
            .tip("Counter-clockwise")
            .mattersFor(Kinematic, Dynamic)
            .inColumn(4)
            .within(kFar, Unit::RadianPerSecond)
            .motion(),
        row<Path..., &Motion::awake>("awake", "Awake", kMotion)
            .tip("A body that has come to rest sleeps until something disturbs it")
            .mattersFor(Kinematic, Dynamic)
            .inColumn(4)
            .motion(),
    };
}

} // namespace

std::vector<Property<Motion>> Traits<Motion>::properties() {
    return motionRows<Motion>();
}

template <std::size_t Part>
static auto velocityFormulaRow(std::string_view key, const char* label, Section section) {
    auto made = rows::row<&Body::name>(key, label, section); // Any member that is a text gives the row its kind.
    made.get = [](const Body& body) { return Value(body.velocityFormulas.texts()[Part]); };
    made.set = [](Body& body, const Value& value) { body.velocityFormulas.set(Part, std::get<std::string>(value)); };
    made.formula().mattersFor(BodyType::Kinematic);
    return made;
}

std::vector<Property<Body>> Traits<Body>::properties() {
    using namespace rows;
    using enum BodyType;
    constexpr Section kBody{"Body", 1};
    constexpr Section kBehaviour{"Behaviour", 7, true};
    constexpr Section kFormulas{"Formulas", 3};
    constexpr Section kPath{"Path", 3};
    static constexpr std::array<std::string_view, 3> kPathModes{"loop", "pingPong", "once"};
    static constexpr std::array<std::string_view, 3> kShownPathModes{"loop", "go back", "stop"};
    std::vector<Property<Body>> all{
        nameRow<Body>(kBody).inColumn(1),
        row<&Body::type>("type", "Type", kBody)
            .searchable()
            .inColumn(2)
            .oneOf(kBodyTypes)
            .rebuilds()
            .tip("Static stays put, kinematic keeps its velocity, dynamic obeys forces"),
        row<&Body::mass>("mass", "Mass", kBody)
            .mattersFor(Dynamic)
            .inColumn(3)
            .orElse([](const Body& body, const WorldState* now) { return Value(massIn(now, body).mass); })
            .range(1e-9, 1e12, Unit::Kilogram)
            .tip("Leave it empty to take the mass from the shapes"),
        row<&Body::massCenter>("massCenter", "Centre of mass", kBehaviour)
            .tip("From the body's origin. Leave it empty to take it from the shapes")
            .mattersFor(Dynamic)
            .orElse([](const Body& body, const WorldState* now) { return Value(massIn(now, body).center); })
            .within(kMaxSize, Unit::Metre),
        row<&Body::inertia>("inertia", "Inertia", kBehaviour)
            .mattersFor(Dynamic)
            .orElse([](const Body& body, const WorldState* now) { return Value(massIn(now, body).inertia); })
            .range(0, 1e20, Unit::KilogramSquareMetre)
            .notBelow(1e-15)
            .tip("About the centre of mass. At 0 nothing can turn the body"),
        row<&Body::linearDamping>("linearDamping", "Linear damping", kBehaviour)
            .tip("Slows it in proportion to its speed")
            .mattersFor(Dynamic)
            .range(0, 1e6, Unit::PerSecond),
        row<&Body::angularDamping>("angularDamping", "Angular damping", kBehaviour)
            .tip("Slows its spin in proportion")
            .mattersFor(Dynamic)
            .range(0, 1e6, Unit::PerSecond),
        row<&Body::gravityScale>("gravityScale", "Gravity scale", kBehaviour)
            .tip("0 makes it weightless, and a negative one makes it rise")
            .mattersFor(Dynamic)
            .within(1000),
        row<&Body::bullet>("bullet", "Bullet", kBody)
            .last()
            .mattersFor(Kinematic, Dynamic)
            .tip("Keeps a fast body from passing through other moving bodies in plain "
                 "accuracy. Auto needs no such help"),
        row<&Body::fixedRotation>("fixedRotation", "Fixed rotation", kBehaviour)
            .tip("Nothing can turn it")
            .mattersFor(Kinematic, Dynamic),
        row<&Body::allowSleep>("allowSleep", "May sleep", kBehaviour)
            .tip("Lets it cost nothing while it rests")
            .mattersFor(Kinematic, Dynamic),
        row<&Body::draggable>("draggable", "Draggable", kBehaviour)
            .since(3)
            .cosmetic()
            .tip("Players may drag it, in a scene that lets them drag only such bodies")
            .mattersFor(Dynamic),
        row<&Body::shatterImpulse>("shatterImpulse", "Shatters at", kBehaviour)
            .first()
            .since(3)
            .range(1e-9, kMaxForce, Unit::NewtonSecond)
            .tip("A harder blow breaks it into fragments. To break when it lands, it needs less than its mass times "
                 "its speed. Leave it empty for a body that never breaks"),
        row<&Body::fragmentSize>("fragmentSize", "Smallest fragment", kBehaviour)
            .first()
            .since(3)
            .range(0.02, kMaxSize, Unit::Metre)
            .tip("Fragments break again until they are about this wide. Leave it empty for some sixty at most"),
        velocityFormulaRow<0>("vxFormula", "Velocity x by formula (m/s)", kFormulas),
        velocityFormulaRow<1>("vyFormula", "Velocity y by formula (m/s)", kFormulas),
        velocityFormulaRow<2>("spinFormula", "Spin by formula (rad/s)", kFormulas),
        row<&Body::enabled>("enabled", "Enabled", kBehaviour)
            .tip("A disabled body takes no part in the run")
            .rebuilds(),
        row<&Body::path, &Path::points>("path.points", "Path points", kPath)
            .since(2)
            .mattersFor(Kinematic)
            .within(kFar, Unit::Metre)
            .counts(1, kMaxLookPoints),
        row<&Body::path, &Path::speed>("path.speed", "Path speed", kPath)
            .tip("It keeps this speed all along its path")
            .since(2)
            .mattersFor(Kinematic)
            .range(0, 10'000, Unit::MetrePerSecond),
        row<&Body::path, &Path::mode>("path.mode", "At its end", kPath)
            .tip("What it does at the last point")
            .since(2)
            .mattersFor(Kinematic)
            .oneOf(kPathModes, kShownPathModes),
        row<&Body::color>("color", "Colour", kBody)
            .orElse([](const Body& body, const WorldState*) { return Value(displayColor(body)); })
            .cosmetic(),
    };
    const auto start = motionRows<Body, &Body::start>();
    all.insert(all.begin() + 2, start.begin(), start.end());
    return all;
}

Problems Traits<Body>::problems(const Body& body, const Scene&) {
    Problems problems;
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
        for (const auto& [place, cause] : problemsOf(body.shapes[i]))
            problems.push_back({fmt::format("shapes[{}].{}", i, place), cause});
    }
    return problems;
}

} // namespace topple
