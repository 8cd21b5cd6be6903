#include "io/exporters/video.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>
#include <QTest>

using namespace topple;

class GifTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Qt's own reader is the judge.
    void smallThingsKeepTheirColoursBesideAGradient() {
        QImage picture(320, 180, QImage::Format_RGB32);
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x)
                picture.setPixel(x, y, x < 20 ? qRgb(250, 251, 252) : qRgb(y / 3, x * 255 / 320, 255 - y));
        }
        const std::array specks{qRgb(255, 0, 0), qRgb(255, 220, 0), qRgb(0, 0, 0)};
        for (int i = 0; i < 12; ++i)
            picture.setPixel(100 + i, 90, specks[i / 4]);
        const QTemporaryDir folder;
        const auto gif = makeGif(folder.filePath("run.gif"), picture.size(), 25);
        gif->add(picture);
        gif->finish();

        const QImage read(folder.filePath("run.gif"));
        QCOMPARE(read.size(), picture.size());
        for (int i = 0; i < 3; ++i)
            QCOMPARE(read.pixel(100 + 4 * i, 90), specks[i]);
        QCOMPARE(read.pixel(0, 0), picture.pixel(0, 0));
        int worst = 0;
        for (int i = 0; i < picture.width() * picture.height(); ++i) {
            const auto [y, x] = std::div(i, picture.width());
            const QRgb shown = read.pixel(x, y);
            const QRgb given = picture.pixel(x, y);
            worst = std::max({worst, std::abs(qRed(shown) - qRed(given)), std::abs(qGreen(shown) - qGreen(given)),
                              std::abs(qBlue(shown) - qBlue(given))});
        }
        QVERIFY2(worst <= 16, QByteArray::number(worst));
    }
};

TOPPLE_TEST(GifTest)
#include "gif_test.moc"
