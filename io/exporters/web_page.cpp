#include "io/exporters/exporter.h"
#include "io/exporters/shot.h"
#include "io/formats/disk.h"
#include "io/stream/codecs/compact_encoder.h"
#include "io/stream/codecs/wire_writer.h"
#include "model/workspace/qt_text.h"

#include <QFile>
#include <QRegularExpression>

namespace topple {
namespace {

/// The page decodes one reel at a time.
constexpr int kMessagesPerReel = 300;
constexpr qsizetype kLargestReel = 2 << 20;

QString viewerSource(const QString& name) {
    return QString::fromUtf8(readFile(":/viewer/" + name));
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
    QString source = viewerSource(name + ".js");
    for (const QRegularExpressionMatch& match : imports.globalMatch(source))
        joinModule(match.captured(2), joined, script);
    QStringList names;
    for (const QRegularExpressionMatch& match : exports.globalMatch(source))
        names << match.captured(1);
    source.replace(imports, "const \\1 = module_\\2;").remove(exports);
    script += "const module_" + name + " = (() => {\n" + source.remove(comments) + "return { " + names.join(", ") +
              " };\n})();\n";
}

QString selfContainedViewer() {
    QStringList joined;
    QString script;
    joinModule("replay_main", joined, script);
    return viewerSource("index.html")
        .replace(
            "<title",
            R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'" /><title)")
        .replace("icon.svg", "data:image/svg+xml;base64," + viewerSource("icon.svg").toUtf8().toBase64())
        .replace(R"(<link rel="stylesheet" href="viewer.css" />)",
                 "<style>\n" + viewerSource("viewer.css") + "</style>")
        .replace(R"( src="main.js">)", ">\n" + script);
}

QByteArray dataElement(const QByteArray& attributes, const QByteArray& bytes) {
    return "<script type=\"text/plain\" " + attributes + '>' + bytes.toBase64() + "</script>\n";
}

/// One HTML file: the viewer, and the compact stream of the run for resources/viewer/replay.js to play. All that comes
/// from the scene is in base64, so none of it can become markup.
class WebPage : public Exporter {
public:
    WebPage(const QString& path, const Shot& shot) : file_(path), shot_(shot) {
        const QByteArray page = selfContainedViewer().toUtf8();
        ending_ = page.mid(page.lastIndexOf("</body>"));
        file_.write(page.chopped(ending_.size()));
    }

    void add(Player& player) override {
        const World& world = player.design().world;
        const std::int64_t step = done_++;
        if (step < shot_.steps && shot_.framesBefore(step + 1, world) == shot_.framesBefore(step, world))
            return;
        Frame frame = shot_.frameOf(player);
        frame.speed = shot_.speed;
        frame.running = step < shot_.steps; // This sends the last step even if nothing moves.
        const std::chrono::milliseconds clock(1000 * step / world.stepsPerSecond);
        const Bounds camera = frame.world->scene.view.follow ? Bounds() : shot_.area;
        if (!encoder_.advance(frame, player.recording(), {.camera = camera}, clock))
            return;
        for (const Picture& picture : picturesOf(encoder_.scene())) {
            if (pictures_.insert(toQt(picture.key)).second)
                file_.write(dataElement("data-picture=\"" + toQt(picture.key).toUtf8().toBase64() + '"',
                                        toQtBytes(picture.bytes())));
        }
        if (reelMessages_ == kMessagesPerReel || reel_.size() > kLargestReel)
            writeReel();
        if (reelMessages_ == 0)
            reelStep_ = frame.step;
        reel_ +=
            toQtBytes(WireWriter().block(reelMessages_++ == 0 ? encoder_.keyframe(true) : encoder_.delta()).bytes());
        lastStep_ = frame.step;
    }

    void finish() override {
        writeReel();
        file_.write(ending_);
        file_.commit();
    }

private:
    void writeReel() {
        file_.write(dataElement(QString(R"(data-first="%1" data-last="%2")").arg(reelStep_).arg(lastStep_).toUtf8(),
                                std::exchange(reel_, {})));
        reelMessages_ = 0;
    }

    OutputFile file_;
    Shot shot_;
    CompactEncoder encoder_;
    std::int64_t done_ = 0;
    std::set<QString> pictures_;
    /// Messages with their lengths, from a keyframe on.
    QByteArray reel_;
    int reelMessages_ = 0;
    std::int64_t reelStep_ = 0;
    std::int64_t lastStep_ = 0;
    QByteArray ending_;
};

} // namespace

std::unique_ptr<Exporter> makeWebPage(const QString& path, const Shot& shot) {
    return std::make_unique<WebPage>(path, shot);
}

} // namespace topple
