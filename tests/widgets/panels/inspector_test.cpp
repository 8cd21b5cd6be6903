#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/widgets/panels/panel_bench.h"
#include "widgets/panels/inspector/field_section.h"
#include "widgets/panels/inspector/inspector.h"
#include "widgets/values/field_text.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

using namespace topple;
using namespace topple::test;

class InspectorTest : public QObject {
    Q_OBJECT

    struct Bench : PanelBench<Inspector> {
        using PanelBench::PanelBench;

        QLineEdit* edit(const QString& name) const {
            auto* found = child<QLineEdit>(name);
            if (auto* section =
                    found ? dynamic_cast<InspectorSection*>(found->parentWidget()->parentWidget()) : nullptr)
                section->unfold();
            return found;
        }
        void type(const QString& name, const QString& text) const {
            edit(name)->setFocus();
            edit(name)->selectAll();
            QTest::keyClicks(edit(name), text);
        }
        void enter(const QString& name, const QString& text) const {
            type(name, text);
            QTest::keyClick(edit(name), Qt::Key_Return);
        }
        void choose(const QString& name, int index) const {
            auto* list = child<QComboBox>(name);
            while (list->currentIndex() != index)
                QTest::keyClick(list, list->currentIndex() < index ? Qt::Key_Down : Qt::Key_Up);
        }
        QString refusal() const {
            for (const QLabel* label : panel.findChildren<QLabel*>("refusal")) {
                if (label->isVisible())
                    return label->text();
            }
            return {};
        }
    };

private Q_SLOTS:
    void hasAnEditorForEveryProperty() {
        const Bench bench(Scene{});
        ItemTypes::forEach([&]<class Item>() {
            for (const Field& field : fieldsOf(kKindOf<Item>)) {
                // These let controls reach the shapes' own.
                const bool isOfShapes = field.key.starts_with("shape.") ||
                                        (field.owner == ItemKind::World && findField(ItemKind::Shape, field.key));
                const auto* editor = bench.child<QWidget>(toQt(Traits<Item>::info.one + ('.' + field.key)));
                QVERIFY2(!field.write || isOfShapes || editor, qPrintable(toQt(field.key)));
                static const QRegularExpression obvious(
                    R"(^(name|text|title|description|color|width|height|radius|size|enabled|bounds\..*|(position|center|from|to)\..)$)");
                QVERIFY2(!field.write || !editor || obvious.match(toQt(field.key)).hasMatch() ||
                             !editor->toolTip().isEmpty(),
                         qPrintable(toQt(field.key)));
            }
        });
    }

    void editsTheWorldWhenNothingIsSelected() {
        Bench bench(rowOfFallingBoxes(1));
        bench.enter("world.gravity.y", "-9,81");
        bench.enter("world.title", "<b>Fall</b>");
        auto* description = bench.child<QPlainTextEdit>("world.description");
        description->setFocus();
        QTest::keyClicks(description, "Watch");
        QTest::keyClick(description, Qt::Key_Tab);
        QCOMPARE(bench.workspace.design().view.description, "Watch");
        bench.choose("world.accuracy", 1);
        const Scene& scene = bench.workspace.design();
        QCOMPARE(scene.world.gravity, (Vec2{0, -9.81F}));
        QCOMPARE(scene.view.title, "<b>Fall</b>");
        QCOMPARE(scene.world.accuracy, Accuracy::Auto);
        bench.selectBodies({1});
        QVERIFY(!bench.edit("world.gravity.y")->isVisible());
    }

    void showsMixedValuesAndSetsThemAll() {
        Bench bench(rowOfFallingBoxes(2));
        bench.selectBodies({1, 2});
        QCOMPARE(bench.edit("body.position.x")->placeholderText(), "Mixed");
        QCOMPARE(bench.edit("body.position.y")->text(), "10.000");
        QVERIFY(bench.child<QLabel>("collision")->text().startsWith("They collide"));
        bench.enter("body.position.y", "3");
        QCOMPARE(bench.body(1).start.position, (Vec2{2, 3}));
        QCOMPARE(bench.body(2).start.position, (Vec2{4, 3}));
        bench.child<QAbstractButton>("shape.sensor")->click();
        QVERIFY(bench.body(2).shapes[0].sensor && bench.body(2).shapes[0].density == 0);
        QVERIFY(bench.child<QLabel>("collision")->text().contains("sensor"));
    }

    void showsHonestQuantities() {
        Scene scene{.world = {.accuracy = Accuracy::Auto}};
        scene.bodies.add({.start = {{3, 0}, 0, {0, 5}, 2}, .mass = 2, .inertia = 4, .shapes = {{.friction = 0.2F}}});
        scene.bodies.add({.start = {{0, 1}}, .mass = 3, .shapes = {{.friction = 0.8F, .restitution = 0.5F}}});
        scene.joints.add({.type = JointType::Distance, .bodyB = BodyId{2}, .frequency = 2});
        scene.joints.add({.type = JointType::Motor, .bodyB = BodyId{1}});
        Bench bench(scene);
        const auto reading = [&](ItemRef item, const char* key) {
            const FieldSource source{bench.workspace.design(), *bench.workspace.frame()->world};
            return std::get<float>(findField(item.kind, key)->read(source, item));
        };
        QCOMPARE(reading(BodyId{1}, "angularMomentum"), 4 * 2 + 2 * 3 * 5);
        bench.selectBodies({1, 2});
        QVERIFY(bench.child<QLabel>("collision")->text().endsWith("friction is 0.4 and restitution 0.5."));
        bench.workspace.selection().set({.joints = {JointId{2}}});
        QCOMPARE(bench.child<QLabel>("title")->text(), "Steering joint 2");
        bench.workspace.selection().set({.joints = {JointId{1}}});
        bench.enter("joint.stiffness", "300 N/m");
        QVERIFY(bench.joint(1).stiffness == 300 && bench.joint(1).frequency == 0);
        bench.enter("joint.stiffness", "0");
        bench.step(3);
        QVERIFY(std::abs(reading(BodyId{1}, "acceleration.y") + 10) < 1e-3);
        QVERIFY(std::abs(reading(BodyId{1}, "netForce.y") + 20) < 1e-3);
        QVERIFY(std::abs(reading(JointId{1}, "tension") + 30) < 1e-3);
    }

    void aLargeSelectionIsShownAndEdited() {
        Bench bench(rowOfFallingBoxes(300));
        bench.edit("world.title")->setFocus();
        Selected all;
        for (const Body& body : bench.workspace.design().bodies)
            all.bodies.insert(body.id);
        bench.workspace.selection().set(all);
        QTRY_VERIFY(bench.edit("shape.friction")->isVisible());
        QVERIFY(!qobject_cast<QLineEdit*>(bench.panel.focusWidget()));
        bench.enter("shape.friction", "0.9");
        QCOMPARE(bench.body(300).shapes[0].friction, 0.9F);
    }

    void massIsAutomaticUntilTypedAndWhenCleared() {
        Bench bench(rowOfFallingBoxes(1));
        bench.selectBodies({1});
        QCOMPARE(bench.edit("body.mass")->text(), "1");
        QVERIFY(bench.edit("body.mass")->font().italic() && !bench.body(1).mass);
        bench.enter("body.mass", "50");
        bench.child<QAbstractButton>("body.fixedRotation")->click();
        QCOMPARE(bench.body(1).mass, 50.0F);
        bench.enter("body.mass", " ");
        QVERIFY(!bench.body(1).mass);
    }

    void refusesInPlaceAndKeepsTyping() {
        Bench bench(rowOfFallingBoxes(2));
        bench.selectBodies({1});
        bench.enter("shape.friction", "-1");
        QCOMPARE(bench.refusal(), "Friction: must be from 0 to 1000, not -1");
        QTest::keyClick(bench.edit("shape.friction"), Qt::Key_Escape);
        QCOMPARE(bench.refusal(), "");
        QCOMPARE(bench.edit("shape.friction")->text(), "0.3");

        bench.type("body.position.y", "4");
        bench.step(30);
        QTRY_COMPARE(bench.edit("body.linearVelocity.y")->text(), "-5.000");
        QCOMPARE(bench.edit("body.position.y")->text(), "4");
        bench.selectBodies({2});
        bench.edit("body.name")->setFocus();
        QVERIFY(!bench.workspace.document().canUndo());
    }

    void placesAPendulumByLengthAndAngle() {
        Scene scene = rowOfFallingBoxes(1);
        scene.joints.add({.type = JointType::Distance, .bodyB = BodyId{1}, .anchorA = {0, 10}, .length = 2});
        Bench bench(scene);
        bench.workspace.selection().set({.joints = {JointId{1}}});
        QCOMPARE(bench.edit("joint.swingAngle")->text(), "90.0");
        bench.enter("joint.length", "150 cm");
        QCOMPARE(bench.body(1).start.position, (Vec2{1.5F, 10}));

        bench.step(20);
        bench.enter("joint.length", "1");
        bench.enter("joint.swingAngle", "60");
        bench.enter("joint.hangingMass", "2");
        const Vec2 expected{std::sqrt(0.75F), 9.5F};
        QVERIFY(distance(bench.now(1).position, expected) < 1e-5F);
        QVERIFY(distance(bench.body(1).start.position, expected) < 1e-5F);
        QCOMPARE(bench.now(1).linearVelocity, Vec2{});
        QCOMPARE(bench.body(1).mass, 2.0F);
    }

    void capturesAMotorKey() {
        Scene scene = rowOfFallingBoxes(1);
        scene.joints.add({.type = JointType::Wheel, .bodyB = BodyId{1}});
        Bench bench(scene);
        bench.workspace.selection().set({.joints = {JointId{1}}});
        QVERIFY(!bench.edit("joint.swingAngle")->isVisible());
        auto* button = bench.child<QAbstractButton>("joint.forwardKey");
        for (const auto& [key, name] : {std::pair{Qt::Key_Right, "Right"},
                                        {Qt::Key_Escape, "Right"},
                                        {Qt::Key_Space, "Space"},
                                        {Qt::Key_Backspace, ""}}) {
            button->click();
            QTest::keyClick(button, key);
            QCOMPARE(bench.joint(1).forwardKey, name);
        }
    }

    void picksLayers() {
        Scene scene = rowOfFallingBoxes(1);
        scene.layers.push_back("debris");
        Bench bench(scene);
        bench.selectBodies({1});
        auto* button = bench.child<QPushButton>("shape.mask");
        button->menu()->popup({});
        button->menu()->actions().at(1)->trigger();
        QCOMPARE(bench.body(1).shapes[0].mask, ~2U);
        QCOMPARE(button->text(), "all but debris");
    }

    void editsCustomPropertiesOfSeveralBodies() {
        Bench bench(rowOfFallingBoxes(2));
        bench.selectBodies({1, 2});
        bench.child<QAbstractButton>("body.custom.add")->click();
        bench.enter("body.custom.0.name", "health");
        bench.enter("body.custom.0.value", "12");
        bench.choose("body.custom.0.type", 1);
        QVERIFY(bench.body(2).extras.custom == (std::vector<CustomProperty>{{"health", std::int64_t(12)}}));
        bench.enter("body.custom.0.value", "many");
        QVERIFY(bench.refusal().contains("not a number"));
        bench.child<QAbstractButton>("body.custom.0.remove")->click();
        QVERIFY(bench.body(1).extras.custom.empty());
    }

    void firstValueOfACustomPropertyGivesItsType() {
        const std::vector<std::pair<QString, CustomValue>> cases{
            {"100", std::int64_t(100)}, {"-2.5", -2.5}, {"true", true}, {"007", "007"}, {"red", "red"}};
        for (const auto& [text, value] : cases) {
            Bench bench(rowOfFallingBoxes(1));
            bench.selectBodies({1});
            bench.child<QAbstractButton>("body.custom.add")->click();
            bench.enter("body.custom.0.value", text);
            QVERIFY2(bench.body(1).extras.custom[0].value == value, qPrintable(text));
            bench.choose("body.custom.0.type", 3);
            bench.enter("body.custom.0.value", "12");
            QVERIFY(bench.body(1).extras.custom[0].value == CustomValue(std::string("12")));
        }
    }
};

TOPPLE_TEST(InspectorTest)
#include "inspector_test.moc"
