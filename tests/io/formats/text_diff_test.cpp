#include "io/formats/line_diff.h"
#include "io/formats/scene_diff.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QTest>

#include <random>

using namespace topple;

class TextDiffTest : public QObject {
    Q_OBJECT

    static SceneFile withScript(const QString& source) {
        SceneFile file;
        ofKind<Script>(file.design).add({.source = toStd(source)});
        return file;
    }

private Q_SLOTS:
    void scriptsAreComparedByLine() {
        const QString head = "-- " + QString(100, '=') + '\n';
        QCOMPARE(differencesBetween(withScript(head + "gone()\nlocal a\nshow(\"n\", 1)\nend"),
                                    withScript(head + "local a\nshow(\"n\", 2)\nend\n\tmore()")),
                 (QStringList{"removed script 1 source, line 2: \"gone()\"",
                              "changed script 1 source, line 3: \"show(\\\"n\\\", 1)\" -> \"show(\\\"n\\\", 2)\"",
                              "added script 1 source, line 5: \"\\tmore()\""}));
    }

    void longTextIsShownWhereItDiffers() {
        for (const char* end : {"", "\n"}) {
            for (const int before : {0, 60, 79, 80, 500}) {
                const auto with = [&](const char* word) {
                    return withScript(QString("😀").repeated(before) + word + QString(300, 'z') + end);
                };
                const QStringList lines = differencesBetween(with("north"), with("south"));
                QVERIFY(lines.size() == 1 && lines[0].size() < 250 && lines[0].isValidUtf16());
                QVERIFY2(lines[0].contains("north") && lines[0].contains("south"), qPrintable(lines[0]));
            }
        }
    }

    void hunksTurnOneTextIntoTheOther() {
        std::mt19937 random(1);
        const auto anyLines = [&](unsigned most) {
            QStringList lines(qsizetype(random() % most));
            std::ranges::generate(lines, [&] { return QString::number(random() % 4); });
            return lines;
        };
        for (int trial = 0; trial < 300; ++trial) {
            QStringList text = anyLines(12);
            const QStringList wanted = anyLines(12);
            for (const Hunk& hunk : hunksBetween(text, wanted))
                text = text.first(hunk.firstAdded) + wanted.mid(hunk.firstAdded, hunk.added) +
                       text.mid(hunk.firstAdded + hunk.removed);
            QCOMPARE(text, wanted);
        }
    }
};

TOPPLE_TEST(TextDiffTest)
#include "text_diff_test.moc"
