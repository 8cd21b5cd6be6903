#include "tests/support/rig.h"

#include "io/formats/registry.h"
#include "model/run/digest.h"
#include "model/workspace/qt_text.h"

namespace topple::test {

Rig::Rig(const Scene& scene, SystemTypes systems) : player(systems) {
    document.open(scene);
    player.open(scene);
    QObject::connect(&document, &Document::edited, [this](const Edit& edit) { player.apply(edit); });
}

std::optional<Problem> Rig::edit(const std::function<void(Draft&)>& fill, Gesture gesture) {
    const auto now = player.state();
    Draft draft(document.scene(), player.step() > 0 ? now.get() : nullptr);
    fill(draft);
    return document.commit("Edit", std::move(draft), gesture);
}

bool Rig::run(std::int64_t steps) {
    for (; steps > 0; --steps) {
        if (player.advance())
            return false;
    }
    return true;
}

QString Rig::hash() {
    return toQt(motionHash(*player.state()));
}

Motion Rig::motion(std::uint32_t id) {
    return *player.state()->motionOf(BodyId{id});
}

QByteArray Rig::save() {
    return writeScene({document.scene(), player.moment()});
}

} // namespace topple::test
