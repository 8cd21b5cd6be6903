#include "io/exporters/viewer_page.h"

#include "io/formats/disk.h"

#include <QRegularExpression>

namespace topple {
namespace {

QByteArray viewerSource(const QString& name) {
    return readFile(":/viewer/" + name);
}

/// Appends a module's imports and then the module, as a function that returns its exports. Neither import maps nor
/// blobs load in a frame whose host forbids them.
void joinModule(const QString& name, QStringList& joined, QString& script) {
    static const QRegularExpression imports(R"re(^import (\{.*\}) from "\./(\w+)\.js";$)re",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression exports(R"(^export (?=\w+ (\w+)))", QRegularExpression::MultilineOption);
    static const QRegularExpression comments(R"(^ *(/\*\*([^*]|\*(?!/))*+\*/|//.*)?\n|^ +)",
                                             QRegularExpression::MultilineOption);
    if (joined.contains(name))
        return;
    joined << name;
    QString source = QString::fromUtf8(viewerSource(name + ".js"));
    for (const QRegularExpressionMatch& match : imports.globalMatch(source))
        joinModule(match.captured(2), joined, script);
    QStringList names;
    for (const QRegularExpressionMatch& match : exports.globalMatch(source))
        names << match.captured(1);
    source.replace(imports, "const \\1 = module_\\2;").remove(exports);
    script += "const module_" + name + " = (() => {\n" + source.remove(comments) + "return { " + names.join(", ") +
              " };\n})();\n";
}

} // namespace

QByteArray joinedViewerScript(const QString& module) {
    QStringList joined;
    QString script;
    joinModule(module, joined, script);
    return script.toUtf8();
}

QByteArray beginViewerPage(const QByteArray& script, const QByteArray& directives) {
    QByteArray page = viewerSource("index.html");
    page.truncate(page.lastIndexOf("</body>"));
    const QByteArray policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; " + directives;
    page.replace("<title",
                 QByteArray(R"(<meta http-equiv="Content-Security-Policy" content=")" + policy + "\" /><title"));
    page.replace("icon.svg", QByteArray("data:image/svg+xml;base64," + viewerSource("icon.svg").toBase64()));
    page.replace(R"(<link rel="stylesheet" href="viewer.css" />)",
                 QByteArray("<style>\n" + viewerSource("viewer.css") + "</style>"));
    page.replace(R"( src="main.js">)", QByteArray(">\n" + script));
    return page + "<script>\n" + viewerSource("too_old.js") + "</script>\n";
}

} // namespace topple
