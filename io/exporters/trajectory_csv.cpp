#include "io/exporters/trajectory_csv.h"

#include "io/formats/base/csv.h"
#include "model/workspace/qt_text.h"

namespace topple {

void TrajectoryCsv::add(Player& player) {
    const WorldState& state = *player.state();
    const std::int64_t step = player.step();
    const QByteArray when =
        QByteArray::number(qint64(step)) + ',' + QByteArray::number(state.scene.timeAt(step), 'g', 12);
    QByteArray rows = std::exchange(heading_, {});
    for (const Body& body : state.scene.bodies) {
        if (!body.moves())
            continue;
        const Motion& motion = *state.motionOf(body.id);
        rows += when + ',' + QByteArray::number(number(body.id)) + ',' + csvText(toQt(body.name));
        for (const float value : {motion.position.x, motion.position.y, motion.angle, motion.linearVelocity.x,
                                  motion.linearVelocity.y, motion.angularVelocity})
            rows += ',' + csvNumber(value);
        rows += motion.awake ? ",1\n" : ",0\n";
    }
    file_.write(rows);
}

} // namespace topple
