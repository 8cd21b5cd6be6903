#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "widgets/values/field_text.h"

#include <QRandomGenerator>
#include <QTest>

using namespace topple;

class ValueTextTest : public QObject {
    Q_OBJECT

    static const PropertyInfo& infoOf(ItemKind kind, const QString& key) {
        return findField(kind, toStd(key))->variants.front();
    }

private Q_SLOTS:
    void readsCommasUnitsAndArithmetic() {
        const double pi = std::numbers::pi;
        const std::vector<std::tuple<QString, Unit, double>> cases{
            {"1,5", Unit::None, 1.5},
            {"-2^2", Unit::None, -4},
            {"2 * (3 + 4)", Unit::None, 14},
            {"1e-3", Unit::None, 0.001},
            {"50%", Unit::None, 0.5},
            {"1 m + 20cm", Unit::Metre, 1.2},
            {"1/2 kg", Unit::Kilogram, 0.5},
            {"250 g", Unit::Kilogram, 0.25},
            {"90", Unit::Radian, pi / 2},
            {"−90°", Unit::Radian, -pi / 2},
            {"pi/2 rad", Unit::Radian, pi / 2},
            {"10*sin(30)", Unit::MetrePerSecond, 5},
            {"cos(pi/3) km", Unit::Metre, 500},
            {"cos 60°", Unit::None, 0.5},
            {"sin(2 rad)", Unit::None, std::sin(2.0)},
            {"sqrt(2*9.81*5)", Unit::MetrePerSecond, std::sqrt(98.1)},
            {"tan(45) + √4", Unit::Kilogram, 3},
            {"cos(90)", Unit::Newton, 0},
            {"60 rpm", Unit::RadianPerSecond, 2 * pi},
            {"36 km/h", Unit::MetrePerSecond, 10},
            {"6 m/s / 2", Unit::MetrePerSecond, 3}};
        for (const auto& [text, unit, expected] : cases) {
            QCOMPARE(typedNumber(text, unit).refusal, QString());
            QCOMPARE(typedNumber(text, unit).value, expected);
        }
    }

    void refusesWhatIsNoNumber() {
        for (const QString& text :
             QStringList{"", "abc", "1,000.5", "2 kg", "(1", "1/0", "nan", "1e999", "1 2", QString(5000, '(')})
            QVERIFY2(!typedNumber(text, Unit::Metre).refusal.isEmpty(), qPrintable(text));
    }

    void refusalGivesTheRange() {
        QCOMPARE(typedValue("-1", infoOf(ItemKind::Shape, "friction"), {}).refusal, "must be from 0 to 1000, not -1");
        QCOMPARE(typedValue("1e30", infoOf(ItemKind::World, "subSteps"), {}).refusal,
                 "must be from 1 to 256, not 1e+30");
        QVERIFY(typedValue("1,5", infoOf(ItemKind::World, "subSteps"), {}).refusal.contains("whole"));
        QCOMPARE(typedValue("200", infoOf(ItemKind::Joint, "swingAngle"), {}).refusal,
                 "must be from -180 to 180 °, not 200");
    }

    void exactTextReadsBackToTheSameValue() {
        QRandomGenerator random(3);
        const Scene scene{.layers = {"default", "7", "debris"}};
        const auto roundTrip = [&](const Value& value, const PropertyInfo& info) {
            return typedValue(valueText(value, info, scene, Digits::Exact), info, scene).value == value;
        };
        for (int i = 0; i < 2000; ++i) {
            const auto number = float((random.generateDouble() - 0.5) * std::pow(10, random.bounded(-8, 6)));
            QVERIFY(roundTrip(number, infoOf(ItemKind::Body, "angle")));
            QVERIFY(roundTrip(number, infoOf(ItemKind::Body, "position.x")));
            QVERIFY(roundTrip(std::int64_t(random.generate() >> random.bounded(32)), infoOf(ItemKind::Shape, "mask")));
        }
    }

    void anyTextIsRefusedOrAllowedByTheProperty() {
        QRandomGenerator random(5);
        const QString alphabet = "0123456789.,eE+-*/^() pim°#xa";
        for (const ItemKind kind : {ItemKind::World, ItemKind::Body, ItemKind::Shape, ItemKind::Joint}) {
            for (const Field& field : fieldsOf(kind)) {
                for (int i = 0; i < 100; ++i) {
                    QString text;
                    for (int length = random.bounded(7); length > 0; --length)
                        text += alphabet[random.bounded(int(alphabet.size()))];
                    const Typed<Value> typed = typedValue(text, field.variants.front(), {});
                    QVERIFY(!typed.refusal.isEmpty() || field.variants.front().refusal(typed.value).empty());
                }
            }
        }
    }
};

TOPPLE_TEST(ValueTextTest)
#include "value_text_test.moc"
