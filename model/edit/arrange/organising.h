#pragma once

#include "model/edit/arrange/naming.h"
#include "model/edit/selected.h"

namespace topple {

/// Hands out names that no group of a scene has.
class GroupNames {
public:
    explicit GroupNames(const Scene& scene);

    std::string take(const std::string& wanted) { return names_.take(wanted); }
    /// How many items the scene has in that group.
    std::size_t sizeOf(const std::string& group) const { return sizes_.contains(group) ? sizes_.at(group) : 0; }

private:
    std::map<std::string, std::size_t> sizes_;
    UniqueNames names_;
};

ItemRefs membersOf(const Scene& scene, const std::string& group);
/// What must be selected to move the items as one: all but what goes along with their bodies.
Selected handlesOf(const Scene& scene, const ItemRefs& items);

/// An empty name takes them out of their groups.
void setGroup(Draft& draft, const ItemRefs& items, const std::string& group);
/// Dissolves each group that one of them is in.
void ungroup(Draft& draft, const Selected& items);
void setFlag(Draft& draft, const ItemRefs& items, bool EditorMetadata::* flag, bool value);

enum class Restacking : std::uint8_t { ToFront, Forward, Backward, ToBack };
/// Changes the draw order of bodies and images. Forward and backward pass the nearest thing that they overlap.
void restack(Draft& draft, const Selected& items, Restacking way);
/// Bodies and images are drawn in the order of these.
std::tuple<float, std::int64_t, std::int64_t> depthOf(const Scene& scene, ItemRef item);

/// The bodies and images, from the back.
ItemRefs stackOf(const Scene& scene);

} // namespace topple
