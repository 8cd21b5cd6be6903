#include "io/formats/base/unread_kinds.h"

#include "io/formats/base/pictures.h"
#include "model/core/text.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple {
namespace {

[[noreturn]] void refuseKind(std::string_view kind) {
    throw FileError({},
                    fmt::format("this is {}, which Topple does not read. It reads its own scenes, SVG, and the JSON of "
                                "Matter.js, R.U.B.E. and PhysicsEditor",
                                kind));
}

[[noreturn]] void refuseOtherExporter() {
    throw FileError({}, fmt::format("this is PhysicsEditor's export for another engine. {}", kAdviceOnPhysicsEditor));
}

} // namespace

void refuseUnreadKind(const QByteArray& bytes) {
    constexpr qsizetype kHeadSize = 4096;
    const QString head = QString::fromUtf8(bytes.left(kHeadSize)).trimmed();
    const auto shows = [&](const char* pattern) {
        return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(head).hasMatch();
    };
    if (bytes.startsWith("PK\x03\x04"))
        refuseKind(bytes.contains("scene.phn") ? "an Algodoo scene" : "a ZIP archive");
    if (bytes.startsWith("\x1F\x8B"))
        refuseKind("a compressed file such as SVGZ");
    if (looksLikePicture(bytes))
        throw FileError({}, "this is a picture, not a scene. File > Insert in the editor puts it into one");
    if (!head.startsWith('{') && !head.startsWith('[') && shows(R"(codeandweb\.com/physicseditor|physicseditor\.de)"))
        refuseOtherExporter();
    if (head.startsWith('<')) {
        refuseKind(shows(R"(<(map|tileset)\s)") ? "a Tiled map"
                   : shows("StepCoreXML")       ? "a scene of KDE Step"

                                          : "XML or HTML");
    }
    if (shows(R"(^(FileInfo\s*->|Scene\.add\w+\s*\{))"))
        refuseKind("an Algodoo scene");
    if (shows(R"(\A\[gd_(scene|resource)\b)"))
        refuseKind("a Godot scene");
    static const QRegularExpression wrapper(
        R"(^(export\s+default\b|(export\s+)?(const|let|var)\s+[\w$]+|(module\.)?exports\b[\w$.]*))",
        QRegularExpression::MultilineOption);
    if (const auto match = wrapper.match(head); match.hasMatch()) {
        throw FileError({}, fmt::format("this is a JavaScript module, which Topple does not read. Take away the \"{}\" "
                                        "wrapper and the closing semicolon, or save the value with JSON.stringify",
                                        toStd(match.captured().simplified().left(60))));
    }
}

void refuseUnreadKind(const Json& root) {
    const auto firstOf = [](const Json& list) { return list.size() > 0 ? *list.begin() : list; };
    const Json world = root.isArray() ? firstOf(root) : root;
    if (firstOf(world["bodies"])["refIndex"].exists())
        refuseKind("a world saved by planck.js");
    if (root["tiledversion"].exists() || (root["tilewidth"].exists() && root["layers"].isArray()))
        refuseKind("a Tiled map");
    if (root["rigidBodies"].isArray() && root["dynamicObjects"].exists())
        refuseKind("a project of Physics Body Editor");
    // Its exporters for Lime and P2 list each body's fixtures under the body's name.
    for (const Json member : root) {
        if (root.isObject() && member.isArray() && firstOf(member)["filter"]["categoryBits"].exists())
            refuseOtherExporter();
    }
    if (root["__header__"]["app"].text() == "LDtk")
        refuseKind("an LDtk project");
}

} // namespace topple
