#pragma once

#include "io/formats/merge/comments.h"
#include "io/formats/merge/identity.h"
#include "model/scene/state/moment.h"

#include <QByteArray>

namespace topple {

using KeysByJoint = std::map<JointId, std::set<std::string_view>>;

/// One of the three files of a merge, with what its text says beyond the scene.
struct MergeInput {
    /// Throws FileError, with that name for the file.
    static MergeInput read(const QByteArray& bytes, const char* name);

    /// Changes ids, and all that refers to them.
    void renumber(const NewIds& ids);
    const Scene& design() const { return file.design; }

    SceneFile file;
    std::vector<FileComment> comments;
    std::set<ItemRef> unnumbered; ///< The items that the text gives no id.
    /// For each joint, the keys that the text leaves out, and whose values follow from its bodies.
    KeysByJoint impliedKeys;
};

} // namespace topple
