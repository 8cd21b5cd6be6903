#pragma once

#include "model/scene/scene.h"

namespace topple {

/// A comment in a scene file, with what it stands beside. That is an item, or else a key of the outermost object.
struct FileComment {
    std::string key;
    ItemRef item;
    std::string text; ///< With its slashes.

    auto operator<=>(const FileComment&) const = default;
};

/// The text must be a valid Topple file, of which the scene is what was read.
std::vector<FileComment> commentsOf(const std::string& text, const Scene& scene);
/// Keeps each comment of either side, unless the other side has deleted or changed it.
std::vector<FileComment> mergedComments(const std::vector<FileComment>& base, const std::vector<FileComment>& ours,
                                        const std::vector<FileComment>& theirs);
/// Puts each comment on a line above its item in a file that Topple has written of the scene. If the item is gone, the
/// comment goes above its list, or else to the top.
std::string withComments(const std::string& text, const Scene& scene, const std::vector<FileComment>& comments);

} // namespace topple
