#include "io/formats/merge/implied_values.h"

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/typed_defaults.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

void copyJointValues(Joint& to, const Joint& from, const std::set<std::string_view>& keys) {
    for (const std::string_view key : keys) {
        if (const Property<Joint>* property = findProperty(to, key))
            property->set(to, property->get(from));
    }
}

/// Returns the scene as it would be read from a file that leaves out these keys.
Scene withoutKeys(Scene scene, const KeysByJoint& omitted) {
    // The reader's rules only ask which keys a joint has, so each gets an object with all the others.
    JsonWriter out;
    out.beginArray();
    std::vector<JointId> ids;
    for (const auto& [id, keys] : omitted) {
        const Joint* joint = scene.joints.find(id);
        if (!joint)
            continue;
        ids.push_back(id);
        out.beginObject();
        for (const Property<Joint>& property : propertiesOf<Joint>()) {
            if (findProperty(*joint, property.key) == &property && !keys.contains(property.key))
                out.field(property.key, true);
        }
        out.end();
    }
    const JsonDocument typed(out.end().bytes());
    std::vector<std::pair<Json, JointId>> joints;
    for (const Json& json : typed.root()) {
        Joint joint = *scene.joints.find(ids[joints.size()]);
        copyJointValues(joint, Joint(), omitted.at(joint.id));
        completeJoint(joint, json, scene);
        joints.emplace_back(json, joint.id);
        scene.joints.put(std::move(joint));
    }
    applyEditorDefaults(scene, joints);
    return scene;
}

/// Takes a number or a vector.
bool agreeButForRounding(const Value& one, const Value& other) {
    const auto vectorOf = [](const Value& value) {
        return std::holds_alternative<float>(value) ? Vec2{std::get<float>(value), 0} : std::get<Vec2>(value);
    };
    return distance(vectorOf(one), vectorOf(other)) <= 1e-5F * std::max(1.0F, length(vectorOf(one)));
}

/// Forgets each of the tested keys whose value in the scene is not what leaving those out would give.
void forgetTypedKeys(KeysByJoint& keys, const KeysByJoint& tested, const Scene& scene) {
    const Scene derived = withoutKeys(scene, tested);
    for (const auto& [id, own] : tested) {
        const Joint* joint = scene.joints.find(id);
        for (const std::string_view key : joint ? own : std::set<std::string_view>()) {
            const Property<Joint>* property = findProperty(*joint, key);
            if (!property || !agreeButForRounding(property->get(*joint), property->get(*derived.joints.find(id))))
                keys[id].erase(key);
        }
    }
}

} // namespace

ImpliedValues::ImpliedValues(const MergeInput& base, const MergeInput& ours, const MergeInput& theirs) {
    const std::array inputs{&base, &ours, &theirs};
    for (const MergeInput* input : inputs) {
        for (const auto& [id, keys] : input->impliedKeys) {
            if (!keys.empty())
                keys_[id].insert(keys.begin(), keys.end());
        }
    }
    // The anchors are settled first, as lengths follow from them.
    KeysByJoint anchors = keys_;
    for (auto& entry : anchors)
        std::erase_if(entry.second, [](std::string_view key) { return !key.starts_with("anchor"); });
    for (const MergeInput* input : inputs)
        forgetTypedKeys(keys_, anchors, input->design());
    const KeysByJoint candidates = keys_;
    for (const MergeInput* input : inputs)
        forgetTypedKeys(keys_, candidates, input->design());
}

void ImpliedValues::copyTo(Scene& side, const Scene& base) const {
    for (const auto& [id, keys] : keys_) {
        if (base.contains(id) && side.contains(id)) {
            Joint joint = *side.joints.find(id);
            copyJointValues(joint, *base.joints.find(id), keys);
            side.joints.put(std::move(joint));
        }
    }
}

void ImpliedValues::deriveIn(Scene& merged) const {
    Scene derived = withoutKeys(merged, keys_);
    if (const Problems problems = problemsOf(derived, patchBetween(merged, derived)); !problems.empty())
        throw FileError(problems);
    merged = std::move(derived);
}

} // namespace topple
