#include "app/commands/commands.h"

#include "app/examples/examples.h"
#include "io/exporters/live_page.h"
#include "io/formats/disk.h"
#include "model/scene/state/pools.h"
#include "widgets/painting/render.h"

#include <QBuffer>
#include <QDir>

namespace topple {
namespace {

constexpr QSize kGalleryPicture{480, 270};

/// Writes the example's page and picture, and returns its entry in the index.
QString writeExample(const QString& path, const QDir& folder) {
    const SceneFile file = readSceneFile(path).file;
    const QString name = QFileInfo(path).baseName().section('-', 1);
    Report report;
    writeFile(folder.filePath(name + ".html"), livePageOfSite(file, report));
    QBuffer png;
    renderScene(stateWithLiquids(file.design), kGalleryPicture, Theme::light()).save(&png, "PNG");
    writeFile(folder.filePath(name + ".png"), png.data());
    const View& view = file.design.view;
    return QString(R"(<a href="%1.html"><img src="%1.png" alt="" loading="lazy" /><h3>%2</h3><p>%3</p></a>)"
                   "\n")
        .arg(name, toQt(view.title).toHtmlEscaped(), toQt(view.description).toHtmlEscaped());
}

ExitStatus writeGallery(const QCommandLineParser& line) {
    const QDir folder(line.positionalArguments().front());
    const QString index = folder.filePath("index.html");
    const QByteArray runtime = sharedRuntimeScript();
    if (!folder.isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot) &&
        !(QFile::exists(index) && readFile(index).contains(R"(content="topple gallery")")))
        throw UsageError{tr("%1 holds other files than a gallery's; choose an empty folder").arg(folder.path())};
    if (!folder.mkpath("."))
        throw FileError(toStd(folder.path()), "the folder cannot be made");

    // The index comes first, as it marks the folder for a second try.
    const QByteArray layout = readFile(":/gallery/index.html");
    writeFile(index, layout);
    writeFile(folder.filePath(kSharedRuntimeName), runtime);
    QStringList entries(exampleGroups().size());
    for (const QString& path : examplePaths())
        entries[groupOfExample(path)] += writeExample(path, folder);
    QString sections;
    for (qsizetype group = 0; group < entries.size(); ++group)
        sections += QString("<h2>%1</h2>\n<section>\n%2</section>\n").arg(exampleGroups()[group], entries[group]);
    writeFile(index, QByteArray(layout).replace("</main>", QByteArray(sections.toUtf8() + "</main>")));
    return ExitStatus::Done;
}

} // namespace

Command galleryCommand() {
    return {"gallery",
            tr("Writes all the examples as a site of live pages"),
            {{"FOLDER", tr("A new or empty folder, or that of an earlier gallery")}},
            {},
            writeGallery,
            true};
}

} // namespace topple
