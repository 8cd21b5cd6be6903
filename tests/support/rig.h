#pragma once

#include "model/history/player.h"
#include "model/workspace/document.h"

namespace topple::test {

/// A document and a player wired as in the editor, but with no thread between them.
class Rig {
public:
    explicit Rig(const Scene& scene, SystemTypes systems = standardSystems());

    std::optional<Problem> edit(const std::function<void(Draft&)>& fill, Gesture gesture = Gesture::None);
    /// False after a halt.
    bool run(std::int64_t steps);
    QString hash();
    Motion motion(std::uint32_t id);
    QByteArray save();

    Document document;
    Player player;
};

} // namespace topple::test
