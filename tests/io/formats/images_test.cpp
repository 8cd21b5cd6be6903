#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "io/formats/scene_diff.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/art.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>

#include <sys/stat.h>

using namespace topple;
using namespace topple::test;

class ImagesTest : public QObject {
    Q_OBJECT

    static void save(const QImage& pixels, const QString& path) {
        QDir().mkpath(QFileInfo(path).path());
        QVERIFY(pixels.save(path));
    }
    static const Image& firstOf(const Scene& scene) { return *ofKind<Image>(scene).begin(); }
    static QByteArray quoted(QByteArray text) { return text.replace('\'', '"'); }
    static QByteArray sceneWithFile(const QByteArray& file) {
        return quoted("{'format': 'topple', 'version': 2, 'bodies': [{'shapes': [], 'images': [{'file': '" + file +
                      "', 'center': [0, 0], 'width': 2, 'height': 0.2, 'angle': 0}]}]}");
    }
    static ReadResult readIn(const QTemporaryDir& folder, const QByteArray& bytes) {
        writeFile(folder.filePath("scene.json"), bytes);
        return readSceneFile(folder.filePath("scene.json"));
    }
    static Scene dressedCrate() {
        Scene scene;
        Image image = imageOf(quarters(40, 20), "art/crate.png");
        image.body = scene.bodies.add(bodyAt({1, 2}, Shape::box(2, 1, {0.5F, 0})));
        image.center = {0.25F, 0.1F};
        image.width = 3;
        image.opacity = 0.5F;
        ofKind<Image>(scene).add(image);
        return scene;
    }
    static Scene throughFile(const Scene& scene, const QString& format, const QString& path) {
        Report report;
        writeFile(path, bytesToSaveAt(path, {scene}, *findFormat(format), {}, report));
        return readSceneFile(path).file.design;
    }

private Q_SLOTS:
    void pictureIsEmbeddedOnceAndTravelsWithoutItsFile() {
        const QTemporaryDir folder;
        save(quarters(40, 20), folder.filePath("art/plank.png"));
        const ReadResult read = readIn(folder, sceneWithFile("art/plank.png"));
        QVERIFY(read.report.empty());
        Scene scene = read.file.design;
        for (int copies = 0; copies < 9; ++copies)
            ofKind<Image>(scene).add(firstOf(scene));
        const QByteArray saved = writeScene({scene});
        QCOMPARE(saved.count(toQtBytes(firstOf(scene).picture.bytes()).toBase64()), 1);
        QVERIFY(!saved.contains(folder.path().toUtf8()));

        const ReadResult elsewhere = readIn(QTemporaryDir(), saved);
        QVERIFY(elsewhere.report.empty() && differencesBetween({scene}, elsewhere.file).isEmpty());
        QCOMPARE(decoded(firstOf(elsewhere.file.design).picture), quarters(40, 20));

        save(quarters(8, 8), folder.filePath("art/plank.png"));
        const ReadResult changed = readIn(folder, saved);
        QCOMPARE(firstOf(changed.file.design).picture.width, 40);
        QCOMPARE(changed.pendingPictures.size(), 1U);
        Scene taken = changed.file.design;
        Report report;
        takePictures(taken, changed.pendingPictures, report);
        QVERIFY(std::ranges::all_of(ofKind<Image>(taken), [](const Image& image) { return image.picture.width == 8; }));

        // The file is not decoded again, unless it changes while the user decides.
        QVERIFY(firstOf(taken).picture.bytes().data() == changed.pendingPictures[0].picture.bytes().data());
        save(quarters(300, 200), folder.filePath("art/plank.png"));
        taken = changed.file.design;
        takePictures(taken, changed.pendingPictures, report);
        QCOMPARE(firstOf(taken).picture.width, 300);
    }

    void fileOutsideTheFolderIsFollowedIfItIsTheEmbeddedPicture() {
        const QTemporaryDir folder;
        save(quarters(40, 20), folder.filePath("art/crate.png"));
        QDir(folder.path()).mkdir("levels");
        Scene scene;
        ofKind<Image>(scene).add(imageOf(quarters(40, 20), "../art/crate.png"));
        const Image same = firstOf(throughFile(scene, "topple", folder.filePath("levels/1.json")));
        QVERIFY(same.file == "../art/crate.png" && !same.picture.source.empty());

        save(quarters(8, 8), folder.filePath("art/crate.png"));
        const ReadResult other = readSceneFile(folder.filePath("levels/1.json"));
        QVERIFY(firstOf(other.file.design).picture.source.empty());
        QVERIFY(other.pendingPictures.at(0).reason == PendingPicture::Reason::Outside);
    }

    void noFileTellsOfItsAuthorsFolders() {
        const QTemporaryDir folder;
        const QByteArray home = qgetenv("HOME");
        const auto restore = qScopeGuard([&] { qputenv("HOME", home); });
        qputenv("HOME", folder.filePath("alice").toUtf8());
        save(quarters(2, 2), folder.filePath("alice/secret/a.png"));
        QDir(folder.path()).mkpath("alice/out");
        QDir(folder.path()).mkpath("stick");
        Scene scene;
        ofKind<Image>(scene).add({.file = "a.png", .picture = readPictureFile(folder.filePath("alice/secret/a.png"))});
        ofKind<Image>(scene).add({.file = "C:\\Users\\alice\\missing.png"});
        scene.world.extras.unknown.push_back({"", "rube", R"({"image": [{"file": "/home/alice/kept.png"}]})"});
        for (const QString& name : {folder.filePath("alice/secret/a.png"), QString("../../home/alice/secret/b.png"),
                                    QString("../secret/a.png"), QString("/mnt/secret/c.png")})
            ofKind<Image>(scene).add(imageOf(quarters(2, 2), name));
        scene.view.slides = {{toStd(folder.filePath("alice/talks/one.json"))}};
        for (const Format* format : allFormats()) {
            for (const QString& path : {folder.filePath("alice/out/x.json"), folder.filePath("stick/x.json")}) {
                Report report;
                const QByteArray bytes = bytesToSaveAt(path, {scene}, *format, {}, report);
                QVERIFY2(!bytes.contains("alice") && !bytes.contains("secret"), bytes);
            }
        }
        QVERIFY(throughFile(scene, "topple", folder.filePath("stick/x.json")).view.slides == scene.view.slides);
    }

    void pictureThatIsNotAllowedYetCanStillBeFoundAfterASave() {
        const QTemporaryDir folder;
        const QByteArray home = qgetenv("HOME");
        const auto restore = qScopeGuard([&] { qputenv("HOME", home); });
        qputenv("HOME", folder.filePath("alice").toUtf8());
        QDir(folder.path()).mkdir("level");
        for (const QString& path : {folder.filePath("alice/grass/tile.png"), folder.filePath("shared/sand/tile.png")}) {
            save(quarters(2, 2), path);
            Scene scene;
            ofKind<Image>(scene).add({.file = toStd(path)});
            QCOMPARE(firstOf(throughFile(scene, "rube", folder.filePath("level/out.json"))).file, "tile.png");
            throughFile(scene, "topple", folder.filePath("level/1.json"));
            QCOMPARE(toQt(firstOf(readSceneFile(folder.filePath("level/1.json"), {}, {{folder.path()}}).file.design)
                              .picture.source),
                     path);
        }
    }

    void onlyRegularFilesThatDecodeWithinTheLimitsAreRead() {
        const QTemporaryDir folder;
        QCOMPARE(mkfifo(qPrintable(folder.filePath("pipe.png")), 0600), 0);
        writeFile(folder.filePath("text.png"), "secret");
        writeFile(folder.filePath("cut.png"), toQtBytes(pictureOf(quarters(64, 64)).bytes()).left(100));
        save(ring(64, 32), folder.filePath("cut.jpg"));
        QVERIFY(QFile::resize(folder.filePath("cut.jpg"), QFileInfo(folder.filePath("cut.jpg")).size() - 200));
        writeFile(folder.filePath("heavy.png"), toQtBytes(pictureOf(quarters(2, 2)).bytes()));
        QVERIFY(QFile::resize(folder.filePath("heavy.png"), kMaxPictureFileBytes + 1));
        QImage wide(8001, 8000, QImage::Format_Mono);
        wide.fill(0);
        save(wide, folder.filePath("wide.png"));
        const std::map<QByteArray, const char*> causes{{"pipe.png", "not a regular file"},
                                                       {"text.png", "neither a PNG nor a JPEG"},
                                                       {"cut.png", "damaged"},
                                                       {"cut.jpg", "damaged"},
                                                       {"heavy.png", "128 MiB"},
                                                       {"wide.png", "the limit is 64 million"},
                                                       {"none.png", "placeholder"}};
        for (const auto& [file, cause] : causes) {
            const ReadResult read = readIn(folder, sceneWithFile(file));
            QVERIFY2(toQt(read.report.lines()).join("").contains(cause), cause);
            QCOMPARE(missingPictures(read.file.design), {file});
        }
        const QByteArray damaged = writeScene({dressedCrate()}).replace("iVBOR", "AAAAA");
        QVERIFY_THROWS_EXCEPTION(FileError, readScene(damaged));
    }

    void oneFolderFindsTheMissingByNameAndGivesThemTheirSize() {
        const QTemporaryDir folder;
        Scene scene =
            readIn(
                folder,
                quoted(
                    "{'body': [], 'image': [{'file': 'C:\\\\game\\\\big\\\\Wheel.PNG', 'scale': 2, 'aspectScale': 1.5},"
                    "{'file': '../sky.jpg'}, {'file': 'lost.png'}]}"))
                .file.design;
        save(quarters(40, 20), folder.filePath("art/big/wheel.png"));
        save(quarters(4, 4), folder.filePath("art/wheel.png"));
        save(quarters(16, 16), folder.filePath("art/sky.jpg"));
        scene = readScene(writeScene({scene})).file.design;
        Report report;
        QCOMPARE(findPictures(scene, folder.path(), report), 2);
        QCOMPARE(missingPictures(scene), {"lost.png"});
        const Image& wheel = firstOf(scene);
        QCOMPARE(wheel.height, 2.0F);
        QCOMPARE(wheel.width, 3.0F * float(wheel.picture.width) / float(wheel.picture.height));
        QCOMPARE(wheel.picture.width, 40);
    }

    void spritesGoOutAndComeBackWithTheirFiles() {
        const Scene scene = dressedCrate();
        for (const QString format : {"rube", "matter"}) {
            const QTemporaryDir folder;
            const Scene back = throughFile(scene, format, folder.filePath("out.json"));
            QCOMPARE(readFile(folder.filePath("art/crate.png")), toQtBytes(firstOf(scene).picture.bytes()));
            QVERIFY(firstOf(back).opacity == 0.5F && firstOf(back).picture.key == firstOf(scene).picture.key);
            QVERIFY(std::ranges::equal(firstOf(back).corners(), firstOf(scene).corners(),
                                       [](Vec2 a, Vec2 b) { return distance(a, b) < 1e-4F; }));
        }
        Report report;
        QCOMPARE(firstOf(readScene(findFormat("matter")->write({scene}, {}, report)).file.design).picture.key,
                 firstOf(scene).picture.key);
    }

    void texturesAreUrls() {
        const auto withTexture = [](const QByteArray& texture) {
            return quoted("[{'x': 0, 'y': 0, 'radius': 9, 'render': {'sprite': {'texture': '" + texture + "'}}}]");
        };
        const auto exportedTexture = [](const QTemporaryDir& folder, const SceneFile& file) {
            Report report;
            const QByteArray bytes =
                bytesToSaveAt(folder.filePath("out.json"), file, *findFormat("matter"), {}, report);
            const QJsonDocument json = QJsonDocument::fromJson(bytes);
            return (json.isArray() ? json[0] : json["bodies"][0])["render"]["sprite"]["texture"].toString();
        };
        for (const auto& [texture, name] : {std::pair<QByteArray, QString>{"my%20art/ball.png", "my art/ball.png"},
                                            {"b%C3%A4ll.png", "bäll.png"},
                                            {"no%231.png", "no#1.png"},
                                            {"a%2520b.png", "a%20b.png"},
                                            {"100%.png", "100%.png"},
                                            {"a+b c.png", "a+b c.png"}}) {
            const QTemporaryDir folder;
            save(quarters(40, 20), folder.filePath(name));
            const SceneFile file = readIn(folder, withTexture(texture)).file;
            QCOMPARE(toQt(firstOf(file.design).file), name);
            QCOMPARE(firstOf(file.design).picture.width, 40);
            QCOMPARE(QUrl(exportedTexture(folder, file)).path(), name);
        }
        const QTemporaryDir folder;
        for (const QByteArray texture : {"https://example.org/a%2Fb.png?v=1", "ball.png?v=2"})
            QCOMPARE(exportedTexture(folder, readIn(folder, withTexture(texture)).file), texture);
        QCOMPARE(firstOf(readIn(folder, withTexture("a%00b%FF.png")).file.design).file, "a%00b%FF.png");
        const SceneFile leaky = readIn(folder, withTexture("%2Fhome%2Falice%2Fball.png")).file;
        QCOMPARE(exportedTexture(folder, leaky), "ball.png");
    }

    void exportWritesNeitherOverAFileNorOutsideItsFolder() {
        for (const QString name :
             {"../up.png", "/absolute.png", ".profile", "taken.png", "dangling.png", "linked/a.png"}) {
            const QTemporaryDir folder;
            QDir(folder.path()).mkdir("out");
            writeFile(folder.filePath("out/taken.png"), "mine");
            QVERIFY(QFile::link("../escaped.png", folder.filePath("out/dangling.png")));
            QVERIFY(QFile::link("..", folder.filePath("out/linked")));
            Scene scene;
            ofKind<Image>(scene).add(imageOf(quarters(2, 2), name));
            QVERIFY(!firstOf(throughFile(scene, "rube", folder.filePath("out/level.json"))).picture.isMissing());
            QCOMPARE(readFile(folder.filePath("out/taken.png")), "mine");
            QCOMPARE(QDir(folder.filePath("out")).entryList(QDir::Files).size(), 3);
            QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {});
        }
    }

    void hiddenImageIsNotWrittenBesideAnExport() {
        const QTemporaryDir folder;
        Scene scene = dressedCrate();
        scene.metadata.change(scene.bodies.begin()->id,
                              [](EditorMetadata& itemMetadata) { itemMetadata.hidden = true; });
        for (const QString format : {"rube", "matter"})
            throughFile(scene, format, folder.filePath("out.json"));
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"out.json"});
    }

    void newKeysStayUnknownInVersionOne() {
        SceneFile file =
            readScene(quoted("{'format': 'topple', 'version': 1, 'pictures': 1, 'view': {'grid': 'fine'},"
                             "'bodies': [{'shapes': [], 'images': 2, 'hidden': 3, 'group': 4, 'prefab': 5}]}"))
                .file;
        QVERIFY(file.design.metadata.items().empty());
        file.design.view.grid = 0.5F;
        const QJsonObject root = QJsonDocument::fromJson(writeScene(readScene(writeScene(file)).file)).object();
        const QJsonValue body = root["bodies"][0];
        QVERIFY(root["pictures_"] == 1 && root["view"]["grid_"] == "fine" && root["view"]["grid"] == 0.5);
        QVERIFY(body["images_"] == 2 && body["hidden_"] == 3 && body["group_"] == 4 && body["prefab_"] == 5);
    }

    void imagesThatVersionOneKeptForRubeStillGoOut() {
        const SceneFile file = readScene(quoted("{'format': 'topple', 'version': 1, 'bodies': [{'shapes': [], 'rube': "
                                                "{'image': [{'file': 'a.png'}]}}]}"))
                                   .file;
        Report report;
        QCOMPARE(firstOf(readScene(findFormat("rube")->write(file, {}, report)).file.design).body, BodyId{1});
    }

    void physicsEditorsBodiesLieSideBySide() {
        const ReadResult read = readSceneFile(sourcePath("tests/fixtures/physics-editor/tools.json"));
        QCOMPARE(toQt(read.report.lines()), {});
        const Body& square = *read.file.design.bodies.find(BodyId{1});
        const Body& peg = *read.file.design.bodies.find(BodyId{2});
        QVERIFY(square.name == "square" && square.shapes.size() == 1 && square.shapes[0].points.size() == 6);
        VERIFY_NEAR(massOf(square).mass, 0.002 * 2800, 1e-3);
        QVERIFY(square.shapes[0].category == 2 && square.shapes[0].restitution == 0.25F);
        QVERIFY(!peg.moves() && peg.shapes[0].sensor && peg.shapes[0].radius == 0.25F &&
                peg.extras.custom.at(0).name == "label");
        VERIFY_NEAR(boundsOf(peg, peg.start.transform()).low.x - boundsOf(square, square.start.transform()).high.x, 0.2,
                    1e-4);
    }
};

TOPPLE_TEST(ImagesTest)
#include "images_test.moc"
