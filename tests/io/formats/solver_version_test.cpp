#include "io/formats/registry.h"
#include "model/core/text.h"
#include "model/history/player.h"
#include "model/physics/solver/solver_backend.h"
#include "model/run/digest.h"
#include "model/run/resume.h"
#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <box2d/box2d.h>

#include <QScopeGuard>
#include <QTest>

using namespace topple;
using namespace topple::test;

/// Moments that were saved with another Box2D, or with another version of the solver.
class SolverVersionTest : public QObject {
    Q_OBJECT

    static SceneFile releasedSample() {
        return readSceneFile(sourcePath("tests/fixtures/version-2-whole.topple.json")).file;
    }

    static Moment momentAt(std::int64_t step, const Scene& design) {
        Player player;
        player.open(design, std::nullopt);
        while (player.step() < step && !player.advance()) {
        }
        return player.moment();
    }

    [[nodiscard]] static auto pretendAnotherBox2d() {
        const b2Version real = std::exchange(b2_version, {2, 4, 9});
        return qScopeGuard([real] { b2_version = real; });
    }

private Q_SLOTS:
    void autoResumesExactlyUnderAnotherBox2d() {
        const SceneFile sample = releasedSample();
        const Moment fresh = momentAt(sample.moment->step, sample.design);
        QCOMPARE(fresh.engine->engine, fmt::format("solver-{}/2", int(kSolverVersion)));
        const auto guard = pretendAnotherBox2d();
        const Resumed resumed = resume(sample.design, standardSystems(), fresh);
        QCOMPARE(resumed.whyInexact, "");
        QCOMPARE(resumed.run.capture(), fresh.engine->state);
    }

    void plainNamesItsBox2dAndWritesSections() {
        Scene scene = everyJointScene();
        scene.world.accuracy = Accuracy::Plain;
        const Moment moment = momentAt(10, scene);
        QVERIFY(moment.engine->engine.starts_with("box2d-2.4.") && moment.engine->engine.ends_with("/2"));
        QCOMPARE(resume(scene, standardSystems(), moment).whyInexact, "");
        const auto guard = pretendAnotherBox2d();
        QVERIFY(toQt(resume(scene, standardSystems(), moment).whyInexact).contains("this is box2d-2.4.9/2"));
    }

    void olderSolverLosesOnlyItsOwnSection_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("its own name") << "solver-0/2";
        QTest::newRow("the released name") << "box2d-2.4.1/2";
    }

    void olderSolverLosesOnlyItsOwnSection() {
        QFETCH(QString, name);
        const SceneFile sample = releasedSample();
        const Moment& saved = *sample.moment;
        QVERIFY(!saved.spawned.empty() && !saved.scripts.empty() && !saved.engine->curves.empty());
        CaptureSections sections = splitSections(saved.engine->state);
        sections[SectionTag::Solver] = {"a layout that nothing reads any more", 0};
        Moment old = saved;
        const QByteArray state = toQtBytes(joinSections(sections));
        old.engine = {toStd(name), momentDigest(sample.design, old, toStd(state)), toStd(state), saved.engine->curves};

        Player player;
        const QString warning = toQt(player.open(sample.design, old));
        QVERIFY2(warning.contains("version 0 of the solver") && !warning.contains("damaged"), qPrintable(warning));
        const Moment opened = player.moment();
        QCOMPARE(opened.step, saved.step);
        QVERIFY(opened.bodies == saved.bodies && opened.spawned == saved.spawned);
        QVERIFY(opened.removed == saved.removed && opened.brokenJoints == saved.brokenJoints);
        QCOMPARE(opened.scripts, saved.scripts);
        QCOMPARE(player.shownState()->trails.at(0).dots.size(), 7U);
        CaptureSections kept = splitSections(opened.engine->state);
        for (const auto& [tag, section] : sections)
            QVERIFY2(tag == SectionTag::Solver || kept[tag].bytes == section.bytes,
                     qPrintable(QString::number(int(tag))));
        QVERIFY(!player.advance());
    }
};

TOPPLE_TEST(SolverVersionTest)
#include "solver_version_test.moc"
