#include "io/formats/merge/implied_values.h"

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/typed_defaults.h"
#include "model/scene/validation.h"

namespace topple {

ImpliedValues::ImpliedValues(const MergeInput& base, const MergeInput& ours, const MergeInput& theirs) {
    for (const MergeInput* input : {&base, &ours, &theirs}) {
        for (const auto& entry : input->impliedKeys)
            std::erase_if(keys_.insert(entry).first->second,
                          [&](std::string_view key) { return !entry.second.contains(key); });
    }
    std::erase_if(keys_, [](const auto& entry) { return entry.second.empty(); });
}

void ImpliedValues::copyTo(Scene& side, const Scene& base) const {
    for (const auto& [id, keys] : keys_) {
        const Joint* old = base.joints.find(id);
        if (!old || !side.contains(id))
            continue;
        Joint joint = *side.joints.find(id);
        for (const std::string_view key : keys)
            findProperty(joint, key)->set(joint, findProperty(*old, key)->get(*old));
        side.joints.put(std::move(joint));
    }
}

void ImpliedValues::deriveIn(Scene& merged) const {
    // The reader's rules only ask which keys a joint has, so each gets an object with all but its implied ones.
    JsonWriter out;
    out.beginArray();
    std::vector<JointId> ids;
    for (const auto& [id, keys] : keys_) {
        const Joint* joint = merged.joints.find(id);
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
    const Scene before = merged;
    std::vector<std::pair<Json, JointId>> joints;
    for (const Json& json : typed.root()) {
        Joint joint = *merged.joints.find(ids[joints.size()]);
        completeJoint(joint, json, merged);
        joints.emplace_back(json, joint.id);
        merged.joints.put(std::move(joint));
    }
    if (const Problems problems = problemsOf(merged, patchBetween(before, merged)); !problems.empty())
        throw FileError(problems);
    applyEditorDefaults(merged, joints);
}

} // namespace topple
