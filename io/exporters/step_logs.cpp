#include "io/exporters/exporter.h"
#include "io/formats/base/csv.h"
#include "io/formats/disk.h"
#include "io/formats/json/json_writer.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

/// Writes a heading, and then some lines for each step.
class StepLog : public Exporter {
public:
    using Lines = QByteArray (*)(Player& player);

    StepLog(const QString& path, QByteArray heading, Lines lines)
        : file_(path), heading_(std::move(heading)), lines_(lines) {}

    void add(Player& player) override { file_.write(std::exchange(heading_, {}) + lines_(player)); }
    void finish() override { file_.commit(); }

private:
    OutputFile file_;
    QByteArray heading_; ///< This is empty once it is written.
    Lines lines_;
};

QByteArray eventLinesOf(Player& player) {
    using enum RunEvent::Type;
    static constexpr std::array kTypes{"contact", "separate", "spawn", "remove", "break", "print"};
    QByteArray lines;
    for (const RunEvent& event : player.present().events()) {
        JsonWriter out;
        out.beginObject(JsonWriter::Layout::Inline)
            .field("step", player.step())
            .field("type", kTypes[std::size_t(event.type)]);
        switch (event.type) {
        case Contact: out.field("a", event.a).field("b", event.b).field("impulse", event.impulse); break;
        case Separate: out.field("a", event.a).field("b", event.b); break;
        case Spawn: out.field("body", event.a).field("template", number(event.templateIds[0])); break;
        case Remove: out.field("body", event.a); break;
        case Break: out.field("joint", event.a); break;
        case Print: out.field("script", event.a).field("text", event.text); break;
        }
        if (event.sensor)
            out.field("sensor", true);
        lines += toQtBytes(out.end().bytes());
    }
    return lines;
}

QByteArray trajectoryRowsOf(Player& player) {
    const WorldState& state = *player.state();
    const std::int64_t step = player.step();
    const QByteArray when =
        QByteArray::number(qint64(step)) + ',' + QByteArray::number(state.scene.timeAt(step), 'g', 12);
    QByteArray rows;
    for (const Body& body : state.scene.bodies) {
        if (!body.moves())
            continue;
        const Motion& motion = *state.motionOf(body.id);
        rows += when + ',' + QByteArray::number(number(body.id)) + ',' + csvText(toQt(body.name));
        unsigned bad = state.badValues.contains(body.id) ? state.badValues.at(body.id) : 0;
        for (const float value : rowOf(motion))
            rows += ',' + ((std::exchange(bad, bad >> 1) & 1) != 0 ? "NaN" : csvNumber(value));
        rows += motion.awake ? ",1\n" : ",0\n";
    }
    return rows;
}

} // namespace

std::unique_ptr<Exporter> makeEventLog(const QString& path) {
    return std::make_unique<StepLog>(path, "", eventLinesOf);
}

std::unique_ptr<Exporter> makeTrajectoryLog(const QString& path) {
    return std::make_unique<StepLog>(path, "step,time,id,name,x,y,angle,vx,vy,angularVelocity,awake\n",
                                     trajectoryRowsOf);
}

} // namespace topple
