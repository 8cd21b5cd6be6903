#include "io/exporters/live_page.h"

#include "io/exporters/page_copy.h"
#include "io/exporters/viewer_page.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/stream/compressed_module.h"

// All that comes from the scene is in Base64, so none of it can become markup. resources/viewer/live_main.js reads it.

#include <QtEndian>

namespace topple {
namespace {

/// Five digits stand for four bytes, the highest first, and the last group drops what it was padded with. The digits
/// are the characters from ( to ~ without < and \, which a script's string could not hold. The module is most of a
/// page, and this takes a sixteenth less room than Base64.
QByteArray toBase85(const QByteArray& bytes) {
    QByteArray text;
    for (qsizetype start = 0; start < bytes.size(); start += 4) {
        const QByteArray group = bytes.mid(start, 4);
        auto word = qFromBigEndian<quint32>(group.leftJustified(4, 0).constData());
        QByteArray digits;
        for (; digits.size() < 5; word /= 85) {
            const int code = '(' + int(word % 85);
            digits.prepend(char(code + (code >= '<' ? 1 : 0) + (code + 1 >= '\\' ? 1 : 0)));
        }
        text += digits.left(group.size() + 1);
    }
    return text;
}

QByteArray livePage(const SceneFile& file, const QByteArray& scriptSources, const QByteArray& runtimeElement,
                    Report& report) {
    const QByteArray scene = compressedForBrowser(writeScene(pageCopyOf(file, report))).toBase64();
    return beginViewerPage(readFile(":/runtime/live_main.js"),
                           "worker-src blob:; script-src 'unsafe-inline' 'wasm-unsafe-eval'" + scriptSources) +
           "<script>window.toppleScene = \"" + scene + "\";</script>\n" + runtimeElement + kEndOfViewerPage;
}

} // namespace

void requireLivePages() {
    if (compressedModule().isEmpty())
        throw FileError({}, "this Topple was built without its WebAssembly runtime, which a live page needs; build it "
                            "with ./dev build, which fetches the toolchain and the libraries' sources");
}

QByteArray sharedRuntimeScript() {
    requireLivePages();
    const QByteArray notices = readFile(":/runtime/LICENCES.txt").replace("*/", "* /").replace("</", "< /");
    return "/*\n" + notices + "*/\nwindow.toppleRuntime = {\n  worker: \"" +
           readFile(":/runtime/worker.js").toBase64() + "\",\n  module: \"" +
           toBase85(readFile(":/runtime/topple.wasm.lzma")) + "\",\n};\n";
}

QByteArray livePageOfSite(const SceneFile& file, Report& report) {
    return livePage(file, " 'self' file:", "<script src=\"" + QByteArray(kSharedRuntimeName) + "\"></script>\n",
                    report);
}

const Format& livePageFormat() {
    static const Format format{.id = "html",
                               .title = tr("Live Web Page"),
                               .write = [](const SceneFile& file, const FormatOptions&, Report& report) {
                                   return livePage(file, {}, "<script>\n" + sharedRuntimeScript() + "</script>\n",
                                                   report);
                               }};
    return format;
}

} // namespace topple
