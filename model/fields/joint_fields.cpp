#include "model/fields/own_fields.h"

#include "model/edit/joints/joining.h"
#include "model/edit/joints/pendulum.h"

namespace topple {
namespace {

/// Makes typing a value of a joint's motor or limit switch that motor or limit on.
void switchOnWith(Field& field) {
    const bool drives = field.variants.front().switchKey == "enableMotor";
    field.write = [drives, write = field.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        if (!drives)
            draft.change(ref.joint(), [](Joint& joint) { joint.enableLimit = true; });
        else if (value != Value(std::string()))
            switchMotorOn(draft, ref.joint());
        write(draft, ref, value, when);
    };
}

/// A spring has a stiffness or a frequency, so typing one takes the other away.
void replaceWith(Field& field, float Joint::* other) {
    field.write = [other, write = field.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        if (value != Value(0.0F))
            draft.change(ref.joint(), [other](Joint& joint) { joint.*other = 0; });
        write(draft, ref, value, when);
    };
}

template <class... Types>
PropertyInfo readingIn(Unit unit, Types... types) {
    return {.unit = unit,
            .types = sizeof...(types) == 0 ? ~0U : (0U | ... | (1U << int(types))),
            .section = kReadingsSection};
}

void addJointReadings(Fields& fields) {
    using enum JointType;
    const auto add = [&](const char* key, const std::string& label, std::vector<PropertyInfo> variants, auto measure) {
        const auto read = [measure](const FieldSource& source, ItemRef ref) -> Value {
            const JointReading* reading = source.now.readingOf(ref.joint());
            return reading ? float(std::invoke(measure, *reading)) : kNotMeasured;
        };
        fields.push_back({ItemKind::Joint, key, label, std::move(variants), true, read});
    };
    add("force", "Reaction force", {readingIn(Unit::Newton)},
        [](const JointReading& reading) { return length(reading.force); });
    fields.back().variants.front().column = 2;
    add("tension", "Tension", {readingIn(Unit::Newton, Distance, Pulley)}, &JointReading::tension);
    fields.back().variants.front().column = 2;
    fields.back().variants.front().help = "Negative in compression";
    add("torque", "Reaction torque", {readingIn(Unit::NewtonMetre)}, &JointReading::torque);
    add("position", "Joint angle", {readingIn(Unit::Radian, Revolute)}, &JointReading::position);
    add("position", "Travel", {readingIn(Unit::Metre, Prismatic, Wheel)}, &JointReading::position);
    add("position", "Present length", {readingIn(Unit::Metre, Distance)}, &JointReading::position);
    add("speed", "Joint speed",
        {readingIn(Unit::RadianPerSecond, Revolute, Wheel), readingIn(Unit::MetrePerSecond, Prismatic, Distance)},
        &JointReading::speed);
    add("energy", "Spring energy", {readingIn(Unit::Joule, Distance, Wheel)}, &JointReading::energy);

    const PropertyInfo flag{.kind = ValueKind::Flag, .section = kReadingsSection, .column = 2};
    Field broken{ItemKind::Joint, "broken", "Broken", {flag}, true};
    broken.isPresent = [](const Scene& scene, ItemRef ref) {
        return scene.joints.find(ref.joint())->breakForce.has_value();
    };
    broken.read = [](const FieldSource& source, ItemRef ref) {
        const JointReading* reading = source.now.readingOf(ref.joint());
        return Value(reading && reading->broken);
    };
    fields.push_back(std::move(broken));
}

Field swingAngleField() {
    const PropertyInfo info{.unit = Unit::Radian,
                            .minimum = -kPi,
                            .maximum = kPi,
                            .help = "From straight down. Typing it lets the body go from there"};
    Field field{ItemKind::Joint, "swingAngle", "Swing angle", {info}, true};
    field.read = [](const FieldSource& source, ItemRef ref) {
        const auto pendulum = Pendulum::of(source.design, ref.joint());
        return pendulum ? Value(pendulum->swingAngle(source.motionOf(*source.design.bodies.find(pendulum->bob))))
                        : Value();
    };
    field.write = [](Draft& draft, ItemRef ref, const Value& value, When) {
        releaseBobAt(draft, ref.joint(), std::get<float>(value));
    };
    return field;
}

Field hangingMassField(const Field& mass) {
    const auto bobOf = [](const Scene& scene, ItemRef ref) {
        return ItemRef(Pendulum::of(scene, ref.joint()).value_or(Pendulum()).bob);
    };
    Field field{ItemKind::Joint, "hangingMass", "Hanging mass", mass.variants};
    field.variants.front().shownFor = ~0U;
    field.isAutomatic = [=](const Scene& scene, ItemRef ref) { return mass.isAutomatic(scene, bobOf(scene, ref)); };
    field.read = [=](const FieldSource& source, ItemRef ref) { return mass.read(source, bobOf(source.design, ref)); };
    field.write = [=](Draft& draft, ItemRef ref, const Value& value, When when) {
        mass.write(draft, bobOf(draft.scene, ref), value, when);
    };
    return field;
}

} // namespace

void addJointFields(Fields& fields, Fields& ofBodies) {
    for (Field& field : fields) {
        if (!field.variants.front().switchKey.empty())
            switchOnWith(field);
    }
    replaceWith(fieldWithKey(fields, "stiffness"), &Joint::frequency);
    replaceWith(fieldWithKey(fields, "frequency"), &Joint::stiffness);
    for (const auto& [key, applies] : {std::pair{"windRadius", &Joint::isWound}, {"brakeWhenIdle", &Joint::hasKeys}}) {
        fieldWithKey(fields, key).hasEffect = [test = applies](const Scene& scene, ItemRef ref) {
            return (scene.joints.find(ref.joint())->*test)();
        };
    }
    fieldWithKey(fields, "damping").hasEffect = [](const Scene& scene, ItemRef ref) {
        const Joint& joint = *scene.joints.find(ref.joint());
        return joint.isSpring() && (joint.damping > 0 || (joint.stiffness > 0 && joint.dampingRatio == 0));
    };
    fieldWithKey(fields, "dampingRatio").hasEffect = [](const Scene& scene, ItemRef ref) {
        const Joint& joint = *scene.joints.find(ref.joint());
        return joint.isSpring() && (joint.dampingRatio > 0 || (joint.frequency > 0 && joint.damping == 0));
    };
    for (const char* key : {"length", "minLength", "maxLength", "enableLimit", "stiffness", "frequency"})
        fieldWithKey(fields, key).hasEffect = [](const Scene& scene, ItemRef ref) {
            return !scene.joints.find(ref.joint())->isWound();
        };
    Field& lengthField = fieldWithKey(fields, "length");
    lengthField.write = [writeLength = lengthField.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        writeLength(draft, ref, value, when);
        draft.change(ref.joint(), [](Joint& joint) {
            if (joint.enableLimit && !joint.isSpring()) // A string is as long as its upper limit.
                std::tie(joint.minLength, joint.maxLength) =
                    std::pair(std::min(joint.minLength, joint.length), joint.length);
        });
        fitBobToLength(draft, ref.joint());
    };
    const Section besideLength = lengthField.variants.front().section;

    addJointReadings(fields);
    for (Field field : {swingAngleField(), hangingMassField(fieldWithKey(ofBodies, "mass"))}) {
        field.variants.front().section = besideLength;
        field.isPresent = [](const Scene& scene, ItemRef ref) { return Pendulum::of(scene, ref.joint()).has_value(); };
        field.inTables = field.plottable = false;
        fields.push_back(std::move(field));
    }
}

} // namespace topple
