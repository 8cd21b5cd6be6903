#include "io/exporters/event_lines.h"

#include "io/formats/json/json_writer.h"
#include "model/workspace/qt_text.h"

namespace topple {

void EventLines::add(Player& player) {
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
    file_.write(lines);
}

} // namespace topple
