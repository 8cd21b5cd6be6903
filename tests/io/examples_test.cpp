#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

using namespace topple;
using namespace topple::test;

/// The examples do what their descriptions say.
class ExamplesTest : public QObject {
    Q_OBJECT

    static Lab play(const QString& name) {
        return Lab(readScene(readFile(sourcePath("resources/examples/" + name + ".topple.json"))).file.design);
    }

    static QString shown(const Lab& lab, const QString& name) {
        const std::vector<ShownValue> values = lab.state().values;
        const auto found = std::ranges::find(values, toStd(name), &ShownValue::name);
        return found == values.end() ? QString() : toQt(found->text());
    }

private Q_SLOTS:
    void landerCrashesUnlessItIsFlown() {
        Lab idle = play("13-lunar-lander");
        idle.run(400);
        QCOMPARE(shown(idle, "status"), "crashed");

        Lab flown = play("13-lunar-lander");
        for (int i = 0; i < 1200 && shown(flown, "status") != "landed!"; ++i) {
            const Motion now = flown[3];
            const float lean = std::clamp(
                0.4F * (now.linearVelocity.x - std::clamp(0.4F * (8 - now.position.x), -2.0F, 2.0F)), -0.3F, 0.3F);
            const float turn = lean - now.angle - 0.4F * now.angularVelocity;
            flown.apply(KeyChange{"Left", turn > 0.02F});
            flown.apply(KeyChange{"Right", turn < -0.02F});
            flown.apply(KeyChange{"Up", now.linearVelocity.y < -1.1F});
            flown.run(1);
        }
        QCOMPARE(shown(flown, "status"), "landed!");
    }

    void pinballScoresFlipsAndServes() {
        constexpr std::uint32_t kLeftFlipper = 3;
        constexpr std::uint32_t kBall = 17;
        Lab lab = play("18-pinball");
        float highestFlip = -1;
        int step = 0;
        lab.run(3600, [&] {
            const Vec2 ball = lab[kBall].position;
            QVERIFY(std::abs(ball.x) < 2.7F && ball.y > -0.7F && ball.y < 9.7F);
            for (const char* key : {"Left Shift", "Right Shift"})
                lab.apply(KeyChange{key, step < 1800 && ball.y < 1.7F && step % 40 < 20});
            highestFlip = std::max(highestFlip, lab[kLeftFlipper].angle);
            ++step;
        });
        VERIFY_NEAR(highestFlip, 0.5, 0.02);
        QVERIFY(shown(lab, "score").toInt() > 200 && shown(lab, "ball").toInt() > 2);
    }

    void platformerCanBeWon() {
        constexpr std::uint32_t kLift = 21;
        Lab lab = play("19-platformer");
        lab.run(60);
        const float start = lab[1].position.x;
        lab.run(60);
        VERIFY_NEAR(lab[1].position.x, start, 0.02);
        for (int step = 0; step < 3600 && shown(lab, "time").isEmpty(); ++step) {
            const float x = lab[1].position.x;
            const float lift = lab[kLift].position.x;
            const bool waits = (x > 15 && x < 16 && lift > 17.7F) || (x > 16 && x < 23 && x > lift && lift < 22.3F);
            lab.apply(KeyChange{"Right", !waits});
            lab.apply(KeyChange{"Up", x < 11.5F || x > 23});
            lab.run(1);
        }
        QVERIFY(!shown(lab, "time").isEmpty() && shown(lab, "coins").toInt() > 0);
    }

    void planetsAndTheMoonKeepTheirOrbits() {
        Lab lab = play("14-solar-system");
        lab.run(3600, [&] {
            VERIFY_NEAR(length(lab[3].position), 4.8, 0.2);
            VERIFY_NEAR(distance(lab[6].position, lab[5].position), 0.95, 0.3);
        });
    }

    void boatCarriesItsCargoAndTheStoneSinks() {
        Lab lab = play("15-boat");
        lab.run(600);
        const float before = lab[2].position.x;
        lab.apply(KeyChange{"Right", true});
        lab.run(120);
        QVERIFY(lab[2].position.x > before + 1 && std::abs(lab[2].angle) < 0.2F);
        QVERIFY(lab[3].position.y > 0.5F && lab[6].position.y < -3.5F);
    }

    void galtonBoardMakesABell() {
        Lab lab = play("16-galton-board");
        lab.run(3600);
        const WorldState state = lab.state();
        std::vector<float> places;
        for (const Motion& motion : std::span(state.motions).subspan(state.firstSpawnedSlot)) {
            if (motion.position.y < 4.2F)
                places.push_back(motion.position.x);
        }
        const auto shareWithin = [&](float reach) {
            return double(std::ranges::count_if(places, [&](float x) { return std::abs(x) < reach; })) /
                   double(places.size());
        };
        QVERIFY(places.size() > 200);
        // Of the binomial for ten rows of pegs, 0.6 m apart.
        VERIFY_NEAR(shareWithin(0.6F), 0.45, 0.13);
        VERIFY_NEAR(shareWithin(1.8F), 0.93, 0.07);
    }

    void sorterPutsEachParcelInItsBin() {
        Lab lab = play("17-conveyor-sorter");
        lab.run(3600, [&] {
            const WorldState state = lab.state();
            for (Slot slot = state.firstSpawnedSlot; slot < state.motions.size(); ++slot) {
                if (const Vec2 place = state.motions[slot].position; state.scene.bodies.atSlot(slot) && place.y < 1.5F)
                    VERIFY_NEAR(place.x, (*state.masses)[slot].mass > 1 ? 6.5 : -0.3, 2.1);
            }
        });
        QVERIFY(shown(lab, "light").toInt() > 5 && shown(lab, "heavy").toInt() > 5);
    }
};

TOPPLE_TEST(ExamplesTest)
#include "examples_test.moc"
