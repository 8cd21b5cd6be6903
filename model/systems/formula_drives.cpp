#include "model/systems/formula_drives.h"

#include "model/fields/formulas.h"
#include "model/run/run.h"

namespace topple {
namespace {

bool isDriven(const Body& body) {
    return body.type == BodyType::Kinematic && body.enabled && !body.velocityFormulas.empty();
}

bool isDriven(const Joint& joint) {
    return joint.enableMotor && !joint.speedFormula.empty() && findProperty(joint, "speedFormula");
}

bool isDriven(const Force& force) {
    return force.type == ForceType::Thrust && force.enabled &&
           !(force.xFormula.empty() && force.yFormula.empty() && force.torqueFormula.empty());
}

/// A run must resume exactly, so it may depend only on what a saved moment holds.
std::string whyUnfitForRun(const NamedValue& value) {
    if (value.source != NamedValue::Source::Member)
        return {};
    const bool isOfLastStep =
        value.item.kind == ItemKind::Body &&
        (value.key.starts_with("acceleration") || value.key.starts_with("netForce") || value.key == "torque");
    return isOfLastStep || !infoOf(value.item.kind).affectsRun ? "is only measured, and cannot drive a run" : "";
}

} // namespace

const std::set<ItemRef>& FormulaDrives::drivenIn(const Run& run) const {
    KindList<Body, Joint, Force>::forEach([&]<class Item>() {
        Table<Item>& known = ofKind<Item>(known_);
        if (known.sharesAllWith(ofKind<Item>(run.scene())))
            return;
        for (const Change<Item>& change : ofKind<Item>(run.scene()).changesSince(known))
            change.after&& isDriven(*change.after) ? void(driven_.insert(change.id()))
                                                   : void(driven_.erase(change.id()));
        known = ofKind<Item>(run.scene());
    });
    return driven_;
}

std::optional<Halt> FormulaDrives::beforeStep(Run& run) {
    if (isIdle(run))
        return std::nullopt;
    Scene changed = run.scene();
    std::optional<WorldState> state;
    FormulaScope scope([&]() -> const WorldState& { return state.emplace(run.state()); },
                       (changed.timeAt(run.step()) + changed.timeAt(run.step() + 1)) / 2);
    scope.refusalOf = whyUnfitForRun;

    std::optional<Halt> halt;
    std::vector<MotionEdit> motions;
    for (const ItemRef item : driven_) {
        const auto valueOf = [&](const std::string& formula) -> std::optional<float> {
            if (formula.empty())
                return std::nullopt;
            const auto result = scope.valueOf(formula);
            const auto* number = std::get_if<double>(&result);
            if (number && std::abs(*number) <= (item.kind == kKindOf<Force> ? 1e12 : kWorldLimit))
                return float(*number);
            halt = Halt{
                fmt::format("{}, formula \"{}\": {}", topple::describe(item, changed), firstCharacters(formula, 60),
                            number ? "its value is no number, or is too large" : std::get<std::string>(result))};
            return std::nullopt;
        };
        if (item.kind == ItemKind::Body) {
            const Body& body = *changed.find<Body>(item);
            const auto [vx, vy, spin] = body.velocityFormulas.texts();
            motions.push_back(
                {body.id, {.velocityX = valueOf(vx), .velocityY = valueOf(vy), .angularVelocity = valueOf(spin)}});
        } else if (item.kind == ItemKind::Joint) {
            Joint joint = *changed.find<Joint>(item);
            joint.motorSpeed = valueOf(joint.speedFormula).value_or(0);
            changed.joints.put(std::move(joint));
        } else {
            Force force = *changed.find<Force>(item);
            force.force = {valueOf(force.xFormula).value_or(force.force.x),
                           valueOf(force.yFormula).value_or(force.force.y)};
            force.torque = valueOf(force.torqueFormula).value_or(force.torque);
            ofKind<Force>(changed).put(std::move(force));
        }
    }
    if (halt)
        return halt;
    run.alter(changed);
    for (const auto& [id, motion] : motions)
        run.setMotion(id, motion);
    return std::nullopt;
}

} // namespace topple
