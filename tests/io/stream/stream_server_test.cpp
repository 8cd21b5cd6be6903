#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/stream/server/stream_server.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/workspace.h"
#include "tests/io/stream/stream_support.h"
#include "tests/support/heap.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QScopeGuard>
#include <QSignalSpy>
#include <QSslKey>
#include <QTemporaryDir>
#include <QWebSocketServer>
#include <QtEndian>

using namespace topple;
using namespace topple::test;
using std::chrono::milliseconds;

class StreamServerTest : public QObject {
    Q_OBJECT

    static constexpr int kPatience = 30'000;
    static constexpr auto kGrabFirstBody = R"({"type":"grab","body":1,"anchor":[0,0]})";

    std::unique_ptr<Workspace> workspace_;
    std::unique_ptr<StreamServer> server_;

    Simulation& simulation() { return workspace_->simulation(); }
    const QUrl& link() const { return server_->link(); }
    const std::vector<ViewerStatus>& viewers() const { return server_->status().viewers; }
    std::size_t grabCount() { return simulation().frame()->world->grabs.size(); }

    void serve(Scene scene, StreamOptions options = {}) {
        workspace_->open({.design = std::move(scene)});
        workspace_->settle();
        options.port = 0;
        server_ = std::make_unique<StreamServer>(simulation(), options);
    }

    static QByteArray getRequest(const QByteArray& target) {
        return "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
    }
    int statusOf(const QByteArray& request) const { return RawClient(link(), request).status(); }
    QByteArray fetch(const QByteArray& target) const {
        RawClient client(link(), getRequest(target));
        return client.waitUntilClosed() ? client.socket.readAll() : QByteArray();
    }

    /// The server answers in order, so the earlier messages have been dealt with when this returns.
    bool sendAndSettle(StreamClient& client, const QString& message) {
        const qsizetype answers = client.texts.size();
        client.socket.sendTextMessage(message);
        client.socket.sendTextMessage(R"({"type":"inspect","body":1})");
        if (!QTest::qWaitFor([&] { return client.texts.size() > answers; }, kPatience))
            return false;
        simulation().wait();
        const FramePtr frame = simulation().frame();
        return !frame->running ||
               QTest::qWaitFor([&] { return simulation().frame()->step > frame->step + 1; }, kPatience);
    }

    qint64 pause() {
        simulation().setRunning(false);
        simulation().wait();
        return simulation().frame()->step;
    }

private Q_SLOTS:
    void init() { workspace_ = std::make_unique<Workspace>(); }
    void cleanup() { server_.reset(); }

    void viewersWorkOnlyOpenControlsWithinTheirRangeAndNeverInThePast() {
        Scene scene = driftingScene(2);
        Table<Control>& controls = ofKind<Control>(scene);
        controls.add({.name = "open", .property = "gravity.x", .maximum = 5, .step = 0.5F, .audience = true});
        controls.add({.name = "closed", .property = "gravity.y", .maximum = 5});
        controls.add({.name = "fire", .type = ControlType::Button, .audience = true});
        serve(scene);
        server_->passControlsTo(*workspace_);
        const auto gravity = [this] { return simulation().frame()->world->scene.world.gravity; };
        const auto move = [](int id, const QString& value) {
            return QString(R"({"type":"control","control":%1,"value":%2})").arg(id).arg(value);
        };
        auto client = std::make_unique<StreamClient>(link(), "format=compact");
        QTRY_VERIFY(!client->messages.isEmpty());
        for (const QString& message :
             {move(2, "3"), move(9, "3"), move(1, "\"3\""), QString(R"({"type":"play"})"), move(1, "1.3")})
            QVERIFY(sendAndSettle(*client, message));
        QTRY_COMPARE(gravity().x, 1.5F);
        QVERIFY(gravity().y == scene.world.gravity.y && !simulation().frame()->running &&
                workspace_->design() == scene);

        const QSignalSpy edits(&simulation(), &Simulation::frameReady);
        QElapsedTimer flood;
        flood.start();
        for (int count = 0; count < 300; ++count)
            client->socket.sendTextMessage(move(1, count == 299 ? "1e300" : QString::number(count % 4)));
        QTRY_COMPARE(gravity().x, 5.0F);
        QVERIFY(edits.size() <= 2 + flood.elapsed() / 50);

        simulation().stepBy(10);
        simulation().wait();
        simulation().seek(5);
        simulation().wait();
        client = std::make_unique<StreamClient>(link(), "format=compact");
        QTRY_VERIFY(!client->messages.isEmpty());
        QVERIFY(sendAndSettle(*client, move(1, "1")) && sendAndSettle(*client, move(3, "1")));
        QTest::qWait(200);
        QVERIFY(gravity().x == 5 && simulation().frame()->lastStep == 10);

        simulation().seek(10);
        simulation().wait();
        QVERIFY(sendAndSettle(*client, move(3, "1")));
        QTRY_VERIFY(simulation().frame()->world->keysDown.contains("fire"));
        client.reset();
        QTRY_VERIFY(simulation().frame()->world->keysDown.empty());
    }

    void keyIsDownWhileAnyViewerHoldsItAndOnlyIfPlayIsAllowed() {
        const auto press = [](const char* key, bool down) {
            return QString(R"({"type":"key","key":"%1","down":%2})").arg(key, down ? "true" : "false");
        };
        for (const bool allowed : {false, true}) {
            Scene scene = driftingScene(2);
            ofKind<Force>(scene).add({.body = BodyId{1}, .force = {1, 0}, .key = "Up"});
            serve(scene, {.playAllowed = allowed});
            StreamClient first(link(), "format=compact");
            StreamClient second(link(), "format=compact");
            QTRY_VERIFY(!first.messages.isEmpty() && !second.messages.isEmpty());
            QVERIFY(sendAndSettle(first, press("Up", true)) && sendAndSettle(second, press("Up", true)));
            QVERIFY(sendAndSettle(first, press("Up", false)) && sendAndSettle(first, press("Down", true)));
            QTest::qWait(200);
            QTRY_COMPARE(simulation().frame()->world->keysDown,
                         allowed ? std::set<std::string>{"Up"} : std::set<std::string>());
            QVERIFY(sendAndSettle(second, press("Up", false)));
            QTRY_VERIFY(simulation().frame()->world->keysDown.empty());
        }
    }

    void moveThatIsMeantForTheSlideBeforeIsIgnored() {
        Scene scene = driftingScene(1);
        for (const char* property : {"gravity.x", "gravity.y"})
            ofKind<Control>(scene).add({.property = property, .maximum = 5, .audience = true});
        serve(scene);
        server_->passControlsTo(*workspace_);
        StreamClient client(link());
        QTRY_COMPARE(client.lastStep(), 0);
        const qint64 before = client.lastState()["info"]["scene"].toInteger();
        workspace_->open({scene});
        workspace_->settle();
        const QString move = R"({"type":"control","control":%1,"value":3,"scene":%2})";
        client.socket.sendTextMessage(move.arg(1).arg(before));
        client.socket.sendTextMessage(move.arg(2).arg(CompactEncoder::sceneIdOf(*workspace_->frame())));
        QTRY_COMPARE(simulation().frame()->world->scene.world.gravity.y, 3.0F);
        QCOMPARE(simulation().frame()->world->scene.world.gravity.x, 0.0F);
    }

    void buttonIsDownForJustAsLongAsItIsHeld() {
        Scene scene = driftingScene(1);
        const ControlId button = ofKind<Control>(scene).add(
            {.type = ControlType::Button, .property = "gravity.y", .key = "Up", .audience = true});
        serve(scene);
        server_->passControlsTo(*workspace_);
        const auto comesToBe = [this](bool down) {
            return QTest::qWaitFor(
                [&] {
                    const auto world = simulation().frame()->world;
                    return world->keysDown.contains("Up") == down && world->scene.world.gravity.y == float(down);
                },
                kPatience);
        };
        const auto moveTo = [this](std::int64_t step) {
            simulation().stepBy(step - simulation().frame()->step);
            simulation().wait();
        };
        const QString work = R"({"type":"control","control":1,"value":%1})";
        StreamClient client(link());
        QTRY_COMPARE(client.lastStep(), 0);
        moveTo(5);
        QVERIFY(sendAndSettle(client, work.arg(1)) && comesToBe(true));
        simulation().reset();
        simulation().wait();
        QVERIFY(comesToBe(true));

        moveTo(20);
        moveTo(10);
        QVERIFY(sendAndSettle(client, work.arg(0)));
        QTest::qWait(200);
        QCOMPARE(simulation().frame()->lastStep, 20);
        moveTo(20);
        QVERIFY(comesToBe(false));

        QVERIFY(sendAndSettle(client, work.arg(1)) && comesToBe(true));
        QVERIFY(workspace_->edit("Delete", [button](Draft& draft) { draft.remove({button}); }));
        QVERIFY(comesToBe(false));
    }

    void silentPhoneHoldsNothingLongBeforeItIsDropped() {
        Scene scene = driftingScene(1);
        ofKind<Force>(scene).add({.body = BodyId{1}, .force = {1, 0}, .key = "Up"});
        serve(scene, {.playAllowed = true, .stallTime = std::chrono::hours(1)});
        RawClient phone(link(), upgradeRequest("/")); // It answers no ping.
        QCOMPARE(phone.status(), 101);
        const auto send = [&](const QByteArray& text) { // A frame with a mask of zeros.
            phone.socket.write(QByteArray("\x81") + char(0x80 | text.size()) + QByteArray(4, 0) + text);
        };
        send(R"({"type":"key","key":"Up","down":true})");
        QTRY_VERIFY(simulation().frame()->world->keysDown.contains("Up"));
        QTRY_VERIFY_WITH_TIMEOUT(simulation().frame()->world->keysDown.empty(), kPatience);
        send(R"({"type":"release"})");
        QTRY_VERIFY(simulation().frame()->world->keysDown.contains("Up"));
    }

    void hiddenThingsCannotBeGrabbedReadOrWorked() {
        Scene scene = driftingScene(2);
        scene.metadata.set(BodyId{2}, {.hidden = true});
        scene.metadata.set(ofKind<Control>(scene).add({.name = "fire", .type = ControlType::Button, .audience = true}),
                           {.hidden = true});
        serve(scene);
        server_->setGrabsAllowed(true);
        simulation().setRunning(true);
        StreamClient pupil(link());
        QTRY_VERIFY(pupil.lastStep() > 0);
        for (const char* message : {R"({"type":"inspect","body":2})", R"({"type":"grab","body":2,"anchor":[0,0]})",
                                    R"({"type":"control","control":1,"value":1})"})
            QVERIFY(sendAndSettle(pupil, message));
        QVERIFY(grabCount() == 0 && pupil.texts.size() == 3 && simulation().frame()->world->keysDown.empty());
    }

    void everyFormatGetsThePresentStateWhilePaused() {
        serve(driftingScene(2));
        const StreamClient floats(link(), "");
        const StreamClient json(link(), "format=json&units=si");
        const StreamClient compact(link());
        QTRY_VERIFY(!floats.messages.empty() && !json.texts.empty() && !compact.messages.empty());
        QCOMPARE(floats.messages.size(), 1);
        QCOMPARE(floats.messages[0].size(), 56);
        QCOMPARE(qFromLittleEndian<float>(floats.messages[0].constData() + 32), 100.0F);
        QCOMPARE(json.texts, QStringList{"[[1,0,0,0,0.5,0.25,0],[2,1,0,0,0.5,0.25,1]]"});
        QCOMPARE_LE(worstDrawingError(compact.lastState(), *simulation().frame()->world), kPromisedError);
    }

    void theSceneIsServedAsItIsNow() {
        serve(driftingScene(2));
        simulation().stepBy(60);
        simulation().wait();
        const QByteArray response = fetch("/scene.json");
        const Scene served = readScene(response.mid(response.indexOf("\r\n\r\n") + 4)).file.design;
        QVERIFY(served.startOf(BodyId{2}) == *simulation().frame()->world->motionOf(BodyId{2}));
        QCOMPARE(statusOf(getRequest("/scene.json?format=none")), 400);
    }

    void aLateJoinerGetsThePictureAndThenOnlyChanges() {
        serve(driftingScene(200));
        simulation().stepBy(500);
        simulation().wait();
        const FramePtr atJoining = simulation().frame();
        StreamClient viewer(link());
        QTRY_COMPARE(viewer.lastStep(), 500);
        QCOMPARE_LE(worstDrawingError(decodeInViewer(viewer.messages).at(0), *atJoining->world), kPromisedError);

        simulation().setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(viewer.lastStep() > 530, kPatience);
        for (const QByteArray& message : viewer.messages.mid(1))
            QVERIFY(!CompactMessage(message).hasGeometry());

        QVERIFY(workspace_->edit("Delete", [](Draft& draft) { draft.scene.bodies.remove(BodyId{7}); }));
        const qint64 step = pause() + 1;
        simulation().stepBy(1);
        QTRY_COMPARE(viewer.lastStep(), step);
        const QJsonValue state = viewer.lastState();
        QCOMPARE(state["bodies"].toArray().size(), 199);
        QCOMPARE_LE(worstDrawingError(state, *simulation().frame()->world), kPromisedError);
    }

    void viewersFollowToAnotherScene() {
        serve(driftingScene(30));
        const StreamClient viewer(link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        Scene other;
        other.bodies.put({.id = BodyId{9}, .name = "B", .shapes = {Shape::box(1, 1)}});
        workspace_->open({.design = other});
        simulation().stepBy(10);
        QTRY_COMPARE(viewer.lastStep(), 10);
        const QJsonValue state = viewer.lastState();
        QCOMPARE(state["bodies"][0]["name"].toString(), "B");
        QCOMPARE_LE(worstDrawingError(state, *simulation().frame()->world), kPromisedError);
    }

    void thirtyPupilsShowTheSamePausedStep() {
        Scene lesson;
        lesson.bodies.add({.name = "bob", .start = {.position = {0.866F, -0.5F}}, .shapes = {Shape::circle(0.05F)}});
        lesson.joints.add({.bodyB = BodyId{1}, .anchorB = {-0.866F, 0.5F}});
        lesson.view.plots = {{{BodyId{1}, "position.y"}}};
        serve(lesson);
        std::vector<std::unique_ptr<StreamClient>> pupils(20);
        for (auto& pupil : pupils)
            pupil = std::make_unique<StreamClient>(link());
        simulation().setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(pupils[0]->lastStep() > 20, kPatience);
        pupils.resize(15); // Five phones lock.
        const qint64 step = pause();
        while (pupils.size() < 30)
            pupils.push_back(std::make_unique<StreamClient>(link()));

        for (const auto& pupil : pupils) {
            QTRY_VERIFY(pupil->lastStep() == step &&
                        !(CompactMessage(pupil->messages.last()).flags & CompactEncoder::Running));
        }
        QTRY_COMPARE(server_->status().viewerCount(), 30);
        const QJsonValue early = pupils.front()->lastState();
        const QJsonValue late = pupils.back()->lastState();
        QCOMPARE_LE(worstDrawingError(early, *simulation().frame()->world), kPromisedError);
        QCOMPARE(late["poses"], early["poses"]);
        QCOMPARE(late["samples"], early["samples"]);
        const QJsonArray samples = late["samples"].toArray();
        QCOMPARE(samples.size(), (step + 1) / 2 + 1); // Every other step, and the paused one.
        QCOMPARE(samples[0]["values"][0].toDouble(), -0.5);
        QCOMPARE(late["info"]["plots"][0]["unit"].toString(), "m");
    }

    void aPausedPlotEndsOnThePresentersFigures() {
        Scene scene = driftingScene(1);
        scene.view.plots = {{{BodyId{1}, "position.y"}}};
        serve(scene);
        const StreamClient pupil(link());
        const auto newest = [&] {
            const QJsonArray samples = pupil.lastState()["samples"].toArray();
            return samples.isEmpty() ? -1 : float(samples.last()["values"][0].toDouble());
        };
        simulation().stepBy(3);
        workspace_->settle();
        QTRY_COMPARE(newest(), simulation().frame()->world->motions[0].position.y);
        QVERIFY(
            workspace_->edit("Lift", [](Draft& draft) { draft.setMotion(BodyId{1}, PartialMotion::all({{0, 7}})); }));
        QTRY_COMPARE(newest(), 7.0F);
    }

    void aStalledViewerSlowsNobodyAndIsDropped() {
        serve(driftingScene(1000), {.maxConnections = 2, .stallTime = milliseconds(3000)});
        RawClient stalled(link(), upgradeRequest("/"));
        QCOMPARE(stalled.status(), 101);
        const StreamClient healthy(link());
        simulation().setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(viewers().size() == 2 && viewers()[0].skipping, kPatience);
        const std::uint32_t healthyId = viewers()[1].id;
        QTRY_COMPARE_WITH_TIMEOUT(viewers().size(), 1U, kPatience);
        QCOMPARE(viewers()[0].id, healthyId);
        QVERIFY(viewers()[0].lag);

        // The other one missed no message, and all that was ever held for the stalled one is a few frames.
        for (qsizetype i = 1; i < healthy.messages.size(); ++i)
            QCOMPARE(CompactMessage(healthy.messages[i]).sequence,
                     CompactMessage(healthy.messages[i - 1]).sequence + 1);
        QVERIFY(stalled.waitUntilClosed());
        QCOMPARE_LT(stalled.socket.bytesAvailable(), 256 * 1024);
        QTRY_COMPARE(statusOf(getRequest("/")), 200); // Its seat is free again.
    }

    void aSlowViewerResumesAtAKeyframe() {
        Scene scene = driftingScene(1);
        Points hills;
        for (int i = 0; i < 40'000; ++i)
            hills.push_back({float(i) / 10, float(i % 2) / 10 - 5});
        scene.bodies.add({.type = BodyType::Static, .shapes = {Shape::chain(hills)}});
        serve(scene);
        RawClient slow(link(), upgradeRequest("/?format=compact"));
        QCOMPARE(slow.status(), 101);
        for (int round = 0; viewers().empty() || !viewers()[0].skipping; ++round) {
            QCOMPARE_LT(round, 100);
            QVERIFY(workspace_->edit("Rename", [&](Draft& draft) {
                Body body = *draft.scene.bodies.find(BodyId{2});
                body.name = std::to_string(round);
                draft.scene.bodies.put(body);
            }));
            QTest::qWait(200);
        }
        simulation().stepBy(5);
        simulation().wait();

        slow.socket.setReadBufferSize(0);
        QByteArray bytes = slow.socket.readAll();
        bytes.remove(0, bytes.indexOf("\r\n\r\n") + 4);
        QByteArrayList messages;
        QVERIFY(QTest::qWaitFor(
            [&] {
                messages += takeBinaryMessages(bytes += slow.socket.readAll());
                return !messages.empty() && CompactMessage(messages.last()).step == 5;
            },
            kPatience));
        const auto isKey = [](const QByteArray& message) {
            return CompactMessage(message).flags & CompactEncoder::Key;
        };
        QCOMPARE(std::ranges::count_if(messages, isKey), 2);
        const QJsonValue state = decodeInViewer(messages).last();
        QCOMPARE(state["bodies"][1]["name"].toString(), toQt(workspace_->design().bodies.find(BodyId{2})->name));
        QCOMPARE_LE(worstDrawingError(state, *simulation().frame()->world), kPromisedError);
    }

    void nobodyChangesTheSceneUnlessAllowed() {
        serve(driftingScene(2));
        simulation().setRunning(true);
        StreamClient pupil(link());
        QTRY_VERIFY(pupil.lastStep() > 0);
        QVERIFY(sendAndSettle(pupil, kGrabFirstBody));
        QVERIFY(sendAndSettle(pupil, R"({"type":"drag","target":[0,30]})"));
        QCOMPARE(grabCount(), 0U);
        QVERIFY(simulation().frame()->marks->empty());
        QVERIFY(simulation().frame()->world->motions[0].linearVelocity == (Vec2{0.5F, 0.25F}));

        server_->setGrabsAllowed(true);
        QTRY_VERIFY(pupil.lastState()["info"]["grabsAllowed"].toBool());
        QVERIFY(sendAndSettle(pupil, R"({"type":"grab","body":1,"anchor":[40,0]})"));
        QVERIFY(sendAndSettle(pupil, R"({"type":"grab","body":99,"anchor":[0,0]})"));
        QCOMPARE(grabCount(), 0U);
        QVERIFY(sendAndSettle(pupil, kGrabFirstBody));
        QCOMPARE(grabCount(), 1U);
        QVERIFY(sendAndSettle(pupil, R"({"type":"drag","target":[0,-30]})"));
        QTRY_VERIFY(simulation().frame()->world->motions[0].position.y < -10);
        QVERIFY(!simulation().frame()->marks->empty());
        QVERIFY(!workspace_->document().isModified());

        server_->setGrabsAllowed(false);
        QTRY_COMPARE(grabCount(), 0U);
    }

    void aGrabEndsWithItsConnection() {
        serve(driftingScene(2));
        server_->setGrabsAllowed(true);
        simulation().setRunning(true);
        StreamClient pupil(link());
        QTRY_VERIFY(pupil.lastStep() > 0);
        QVERIFY(sendAndSettle(pupil, kGrabFirstBody));
        QCOMPARE(grabCount(), 1U);
        pupil.socket.abort();
        QTRY_COMPARE(grabCount(), 0U);
    }

    void aViewerCannotDiscardThePresentersFuture() {
        serve(driftingScene(2));
        server_->setGrabsAllowed(true);
        simulation().setRunning(true);
        StreamClient pupil(link());
        QTRY_VERIFY(pupil.lastStep() > 10);
        QVERIFY(sendAndSettle(pupil, kGrabFirstBody));
        const qint64 end = pause();
        simulation().seek(5);
        simulation().wait();
        for (const char* message : {R"({"type":"drag","target":[5,5]})", R"({"type":"release"})", kGrabFirstBody})
            QVERIFY(sendAndSettle(pupil, message));
        QCOMPARE(simulation().frame()->lastStep, end);
        simulation().setRunning(true);
        QTRY_VERIFY_WITH_TIMEOUT(simulation().frame()->step > end + 2, kPatience);
        QTRY_COMPARE(grabCount(), 0U);
    }

    void messagesAreLimitedInRateAndSize() {
        serve(driftingScene(1));
        StreamClient chatty(link());
        StreamClient wordy(link());
        StreamClient flooding(link());
        QTRY_VERIFY(chatty.lastStep() == 0 && wordy.lastStep() == 0 && flooding.lastStep() == 0);
        for (int i = 0; i < 600; ++i)
            chatty.socket.sendTextMessage(R"({"type":"inspect","body":1})");
        QSignalSpy answered(&chatty.socket, &QWebSocket::pong);
        chatty.socket.ping();
        wordy.socket.sendTextMessage(QString(2000, ' '));
        for (int i = 0; i < 3000; ++i)
            flooding.socket.ping(QByteArray(100, 'x'));
        QTRY_VERIFY_WITH_TIMEOUT(wordy.isClosed() && flooding.isClosed() && !answered.empty(), kPatience);
        QCOMPARE_GE(chatty.texts.size(), 100);
        QCOMPARE_LE(chatty.texts.size(), 300);
    }

    void everyRequestNeedsTheToken() {
        serve(driftingScene(1), {.token = "a b"});
        for (const QByteArray path : {"/", "/decoder.js", "/scene.json"}) {
            QCOMPARE(statusOf(getRequest(path)), 403);
            QCOMPARE(statusOf(getRequest(path + "?token=a%20b")), 200);
        }
        QCOMPARE(statusOf(upgradeRequest("/?token=wrong")), 403);
        QCOMPARE(statusOf(upgradeRequest("/?token=a%20b", "Origin: https://other.example\r\n")), 403);
        QCOMPARE(statusOf(upgradeRequest("/?token=a%20b", "Origin: http://localhost:3000\r\n")), 101);
        const QByteArray page = fetch("/?token=a%20b");
        QVERIFY(page.contains("main.js?token=a%20b") && page.contains("Content-Security-Policy: default-src 'none'"));
    }

    void badRequestsGetTheirStatus() {
        serve(driftingScene(1));
        QCOMPARE(statusOf("hello\r\n\r\n"), 400);
        QCOMPARE(statusOf(upgradeRequest("/?format=xml")), 400);
        QCOMPARE(statusOf(getRequest("/../viewer/index.html")), 404);
        QCOMPARE(statusOf("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n"), 405);
        QCOMPARE(statusOf(QByteArray(8192, 'x')), 431);
        RawClient keyless(link(), "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\r\n");
        QVERIFY(keyless.waitUntilClosed());
        QCOMPARE(statusOf(getRequest("/")), 200);
    }

    void viewersAreCappedAndSilentConnectionsTimeOut() {
        serve(driftingScene(1), {.maxConnections = 2, .handshakeTime = milliseconds(1500)});
        const StreamClient viewer(link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        RawClient silent(link(), "GET / HT");
        QVERIFY(silent.socket.waitForConnected());
        {
            const StreamClient last(link());
            QTRY_COMPARE(last.lastStep(), 0);
            QCOMPARE(statusOf(getRequest("/")), 503);
            QCOMPARE(statusOf(getRequest("/main.js")), 200);
        }
        QVERIFY(silent.waitUntilClosed());
        QTRY_COMPARE(statusOf(getRequest("/")), 200);
        QVERIFY(!viewer.isClosed());
    }

    void aSecureRelayGetsTheStreamOnlyIfItIsTrusted() {
        const QTemporaryDir folder;
        const QString recipe = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay -addext "
                               "subjectAltName=IP:127.0.0.1";
        QCOMPARE(QProcess::execute("openssl", recipe.split(' ') + QStringList{"-keyout", folder.filePath("key"), "-out",
                                                                              folder.filePath("certificate")}),
                 0);
        const QSslConfiguration usual = QSslConfiguration::defaultConfiguration();
        QSslConfiguration secure = usual;
        secure.setLocalCertificate(QSslCertificate(readFile(folder.filePath("certificate"))));
        secure.setPrivateKey(QSslKey(readFile(folder.filePath("key")), QSsl::Ec));
        secure.setPeerVerifyMode(QSslSocket::VerifyNone);
        QWebSocketServer relay({}, QWebSocketServer::SecureMode);
        relay.setSslConfiguration(secure);
        QVERIFY(relay.listen(QHostAddress::LocalHost));
        const QUrl address(QString("wss://127.0.0.1:%1/publish?secret=s").arg(relay.serverPort()));

        serve(driftingScene(3));
        server_->publishTo(address);
        QTRY_VERIFY_WITH_TIMEOUT(server_->status().relay.problem.contains("self-signed"), kPatience);
        QVERIFY(!relay.hasPendingConnections());

        QSslConfiguration trusting = usual;
        trusting.addCaCertificate(secure.localCertificate());
        QSslConfiguration::setDefaultConfiguration(trusting);
        const auto distrust = qScopeGuard([&] { QSslConfiguration::setDefaultConfiguration(usual); });
        server_->publishTo(address);
        QTRY_VERIFY_WITH_TIMEOUT(relay.hasPendingConnections(), kPatience);
        const std::unique_ptr<QWebSocket> publisher(relay.nextPendingConnection());
        QSignalSpy published(publisher.get(), &QWebSocket::binaryMessageReceived);
        QTRY_VERIFY(!published.empty());
    }

    void aPortInUseIsNamed() {
        serve({});
        QString message;
        try {
            const StreamServer second(simulation(), {.port = quint16(link().port())});
        } catch (const StreamError& error) {
            message = error.message;
        }
        QVERIFY2(message.contains(QString("Port %1 is in use").arg(link().port())), qPrintable(message));
    }

    void aViewerThatSendsTooManyBytesIsDropped() {
        serve(driftingScene(1));
        StreamClient loud(link());
        StreamClient modest(link());
        QTRY_VERIFY(loud.lastStep() == 0 && modest.lastStep() == 0);
        // Each message is within its limit, and asks for no answer.
        const QString filler(400, ' ');
        for (int round = 0; round < 200 && !loud.isClosed(); ++round) {
            for (int i = 0; i < 10; ++i)
                loud.socket.sendTextMessage(filler);
            modest.socket.sendTextMessage(filler.left(100));
            QTest::qWait(5);
        }
        QTRY_VERIFY(loud.isClosed());
        QVERIFY(!modest.isClosed());
    }

    void stalledDownloadsHoldBoundedMemoryAndMakeRoom() {
        Scene scene = driftingScene(1);
        scene.unknown = {{{}, "ballast", '"' + std::string(std::size_t{16} << 20, 'x') + '"'}};
        serve(scene);
        server_->setCopiesAllowed(true);
        const double before = heapInUse();
        std::vector<std::unique_ptr<RawClient>> stalled;
        for (int i = 0; i < 12; ++i) {
            stalled.push_back(std::make_unique<RawClient>(link(), getRequest("/scene.json")));
            QCOMPARE(stalled.back()->status(), 200);
            QCOMPARE_LE(heapInUse() - before, 64 + 2 * 17);
        }
        QTcpSocket reader;
        reader.connectToHost(QHostAddress::LocalHost, quint16(link().port()));
        reader.write(getRequest("/scene.json"));
        QTRY_VERIFY_WITH_TIMEOUT(reader.state() == QAbstractSocket::UnconnectedState, kPatience);
        QVERIFY(reader.readAll().endsWith(writeScene({scene})));
    }

    void viewersSeeAGearFollowItsJointToAnotherBody() {
        serve(everyJointScene());
        const StreamClient viewer(link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        QVERIFY(workspace_->edit(
            "Rejoin", [](Draft& draft) { draft.change(JointId{1}, [](Joint& joint) { joint.bodyB = BodyId{6}; }); }));
        QTRY_COMPARE(viewer.lastState()["joints"][0]["bodyB"].toInt(), 6);
        QCOMPARE(viewer.lastState()["joints"][2]["bodyA"].toInt(), 6);
    }
};

TOPPLE_TEST(StreamServerTest)
#include "stream_server_test.moc"
