#include "io/formats/registry.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/app/node_script.h"
#include "tests/app/terminal.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>
#include <QTcpServer>
#include <QTreeWidget>

using namespace topple;
using namespace topple::test;

/// The job of docs/debugging.md, against the real Matter.js in Node and the real planck.js in Chromium.
class AttachTest : public QObject {
    Q_OBJECT

    static QString freePort() {
        QTcpServer server;
        server.listen(QHostAddress::LocalHost);
        return QString::number(server.serverPort());
    }

    static void attach(EditorDriver& editor, const QString& address) {
        editor.willFillIn([&](QDialog& dialog) { dialog.findChild<QLineEdit*>("address")->setText(address); });
        editor.trigger("file.attach");
    }

    static void press(EditorDriver& editor, const char* name) {
        auto* button = editor.child<QPushButton>(name);
        QTRY_VERIFY2(button->isVisible() && button->isEnabled(), name);
        QTest::mouseClick(button, Qt::LeftButton);
        editor.frame();
    }

    static QString textOf(EditorDriver& editor, const char* label) { return editor.child<QLabel>(label)->text(); }

    static QString find(EditorDriver& editor, const QString& condition) {
        editor.trigger("run.find");
        auto* field = editor.child<QLineEdit>("find.condition");
        QTest::keyClicks(field, condition);
        QTest::keyClick(field, Qt::Key_Return);
        editor.frame();
        return textOf(editor, "find.result");
    }

    static const Body* named(const Scene& scene, const char* name) {
        const auto found = std::ranges::find(scene.bodies, name, &Body::name);
        return found == scene.bodies.end() ? nullptr : &*found;
    }

    static int rowNamed(TablePanel& table, const char* name) {
        int row = 0;
        while (row < table.view()->model()->rowCount() && cell(table, row, "name") != name)
            ++row;
        return row;
    }

    static QString cell(TablePanel& table, int row, const char* key) {
        return table.view()->model()->index(row, table.columnOf(key)).data().toString();
    }

private Q_SLOTS:
    void anEditedGameLeavesTheRecordedBodiesAsTheyWere() {
        const QString port = freePort();
        EditorDriver editor;
        {
            NodeScript game("matter_game.js", {port, "probe"});
            game.run("step(1)");
            attach(editor, port);
            QTRY_COMPARE(editor.design().bodies.size(), 5U);
            game.run("Matter.Sleeping.set(cross, true); step(10)");
            QTRY_COMPARE(editor.frame().step, 10);
            QVERIFY(!editor.motion(named(editor.design(), "cross")->id).awake);
        }
        const Scene before = editor.design();
        NodeScript game("matter_game.js", {port, "probe", "edited"});
        QTRY_VERIFY_WITH_TIMEOUT(named(editor.design(), "coin"), 15'000);
        for (const Body& body : before.bodies)
            QVERIFY(*editor.design().bodies.find(body.id) == body);
        QTRY_COMPARE(editor.frame().world->scene.bodies.size(), 6U);

        TablePanel& table = editor.showTable(ItemKind::Body);
        press(editor, "game.pause");
        QTRY_VERIFY(rowNamed(table, "coin") < table.view()->model()->rowCount());
        editor.typeInCell(table, rowNamed(table, "crate"), "position.y", "300");
        press(editor, "game.send");
        QTRY_COMPARE(qRound(game.run("return crate.position.y").toDouble()), 300);
        editor.trigger("edit.undo");
        QVERIFY(editor.frame().isRecorded);

        press(editor, "game.pause");
        QTRY_VERIFY(textOf(editor, "game.status").startsWith("Recording"));
        game.run("Matter.Engine.update(engine, 4)");
        QTRY_VERIFY(editor.notice().contains("time step has changed"));
    }

    void aCrateThatFellThroughTheFloorIsFoundAndPutBack() {
        const QString port = freePort();
        NodeScript game("matter_game.js", {port, "probe"});
        QCOMPARE(game.run("step(3); return isPatched()"), false);
        EditorDriver editor;
        attach(editor, port);
        QTRY_COMPARE(editor.design().bodies.size(), 5U);
        game.run("step(100); Matter.Body.setVelocity(crate, {x: 0, y: 90}); step(20)");
        QTRY_COMPARE(editor.frame().step, 120);
        QCOMPARE(editor.design().joints.size(), 1U);
        for (const char* name : {"cross", "wedge"}) {
            const Body& body = *named(editor.design(), name);
            const Bounds shown = boundsOf(body, editor.frame().world->transformOf(body.id));
            const QJsonArray real = game.run(QString("const v = %1.vertices; return [Math.min(...v.map(p => p.x)), "
                                                     "Math.max(...v.map(p => p.y))]")
                                                 .arg(name))
                                        .toArray();
            QVERIFY(distance(shown.low * 100, {float(real[0].toDouble()), -float(real[1].toDouble())}) < 0.05F);
        }

        editor.trigger("run.find");
        press(editor, "find.oddity");
        QCOMPARE(editor.frame().step, 101);
        QVERIFY2(textOf(editor, "find.result").contains(QRegularExpression("crate.*passed through.*floor")),
                 qPrintable(textOf(editor, "find.result")));
        QVERIFY(find(editor, "crate.y > 700 px").startsWith("Step 102: crate.y is 75"));
        QVERIFY(find(editor, "crat.y > 1").contains("no value is named \"crat.y\""));
        QVERIFY(find(editor, "any.y > 620").contains("crate"));
        press(editor, "find.compare");
        auto* comparison = editor.child<QDialog>("comparison");
        const QTreeWidgetItem* farthest = comparison->findChild<QTreeWidget*>()->topLevelItem(0);
        QVERIFY(farthest->text(0).contains("crate") && farthest->text(1).startsWith("89.") &&
                farthest->text(1).endsWith(" px"));
        comparison->close();
        editor.screenshot("attach");

        press(editor, "game.pause");
        QTRY_VERIFY(textOf(editor, "game.status").contains("paused"));
        const double fallen = game.run("step(5); return crate.position.y").toDouble();
        TablePanel& table = editor.showTable(ItemKind::Body);
        const int row = rowNamed(table, "crate");
        QTRY_VERIFY(cell(table, row, "position.y").startsWith("669."));
        editor.typeInCell(table, row, "position.y", "450");
        editor.typeInCell(table, row, "linearVelocity.y", "0");
        QVERIFY(!editor.frame().isRecorded);
        editor.step(90);
        QVERIFY(std::abs(editor.motion(named(editor.design(), "crate")->id).position.y + 5.8F) < 0.03F);
        QCOMPARE(game.run("return crate.position.y").toDouble(), fallen);
        editor.scrubTo(101);
        press(editor, "game.send");
        QTRY_COMPARE(qRound(game.run("return crate.position.y").toDouble()), 450);
        press(editor, "game.step");
        QTRY_VERIFY(game.run("step(3); return crate.position.y").toDouble() > 450.1);
        QTRY_COMPARE(editor.frame().step, 122);

        game.run("crate.force.x = NaN");
        press(editor, "game.pause");
        QTRY_VERIFY(textOf(editor, "game.status").startsWith("Recording"));
        game.run("step(4); Matter.Composite.remove(engine.world, wedge); step(1)");
        QTRY_COMPARE(editor.frame().step, 127);
        QVERIFY(!named(editor.frame().world->scene, "wedge"));
        editor.scrubTo(121);
        press(editor, "find.oddity");
        QCOMPARE(editor.frame().step, 123);
        QTRY_COMPARE(cell(table, rowNamed(table, "crate"), "position.x"), "NaN");
        editor.scrubTo(122);
        press(editor, "game.send");
        QTRY_VERIFY(editor.notice().contains("no longer has 1"));
        QCOMPARE(game.run("step(120); return Math.round(crate.vertices[2].y)"), 600);

        press(editor, "game.detach");
        QTRY_COMPARE(game.run("return isPatched()"), false);
        const std::int64_t last = editor.frame().lastStep;
        editor.scrubTo(101);
        const Moment shown = editor.frame().world->moment(101);
        const QString path = editor.folder.filePath("bug.topple.json");
        QVERIFY(editor.window.file().saveAs(path) && editor.window.file().open(path));
        QVERIFY(editor.frame().isRecorded && editor.frame().lastStep == last &&
                editor.frame().world->moment(editor.frame().step) == shown);
    }

    void aPlanckGameInAPageIsWatchedPausedAndGivenAState() {
        const QString port = freePort();
        EditorDriver editor;
        attach(editor, "browser:" + port);
        NodeScript game("planck_game.js", {port});
        const auto inPage = [&](const QString& code) { return game.run("return page.evaluate(() => " + code + ")"); };
        inPage("0");
        QTRY_COMPARE_WITH_TIMEOUT(editor.design().bodies.size(), 4U, 20'000);
        inPage("(step(80), world.destroyJoint(hinge), step(5))");
        QTRY_COMPARE(editor.frame().step, 85);
        QTRY_COMPARE(editor.design().world.stepsPerSecond, 50);
        QVERIFY(!editor.design().view.gameUnits && editor.frame().world->scene.joints.size() == 1);
        const BodyId crate = named(editor.design(), "crate")->id;
        QCOMPARE(editor.motion(crate).position.y, float(inPage("crate.getPosition().y").toDouble()));
        QCOMPARE(named(editor.design(), "ground")->shapes.size(), 2U);
        const Joint& hinge = *editor.design().joints.begin();
        QVERIFY(hinge.type == JointType::Revolute && hinge.enableLimit && hinge.lowerLimit == -1 &&
                hinge.anchorB == Vec2(-1, 0));

        press(editor, "game.pause");
        QTRY_COMPARE(inPage("probe.paused"), true);
        QVERIFY(find(editor, "crate.y < 1").startsWith("Step 22:")); // The fall of 1 m takes 0.447 s.
        QCOMPARE(editor.frame().world->scene.joints.size(), 2U);
        editor.typeInInspector("body.position.x", "-3");
        press(editor, "game.send");
        QTRY_COMPARE(inPage("crate.getPosition().x"), -3);
        press(editor, "game.detach");
        QTRY_COMPARE(inPage("probe.paused || Object.keys(world).includes('step')"), false);
    }

    void neitherEndTakesAForeignPage() {
        const auto isAccepted = [](const QString& port, const QString& origin) {
            QWebSocket socket(origin);
            socket.open(QUrl("ws://127.0.0.1:" + port));
            return QTest::qWaitFor([&] {
                       return socket.state() == QAbstractSocket::ConnectedState ||
                              socket.state() == QAbstractSocket::UnconnectedState;
                   }) &&
                   socket.state() == QAbstractSocket::ConnectedState;
        };
        const QString own = freePort();
        const GameLink link("browser:" + own);
        const QString port = freePort();
        NodeScript game("matter_game.js", {port, "probe"});
        game.run("");
        for (const char* origin : {"https://example.test", "null", "http://localhost.example.test"})
            QVERIFY2(!isAccepted(own, origin) && !isAccepted(port, origin), origin);
        QVERIFY(isAccepted(own, "http://localhost:5173") && isAccepted(port, {}));
    }

    void plainRowsRecordAcrossBadFramesAndALostConnection_data() {
        QTest::addColumn<QString>("mode");
        QTest::newRow("float32") << "binary";
        QTest::newRow("JSON") << "json";
    }

    void plainRowsRecordAcrossBadFramesAndALostConnection() {
        QFETCH(QString, mode);
        const QString port = freePort();
        NodeScript game("matter_game.js", {port, mode});
        game.run("");
        EditorDriver editor;
        attach(editor, "ws://127.0.0.1:" + port);
        QTRY_COMPARE(game.run("return server.clients.size"), 1);
        game.run("step(10); broadcast(new Uint8Array(30)); step(10)");
        QTRY_COMPARE(editor.frame().step, 19);
        QVERIFY2(editor.notice().contains("28 bytes"), qPrintable(editor.notice()));
        game.run("server.clients.forEach(client => client.terminate())");
        QTRY_VERIFY(textOf(editor, "game.status").startsWith("Waiting"));
        QTRY_COMPARE(game.run("return server.clients.size"), 1);
        game.run("step(10)");
        QTRY_COMPARE(editor.frame().step, 29);
        QCOMPARE(editor.frame().marks->size(), 2U);
        QCOMPARE(editor.frame().marks->back().last, 20);
        QCOMPARE(editor.design().bodies.size(), 5U);
        QCOMPARE(game.run("return heard.length"), 0);
    }

    void anotherTopplesStreamBecomesACsvThatOpensAsARecording() {
        const Terminal terminal;
        Scene scene = sceneWithFloor();
        const BodyId id = scene.bodies.add(
            {.name = "plank", .start = {{1, 50}, 0.5F, {2, 0}}, .shapes = {Shape::box(2, 0.2F, {3, 1})}});
        terminal.put("level.json", writeScene({scene}));
        const QString port = freePort();
        QProcess server;
        terminal.start(server, {"serve", "level.json", "--paused", "--port", port});
        Terminal::Outcome outcome;
        const auto record = [&] {
            outcome = terminal.topple("attach 127.0.0.1:" + port + " --scene level.json --seconds 0.5 --csv live.csv");
            return outcome.status == 0;
        };
        QVERIFY(QTest::qWaitFor(record, 60'000));
        server.terminate();
        server.waitForFinished();
        const Motion seen = readScene(terminal.get("live.csv")).file.recording->at(0)->motionOf(0);
        QVERIFY(distance(seen.position, {1, 50}) < 1e-4F && std::abs(seen.angle - 0.5F) < 1e-6F &&
                std::abs(seen.linearVelocity.x - 2) < 1e-5F);
        outcome = terminal.topple("attach " + port + " --seconds 0.2 --csv none.csv");
        QVERIFY(outcome.status == 2 && outcome.err.contains("no frame came") &&
                !QFile::exists(terminal.pathOf("none.csv")));

        QCOMPARE(terminal.topple("run level.json --steps 300 --csv run.csv").status, 0);
        EditorDriver editor;
        QVERIFY(editor.window.file().open(terminal.pathOf("level.json")));
        editor.step(150);
        const Motion simulated = editor.motion(id);
        QVERIFY(editor.window.file().open(terminal.pathOf("run.csv")));
        QCOMPARE(editor.frame().lastStep, 300);
        editor.scrubTo(150);
        QVERIFY(editor.motion(id) == simulated && editor.design().bodies == scene.bodies);
    }

    void aSaveWithANanIsMendedInItsOwnPixels() {
        const Terminal terminal;
        const QByteArray save =
            R"({"bodies": [{"id": 7, "label": "crate", "type": "rectangle", "width": 40, "height": 40,
            "position": {"x": 400, "y": 620}, "velocity": {"x": 2, "y": NaN}}]})";
        terminal.put("save.json", save);
        terminal.put("later.json", QByteArray(save).replace("620", "655.5"));
        QCOMPARE(terminal.topple("diff save.json later.json --pixels").out,
                 "changed body 7 \"crate\" position: [400, 620] -> [400, 655.5]\n");
        EditorDriver editor;
        QVERIFY(editor.window.file().open(terminal.pathOf("save.json")));
        TablePanel& table = editor.showTable(ItemKind::Body);
        QTRY_COMPARE(cell(table, 0, "position.y"), "620.00");
        QCOMPARE(cell(table, 0, "linearVelocity.x"), "2.000");
        QCOMPARE(cell(table, 0, "linearVelocity.y"), "NaN");
        editor.typeInCell(table, 0, "linearVelocity.y", "5 px/step");
        editor.typeInCell(table, 0, "position.y", "-=20 cm");
        const Body& crate = *editor.design().bodies.begin();
        QVERIFY(crate.start.linearVelocity.y == -3 && crate.start.position.y == -6 && crate.extras.custom.empty());
        editor.trigger("view.gameUnits");
        QTRY_COMPARE(cell(table, 0, "position.y"), "-6.000");
    }
};

TOPPLE_TEST(AttachTest)
#include "attach_test.moc"
