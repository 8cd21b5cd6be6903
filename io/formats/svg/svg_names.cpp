#include "io/formats/svg/svg_names.h"

#include <QRegularExpression>

namespace topple::svg {

QString labelOf(const Element& element) {
    for (const char* key : {"inkscape:label", "data-name"}) {
        if (!element[key].isEmpty())
            return element[key].left(200);
    }
    // Illustrator spells a character that an id cannot have as _x5F_.
    static const QRegularExpression escape("_x([0-9A-F]{2,4})_");
    const QString id = element["id"].left(200);
    QString label;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(id)) {
        label += id.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return label + id.mid(done);
}

bool isNamedGroup(const Element& element) {
    // Inkscape gives such an id to everything.
    static const QRegularExpression automatic(R"(\A(g[\d-]*|layer[ _]?\d+)?\z)",
                                              QRegularExpression::CaseInsensitiveOption);
    return element.tag == "g" && element["inkscape:groupmode"] != "layer" &&
           !automatic.match(labelOf(element)).hasMatch();
}

} // namespace topple::svg
