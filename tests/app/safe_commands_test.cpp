#include "io/formats/base/pictures.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/terminal.h"
#include "tests/support/art.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

/// With no option given, a command reads nothing that it should not, and destroys nothing.
class SafeCommandsTest : public QObject, Terminal {
    Q_OBJECT

    static Picture plain(QColor color) {
        QImage pixels(8, 8, QImage::Format_RGB32);
        pixels.fill(color);
        return pictureOf(pixels);
    }
    static QByteArray sceneShowing(const QString& file, const Picture& embedded = {}) {
        Scene scene;
        scene.view.area = Bounds{{-1, -1}, {1, 1}};
        ofKind<Image>(scene).add({.file = toStd(file), .width = 20, .height = 20, .picture = embedded});
        return writeScene({scene});
    }
    QColor rendered(const QString& arguments) const {
        topple("render " + arguments + " view.png --width 32 --height 32");
        return QImage::fromData(get("view.png")).pixelColor(10, 10);
    }
    bool embeds(const QString& name, const Picture& picture) const {
        return get(name).contains(toQtBytes(picture.bytes()).toBase64());
    }

private Q_SLOTS:
    void picturesOutsideTheFolderNeedLeave() {
        const Picture secret = plain(Qt::blue);
        put("private/a.png", toQtBytes(secret.bytes()));
        QDir().mkpath(pathOf("mail"));
        QVERIFY(QFile::link("../private/a.png", pathOf("mail/link.png")) &&
                QFile::link("../private", pathOf("mail/art")));
        for (const QString& name : {QString("../private/a.png"), pathOf("private/a.png"), QString("link.png"),
                                    QString("art/a.png"), QString("..\\private\\a.png")}) {
            put("mail/scene.json", sceneShowing(name));
            const Outcome refused = topple("convert mail/scene.json out.json");
            QVERIFY2(refused.err.contains("--pictures \"" + pathOf("private").toUtf8()), refused.err);
            QVERIFY(!embeds("out.json", secret) && rendered("mail/scene.json") != QColor(Qt::blue));
            QCOMPARE(topple("convert mail/scene.json out.json --pictures mail --pictures private").err, "");
            QVERIFY(embeds("out.json", secret) && !get("out.json").contains(pathOf("").toUtf8()));
        }
        QCOMPARE(shell("cd private && \"$0\" convert /dev/stdin ../out.json < ../mail/scene.json").status, 0);
        QVERIFY(!embeds("out.json", secret));
        QVERIFY(topple("check mail/scene.json --pictures nowhere").err.contains("takes a folder"));
    }

    void fileOfTheSameNameNeverDestroysAnEmbeddedPicture() {
        const Picture mine = plain(Qt::red);
        put("moved/level.json", sceneShowing("art.png", mine));
        put("moved/art.png", toQtBytes(plain(Qt::green).bytes()));
        for (const char* line :
             {"convert moved/level.json moved/level.json", "run moved/level.json --steps 1 --save moved/level.json"}) {
            QVERIFY(topple(line).err.contains("differs from the picture in the scene, which was kept"));
            QVERIFY(embeds("moved/level.json", mine));
        }
        QCOMPARE(rendered("moved/level.json"), QColor(Qt::green)); // It may be an edit.
        QCOMPARE(shell("touch -d yesterday moved/art.png").status, 0);
        QCOMPARE(rendered("moved/level.json"), QColor(Qt::red));
        topple("convert moved/level.json taken.json --pictures moved");
        QVERIFY(embeds("taken.json", plain(Qt::green)));
    }

    void noOutputReplacesAPictureOfTheScene() {
        put("level.png", toQtBytes(plain(Qt::red).bytes()));
        put("level.topple.json", sceneShowing("level.png"));
        put("embedded.topple.json", sceneShowing("level.png", plain(Qt::blue)));
        QVERIFY(QFile::link("level.png", pathOf("other")));
        for (const char* line : {"render level.topple.json level.png", "render embedded.topple.json ./level.png",
                                 "convert level.topple.json other", "run level.topple.json --steps 1 --events other"}) {
            const Outcome outcome = topple(line);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("a picture of the scene"), line);
        }
        QCOMPARE(get("level.png"), toQtBytes(plain(Qt::red).bytes()));
    }

    void onlyAToppleFileIsReplacedInPlace() {
        const QByteArray game = R"([{"type": "circle", "x": 1, "y": 2, "radius": 30, "mine": {"a": [1]}}])";
        put("game.json", game);
        for (const char* line : {"run game.json --steps 1 --save game.json", "convert game.json game.json",
                                 "convert game.json game.json --to matter"}) {
            const Outcome outcome = topple(line);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("would replace the input"), line);
        }
        QCOMPARE(get("game.json"), game);
    }

    void failedOutputCostsNoOther() {
        put("drum.json", writeScene({tumblerScene(3)}));
        const QByteArray report = topple("run drum.json --steps 200").out;
        // The limit lets the scene through, and stops the trajectory half way.
        for (const char* line : {"\"$0\" run drum.json --steps 200 --save later.json --events e.jsonl --csv /dev/full",
                                 "ulimit -f 48; \"$0\" run drum.json --steps 200 --save later.json --csv big.csv"}) {
            QFile::remove(pathOf("later.json"));
            const Outcome outcome = shell(line);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("cannot be written"), outcome.err);
            QCOMPARE(outcome.out, report);
            QCOMPARE(topple("run later.json --steps 0").out, report);
        }
        QVERIFY(!get("e.jsonl").isEmpty() && !QFile::exists(pathOf("big.csv")));
        const Outcome unsaved = topple("run drum.json --steps 200 --save /dev/full --csv whole.csv");
        QVERIFY(unsaved.status == 2 && unsaved.out == report && get("whole.csv").contains("\n200,"));
        QCOMPARE(shell("\"$0\" run drum.json --steps 1000000000 --csv /dev/stdout | head -n 1").out.left(5), "step,");
    }

    void videoThatDoesNotFitLeavesTheOldOne() {
        put("drum.json", writeScene({tumblerScene(3)}));
        const QString record = "\"$0\" record drum.json film.mp4 --seconds 0.5 --width 320";
        QCOMPARE(shell("TMPDIR=/nowhere " + record).status, 0);
        const QByteArray good = get("film.mp4");
        for (const qsizetype blocks : {qsizetype{1}, (good.size() - 1) / 512}) {
            const Outcome outcome = shell(QString("ulimit -f %1; ").arg(blocks) + record);
            QVERIFY2(outcome.status == 2 && outcome.err.contains("File too large"), outcome.err);
            QCOMPARE(get("film.mp4"), good);
        }
        QCOMPARE(QDir(pathOf("")).entryList({".topple-*"}, QDir::Files | QDir::Hidden), {});
    }
};

TOPPLE_TEST(SafeCommandsTest)
#include "safe_commands_test.moc"
