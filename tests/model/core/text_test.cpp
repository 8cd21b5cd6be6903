#include "model/core/json_value.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <bit>
#include <random>

using namespace topple;

/// Runs and saved digests depend on spellings that Qt once made, so Qt is the judge here.
class TextTest : public QObject {
    Q_OBJECT

    std::mt19937_64 random_{24};

    QString randomText() {
        constexpr std::u32string_view kLetters = U"ab \t\n\b\f\x01\x1F\x7F\"\\/é\u00A0\u2003\uD7FF\uE000\uFFFD😀";
        std::u32string text(random_() % 6, U' ');
        std::ranges::generate(text, [&] { return kLetters[random_() % kLetters.size()]; });
        return QString::fromStdU32String(text);
    }

    /// Half of them are short binary fractions, which give ties.
    double randomNumber() {
        const auto whole = double(std::int64_t(random_()) >> (random_() % 64));
        return random_() % 2 == 0 ? std::ldexp(double(random_() % 4000) - 2000, -int(random_() % 12))
                                  : whole * std::pow(10.0, int(random_() % 40) - 25);
    }

    /// Reading makes an integer of every whole number that fits.
    QJsonValue numberInAFile() {
        return QJsonDocument::fromJson(QJsonDocument(QJsonArray{randomNumber()}).toJson())[0];
    }

private Q_SLOTS:
    void numbersAreSpelledAsQtSpellsThem() {
        for (int i = 0; i < 5000; ++i) {
            const double value = i == 0 ? -0.0 : randomNumber();
            for (const int digits : {2, 3, 4, 6, 15})
                QCOMPARE(toQt(numberText(value, digits)), QString::number(value, 'g', digits));
            QCOMPARE(toQt(scientificText(value, 2)), QString::number(value, 'e', 2));
            if (const int decimals = i % 4; std::abs(value) >= 1 && std::abs(value) < 1e12)
                QCOMPARE(toQt(fixedText(value, decimals)), QString::number(value, 'f', decimals));
        }
        for (const double value : {double(INFINITY), -double(INFINITY), double(NAN), -double(NAN)})
            QCOMPARE(toQt(numberText(value)), QString::number(value));
        QCOMPARE(roundedToDigits(0.1015625, 6), 0.101563);
        QCOMPARE(withThousands("-1234567.1234"), "-1,234,567.1234");
        QCOMPARE(withThousands("250"), "250");
    }

    void textIsCutAndSortedByCharacters() {
        for (int i = 0; i < 3000; ++i) {
            const QString text = randomText();
            const QString other = randomText();
            const std::u32string letters = text.toStdU32String();
            QCOMPARE(characterCount(toStd(text)), letters.size());
            QCOMPARE(toQt(firstCharacters(toStd(text), 2)), QString::fromStdU32String(letters.substr(0, 2)));
            QCOMPARE(toQt(trimmed(toStd(text))), text.trimmed());
            QCOMPARE(Utf16Order()(toStd(text), toStd(other)), text < other);
            QVERIFY(toUtf16(toStd(text)) == text.toStdU16String());
            QCOMPARE(fromUtf16(text.toStdU16String()), toStd(text));
        }
    }

    void anyBytesBecomeTextAndDigits() {
        constexpr std::string_view kBytes = "a\x80\x8F\x90\x9F\xA0\xBF\xC0\xC2\xE0\xE2\xED\xF0\xF4\xF5\xFF";
        for (int i = 0; i < 5000; ++i) {
            Bytes bytes(random_() % 7, ' ');
            std::ranges::generate(bytes, [&] { return kBytes[random_() % kBytes.size()]; });
            QCOMPARE(validUtf8(bytes), toStd(toQt(bytes)));
            QCOMPARE(isUtf8(bytes), validUtf8(bytes) == bytes);
            QCOMPARE(toBase64(bytes), toStd(toQtBytes(bytes).toBase64()));
            QCOMPARE(fromBase64(toBase64(bytes) + "\r\n"), bytes);
            QCOMPARE(toHex(bytes), toStd(toQtBytes(bytes).toHex()));
            QCOMPARE(fromHex(toStd(toQtBytes(bytes).toHex().toUpper())), bytes);
        }
    }

    void compactJsonIsThatOfReleasedDigests() {
        for (int i = 0; i < 3000; ++i) {
            QJsonObject object{{"rest", QJsonArray{true, false, QJsonValue::Null, QJsonObject(), qint64(random_())}}};
            for (int member = 0; member < 3; ++member)
                object[randomText()] = QJsonArray{numberInAFile(), randomText()};
            const QJsonDocument document(object);
            QCOMPARE(toQt(JsonValue::parse(toStd(document.toJson())).compactText()),
                     document.toJson(QJsonDocument::Compact));
        }
    }

    void whatIsNoJsonIsNull() {
        for (const std::string& text : Strings{"", "[1", "[\"\xFF\"]", "[\"\\udc00\"]", "[Inf]", "[9e308]",
                                               std::string(65, '[') + std::string(65, ']')})
            QVERIFY2(JsonValue::parse(text).isNull(), text.c_str());
        QVERIFY(JsonValue::parse("[1e-400]").at(0) == 0);
    }
};

TOPPLE_TEST(TextTest)
#include "text_test.moc"
