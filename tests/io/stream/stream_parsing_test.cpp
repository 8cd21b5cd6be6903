#include "io/stream/addresses.h"
#include "io/stream/codecs/plain_encoder.h"
#include "io/stream/server/access.h"
#include "io/stream/server/viewer_message.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QTest>
#include <QtEndian>

using namespace topple;

/// The parts of the stream that are plain functions on bytes.
class StreamParsingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plainRecordsAreInMatterUnitsOrSi() {
        Scene scene;
        scene.bodies.put({.id = BodyId{kMaxId}, .start = {{1.23456F, 2}, 0.12345F, {6, -3}, 1.5F}});
        scene.bodies.put({.id = BodyId{0}, .type = BodyType::Static});
        const WorldState world = WorldState::of(scene);
        QCOMPARE(encodeRoundedJson(world, PlainUnits::Matter),
                 "[[16777215,123.46,-200,-0.123,10,5,-0.025],[0,0,0,0,0,0,0]]");
        QCOMPARE(encodeRoundedJson(world, PlainUnits::Si), "[[16777215,1.23,2,0.123,6,-3,1.5],[0,0,0,0,0,0,0]]");
        QCOMPARE(encodeRoundedJson(WorldState::of({}), PlainUnits::Si), "[]");

        const QByteArray floats = toQtBytes(encodeFloats(world, PlainUnits::Matter));
        QCOMPARE(floats.size(), 56);
        const std::array<float, 7> expected{16777215, 123.456F, -200, -0.12345F, 10, 5, -0.025F};
        for (std::size_t i = 0; i < expected.size(); ++i)
            QCOMPARE(qFromLittleEndian<float>(floats.constData() + 4 * i), expected[i]);
    }

    void aRequestIsRead() {
        const HttpRequest request =
            parseHttpRequest("GET /a?token=x%26y&bare HTTP/1.1\r\nHOST:  h:1 \r\nUpgrade: WebSocket\r\n\r\nrest")
                .value_or(HttpRequest());
        QCOMPARE(request.path, "/a");
        QCOMPARE(request.query.value("token"), "x&y");
        QCOMPARE(request.headers.value("host"), "h:1");
        QVERIFY(request.wantsWebSocket());
    }

    void malformedRequestsAreRefused() {
        const QByteArray line = "GET / HTTP/1.1\r\n";
        for (const QByteArray& head :
             QByteArrayList{"\r\n", "GET /\r\n", "GET x HTTP/1.1\r\n", line + "No colon\r\n", line + "Host : a\r\n",
                            line + "Host: a\r\nhost: b\r\n", line + "Origin: a\nX: b\r\n",
                            line + "X: " + QByteArray(kMaxRequestSize, 'x') + "\r\n"})
            QVERIFY2(!parseHttpRequest(head + "\r\n"), head.left(60).constData());
        QVERIFY(!parseHttpRequest(line + "Host: a\r\n"));
    }

    void accessFollowsHostOriginAndToken_data() {
        QTest::addColumn<bool>("onNetwork");
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<bool>("allowed");
        const auto row = [](bool onNetwork, const QByteArray& query, const QByteArray& host, const QByteArray& origin,
                            bool allowed) {
            const QByteArray headers = "Host: " + host + (origin.isEmpty() ? "" : "\r\nOrigin: " + origin);
            QTest::addRow("%d %s %s %s", onNetwork, query.constData(), host.constData(), origin.constData())
                << onNetwork << QByteArray("GET /?" + query + " HTTP/1.1\r\n" + headers + "\r\n\r\n") << allowed;
        };
        row(false, "", "127.0.0.1:8080", "", true);
        row(false, "", "[::1]:8080", "http://localhost:5173", true);
        row(false, "", "localhost:8080", "https://friend.example", true);
        row(false, "", "localhost:8080", "https://friend.example:8443", false);
        row(false, "", "localhost:8080", "http://localhost.other.example", false);
        row(false, "", "localhost:8080", "null", false);
        row(false, "", "other.example:8080", "http://other.example:8080", false);
        row(false, "", "other.example@localhost", "", false);
        row(false, "", "192.0.2.7:8080", "", false);
        row(false, "", "", "", false);
        row(true, "token=abc", "192.0.2.7:8080", "http://192.0.2.7:8080", true);
        row(true, "token=abc", "laptop.local:8080", "", true);
        row(true, "token=abc", "192.0.2.7:8080", "http://192.0.2.8:8080", false);
        row(true, "token=abc", "other.example", "", false);
        row(true, "token=ab", "192.0.2.7:8080", "", false);
        row(true, "token=abcd", "192.0.2.7:8080", "", false);
        row(true, "", "127.0.0.1:8080", "", false);
    }

    void accessFollowsHostOriginAndToken() {
        QFETCH(bool, onNetwork);
        QFETCH(QByteArray, request);
        QFETCH(bool, allowed);
        const AccessRules rules = onNetwork ? AccessRules{false, "abc", {}, {"laptop.local"}}
                                            : AccessRules{true, {}, {normalisedOrigin("HTTPS://Friend.example:443/")}};
        const auto parsed = parseHttpRequest(request);
        QVERIFY(parsed);
        QCOMPARE(!rules.refusalOf(parsed.value_or(HttpRequest())), allowed);
    }

    void viewersMessagesAreValidated() {
        const ViewerMessage grab =
            parseViewerMessage(R"({"type":"grab","body":7,"anchor":[0.5,-1]})").value_or(ViewerMessage());
        QCOMPARE(grab.type, ViewerMessage::Type::Grab);
        QCOMPARE(number(grab.body), 7U);
        QVERIFY(grab.point == (Vec2{0.5F, -1}));
        for (const char* text : {"", "[]", R"({"type":"delete","body":1})", R"({"type":"grab","body":1})",
                                 R"({"type":"inspect","body":1.5})", R"({"type":"inspect","body":-1})",
                                 R"({"type":"inspect","body":16777216})", R"({"type":"drag","target":[1]})",
                                 R"({"type":"drag","target":[1e30,0]})", R"({"type":"drag","target":["1",null]})"})
            QVERIFY2(!parseViewerMessage(text), text);
    }

    void linksCarryTheTokenButNeverTheSecret() {
        QCOMPARE(viewerLink(QHostAddress("::1"), 81, "a&b").toEncoded(), "http://[::1]:81/?token=a%26b");
        QCOMPARE(relayViewerLink(QUrl("wss://relay.example/live/publish?secret=s&token=room")).toEncoded(),
                 "https://relay.example/live/?token=room");
        QVERIFY(problemOfRelayAddress(QUrl("https://relay.example/publish")));
        QVERIFY(randomToken() != randomToken());
    }
};

TOPPLE_TEST(StreamParsingTest)
#include "stream_parsing_test.moc"
