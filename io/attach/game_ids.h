#pragma once

#include "model/scene/scene.h"

#include <map>
#include <set>

namespace topple {

/// Gives a game's items their ids in a recording. An item keeps the game's id, unless an earlier connection had another
/// item under that id, as when the game is edited and started again. Its id is then a whole number of millions higher.
class GameIds {
public:
    /// From now on the game's ids may stand for other items.
    void forget() { ids_.clear(), taken_.clear(); }
    /// Returns newly described items under the ids that they are to have in the design.
    Scene adopt(Scene part, const Scene& design);

    template <class Id>
    Id ownOf(Id ofGame) const {
        const auto found = ids_.find(ofGame);
        return found == ids_.end() ? ofGame : Id{found->second};
    }
    /// By their own ids, the game's ids of the bodies that this connection has described.
    std::map<BodyId, std::uint32_t> bodiesOfGame() const;

private:
    template <class Item>
    void choose(const Item& item, const Table<Item>& recorded);

    std::map<ItemRef, std::uint32_t> ids_;
    std::set<ItemRef> taken_;
};

} // namespace topple
