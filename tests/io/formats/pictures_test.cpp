#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "model/workspace/qt_text.h"
#include "tests/support/art.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>
#include <QImageWriter>
#include <QTest>
#include <QtEndian>

#include <random>

using namespace topple;
using namespace topple::test;

/// How a picture is normalised when it comes in. A browser test compares the results with Chromium's.
class PicturesTest : public QObject {
    Q_OBJECT

    static QByteArray encoded(const QImage& image, const char* format, bool progressive = false) {
        QBuffer file;
        QImageWriter writer(&file, format);
        writer.setProgressiveScanWrite(progressive);
        writer.write(image);
        return file.data();
    }
    static QByteArray bigEndian(quint32 value, int size) {
        const quint32 swapped = qToBigEndian(value);
        return QByteArray(reinterpret_cast<const char*>(&swapped), 4).right(size);
    }
    static QByteArray exifWithOrientation(int value) {
        return QByteArray::fromHex("4d4d002a 00000008 0001 0112 0003 00000001") + bigEndian(value, 2) +
               QByteArray(6, 0);
    }
    static QByteArray withSegment(QByteArray jpeg, char code, const QByteArray& data) {
        return jpeg.insert(2, QByteArray("\xFF") + code + bigEndian(data.size() + 2, 2) + data);
    }
    /// After the header. Readers pass over a chunk of metadata whose checksum is wrong.
    static QByteArray withChunk(QByteArray png, const QByteArray& type, const QByteArray& data) {
        return png.insert(33, bigEndian(data.size(), 4) + type + data + QByteArray(4, 0));
    }
    static bool isNear(QColor a, QColor b, int levels) {
        return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()),
                         std::abs(a.blue() - b.blue())}) <= levels;
    }
    static QByteArray sample(const QString& name) { return readFile(sourcePath("tests/fixtures/cases/" + name)); }

private Q_SLOTS:
    void metadataGoesAndThePixelsStay() {
        QImage noted = quarters(40, 24);
        noted.setText("Author", "secret");
        noted.setColorSpace(QColorSpace::SRgb);
        for (const bool progressive : {false, true}) {
            QByteArray jpeg =
                withSegment(encoded(noted, "jpeg", progressive), '\xE1', "http://ns.adobe.com/xap secret");
            jpeg = withSegment(jpeg, '\xE0', "JFXX secret \xFF\xD9 thumbnail") + "secret \xFF\xD8 video";
            const Picture picture = pictureOf(jpeg);
            QVERIFY(!toQtBytes(picture.bytes()).contains("secret") &&
                    !toQtBytes(picture.bytes()).contains("ICC_PROFILE"));
            QCOMPARE(toQtBytes(picture.bytes()), encoded(quarters(40, 24), "jpeg", progressive));
        }
        const Picture picture = pictureOf(encoded(noted, "png") + "secret");
        QCOMPARE(toQtBytes(picture.bytes()), encoded(quarters(40, 24), "png"));
        QVERIFY(!toQtBytes(pictureOf(noted).bytes()).contains("secret"));
    }

    /// Qt's own reading of a JPEG's orientation is the judge.
    void everyOrientationComesOutUpright() {
        const QImage stored = quarters(32, 16);
        for (int orientation = 1; orientation <= 8; ++orientation) {
            const QByteArray exif = exifWithOrientation(orientation);
            QByteArray jpeg = withSegment(encoded(stored, "jpeg"), '\xE1', QByteArray("Exif\0\0", 6) + exif);
            QBuffer file(&jpeg);
            QImageReader judge(&file);
            judge.setAutoTransform(true);
            const QImage upright = judge.read();
            for (const QByteArray& bytes : {jpeg, withChunk(encoded(stored, "png"), "eXIf", exif)}) {
                const QImage shown = decoded(pictureOf(bytes));
                QCOMPARE(shown.size(), upright.size());
                for (const QPoint at : {QPoint(2, 2), QPoint(shown.width() - 3, 2)})
                    QVERIFY2(isNear(shown.pixelColor(at), upright.pixelColor(at), 30), QByteArray::number(orientation));
            }
        }
    }

    /// The right value follows from the primaries of Display P3 and sRGB.
    void wideColoursAreConverted() {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(qRgb(200, 100, 50));
        image.setColorSpace(QColorSpace::DisplayP3);
        for (const Picture& picture : {pictureOf(encoded(image, "png")), pictureOf(image)}) {
            QVERIFY(isNear(decoded(picture).pixelColor(4, 4), QColor(215, 93, 31), 1));
            QVERIFY(!decoded(picture).colorSpace().isValid());
        }
    }

    void normalisingTwiceChangesNothing() {
        for (const char* name : {"p3.png", "turned.png", "photo.jpg"}) {
            const Picture once = pictureOf(sample(name));
            QVERIFY(!toQtBytes(once.bytes()).contains("GPS") && toQtBytes(once.bytes()) != sample(name));
            QCOMPARE(pictureOf(toQtBytes(once.bytes())).bytes(), once.bytes());
        }
        QCOMPARE(decoded(pictureOf(sample("turned.png"))).size(), QSize(16, 32));
    }

    void largePictureIsScaledDownAndKeepsItsSizeInTheWorld() {
        for (const char* format : {"png", "jpeg"}) {
            Image sprite{.sizing = ImageSizing::Pixels};
            sprite.show(pictureOf(encoded(quarters(16'384, 64), format)));
            QCOMPARE(decoded(sprite.picture).size(), QSize(8192, 32));
            QVERIFY(isNear(decoded(sprite.picture).pixelColor(100, 4), quarters(4, 4).pixelColor(0, 0), 8));
            QCOMPARE(sprite.width, 16'384 / kAssumedPixels);
        }
    }

    void damageIsRefusedOrGivesAPictureThatDecodes() {
        std::mt19937 random(1);
        for (const char* name : {"p3.png", "turned.png", "photo.jpg"}) {
            for (int trial = 0; trial < 200; ++trial) {
                QByteArray bytes = sample(name);
                const qsizetype at = 4 + qsizetype(random() % (bytes.size() - 4));
                trial % 4 == 0 ? bytes.truncate(at) : void(bytes[at] = char(random()));
                Picture picture;
                if (failureOf([&] { picture = pictureOf(bytes); }).empty())
                    QCOMPARE(decoded(picture).size(), QSize(picture.width, picture.height));
            }
        }
    }
};

TOPPLE_TEST(PicturesTest)
#include "pictures_test.moc"
