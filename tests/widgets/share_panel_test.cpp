#include "model/scene/items/shape_geometry.h"
#include "model/workspace/workspace.h"
#include "tests/io/stream/stream_support.h"
#include "tests/support/registry.h"
#include "widgets/panels/share/link_view.h"
#include "widgets/panels/share/share_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTcpServer>
#include <QTreeWidget>
#include <QWebSocketServer>

using namespace topple;
using namespace topple::test;

class SharePanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workspace> workspace_;
    std::unique_ptr<SharePanel> panel_;

    template <class Widget>
    Widget& control(const QString& name) const {
        return *panel_->findChild<Widget*>("share." + name);
    }
    void click(const QString& name) const {
        QTest::mouseClick(&control<QWidget>(name), Qt::LeftButton, {}, {8, control<QWidget>(name).height() / 2});
    }
    QString message() const { return control<QLabel>("message").text(); }

private Q_SLOTS:
    void init() {
        workspace_ = std::make_unique<Workspace>();
        workspace_->open({.design = driftingScene(3)});
        workspace_->settle();
        panel_ = std::make_unique<SharePanel>(*workspace_);
        panel_->resize(290, 600);
        panel_->show();
        control<QSpinBox>("port").setValue(0);
    }
    void cleanup() { panel_.reset(); }

    void sharingStartsOnLoopbackAndListsItsViewers() {
        QSignalSpy counts(panel_.get(), &SharePanel::viewerCountChanged);
        QVERIFY(panel_->link().isEmpty());
        panel_->setPresenterView({{0, 0}, {4, 3}});
        click("start");
        QCOMPARE(panel_->link().host(), "127.0.0.1");
        const StreamClient first(panel_->link());
        QTRY_COMPARE(first.lastStep(), 0);
        const StreamClient second(panel_->link());
        auto& list = control<QTreeWidget>("viewers");
        QTRY_COMPARE(list.topLevelItemCount(), 2);
        QTRY_VERIFY(list.topLevelItem(0)->text(1).endsWith("ms"));
        QCOMPARE(first.lastState()["camera"]["high"].toArray(), (QJsonArray{4, 3}));
        QVERIFY(!first.lastState()["info"]["grabsAllowed"].toBool());
        click("allowGrabs");
        QTRY_VERIFY(first.lastState()["info"]["grabsAllowed"].toBool());

        list.setCurrentItem(list.topLevelItem(0));
        click("drop");
        QTRY_VERIFY(first.isClosed());
        QCOMPARE(int(first.socket.closeCode()), 4000);
        QTRY_COMPARE(counts.last()[0].toInt(), 1);
        QVERIFY(!second.isClosed() && list.selectedItems().isEmpty());

        click("start");
        QTRY_VERIFY(second.isClosed());
        QCOMPARE(counts.last()[0].toInt(), -1);
        QVERIFY(panel_->link().isEmpty());
    }

    void aPortInUseIsExplained() {
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost));
        control<QSpinBox>("port").setValue(other.serverPort());
        click("start");
        QVERIFY(panel_->link().isEmpty());
        QVERIFY2(message().contains("is in use"), qPrintable(message()));
    }

    void aRelayGetsTheStreamAndItsSecretStaysHidden() {
        auto& audience = control<QComboBox>("audience");
        audience.setCurrentIndex(audience.count() - 1);
        click("start");
        QVERIFY2(message().contains("wss://"), qPrintable(message()));

        QWebSocketServer relay({}, QWebSocketServer::NonSecureMode);
        QVERIFY(relay.listen(QHostAddress::LocalHost));
        control<QLineEdit>("relay").setText(QString("ws://127.0.0.1:%1/publish?secret=s").arg(relay.serverPort()));
        click("start");
        const QString token = QUrlQuery(panel_->link()).queryItemValue("token");
        QCOMPARE(token.size(), 24);
        QCOMPARE(panel_->link().toString(),
                 QString("http://127.0.0.1:%1/?token=%2").arg(relay.serverPort()).arg(token));
        QTRY_VERIFY(relay.hasPendingConnections());
        const std::unique_ptr<QWebSocket> publisher(relay.nextPendingConnection());
        QCOMPARE(publisher->requestUrl().query(), "secret=s&token=" + token);
        QSignalSpy published(publisher.get(), &QWebSocket::binaryMessageReceived);
        QTRY_VERIFY(!published.empty());
        QTRY_COMPARE(message(), "Publishing to the relay.");
    }

    void aLinkForOthersHasAQrCodeThatEnlarges() {
        LinkView view;
        view.show();
        auto* code = view.findChild<QWidget*>("share.code");
        view.setLink(QUrl("http://127.0.0.1:8080/"));
        QVERIFY(!code->isVisible());
        view.setLink(QUrl("http://192.0.2.7:8080/?token=abc"));
        QVERIFY(code->isVisible());
        QTest::mouseClick(code, Qt::LeftButton);
        QVERIFY(view.findChild<QDialog*>("share.largeCode")->isVisible());
    }

    void sharingEndsWithTheSimulation() {
        click("start");
        const StreamClient viewer(panel_->link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        workspace_.reset();
        QTRY_VERIFY(viewer.isClosed());
    }

    void aProxyGetsALinkWithItsOwnAddressAndAToken() {
        auto& audience = control<QComboBox>("audience");
        audience.setCurrentIndex(audience.count() - 2);
        click("start");
        QVERIFY2(message().contains("Type the address"), qPrintable(message()));
        control<QLineEdit>("publicAddress").setText("ftp://class.test");
        click("start");
        QVERIFY(panel_->link().isEmpty());
        control<QLineEdit>("publicAddress").setText(" class.test/physics ");
        click("start");
        QVERIFY(panel_->link().toString().startsWith("https://class.test/physics/?token="));
        QVERIFY2(message().contains("127.0.0.1:"), qPrintable(message()));
    }

    void aNewLinkEndsTheOldOne() {
        auto& audience = control<QComboBox>("audience");
        audience.setCurrentIndex(audience.count() - 2);
        control<QLineEdit>("publicAddress").setText("class.test");
        click("start");
        const auto onLoopback = [this] {
            const QString port = QRegularExpression("127.0.0.1:(\\d+)").match(message()).captured(1);
            return QUrl("http://127.0.0.1:" + port + "/?" + panel_->link().query());
        };
        const QUrl old = onLoopback();
        const StreamClient viewer(old);
        QTRY_COMPARE(viewer.lastStep(), 0);
        click("newLink");
        QTRY_VERIFY(viewer.isClosed());
        for (const auto& [link, status] : {std::pair(old, 403), {onLoopback(), 200}}) {
            RawClient client(onLoopback(), "GET /?" + link.query().toUtf8() + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
            QCOMPARE(client.status(), status);
        }
    }

    void playNeedsATickAndItsKeysEndWithIt() {
        QVERIFY(workspace_->edit("Add", [](Draft& draft) { draft.add(Script{.source = "key = 'Up'"}); }));
        workspace_->settle();
        click("start");
        StreamClient viewer(panel_->link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        QVERIFY(!viewer.lastState()["info"]["playAllowed"].toBool());
        click("allowPlay");
        QTRY_COMPARE(viewer.lastState()["info"]["keys"].toArray(), QJsonArray{"Up"});
        viewer.socket.sendTextMessage(R"({"type":"play"})");
        viewer.socket.sendTextMessage(R"({"type":"key","key":"Up","down":true})");
        QTRY_VERIFY(workspace_->frame()->running && workspace_->frame()->world->keysDown.contains("Up"));
        click("allowPlay");
        QTRY_VERIFY(workspace_->frame()->world->keysDown.empty());
        QTRY_VERIFY(!viewer.lastState()["info"]["playAllowed"].toBool());
    }

    void theWholeSceneNeedsATick() {
        QVERIFY(workspace_->edit("Add", [](Draft& draft) { draft.add(Script{.source = "answer = 42"}); }));
        workspace_->settle();
        click("start");
        for (const bool isTicked : {false, true, false}) {
            if (control<QCheckBox>("allowCopies").isChecked() != isTicked)
                click("allowCopies");
            RawClient client(panel_->link(), "GET /scene.json HTTP/1.1\r\nHost: localhost\r\n\r\n");
            QVERIFY(client.waitUntilClosed());
            QCOMPARE(client.socket.readAll().contains("answer = 42"), isTicked);
        }
    }

    void viewersMovesEndWithTheSharing() {
        QVERIFY(workspace_->edit("Add",
                                 [](Draft& draft) { draft.add(Control{.property = "gravity.x", .audience = true}); }));
        workspace_->settle();
        click("start");
        StreamClient viewer(panel_->link());
        QTRY_COMPARE(viewer.lastStep(), 0);
        viewer.socket.sendTextMessage(R"({"type":"control","control":1,"value":1})");
        QTRY_COMPARE(workspace_->frame()->world->scene.world.gravity.x, 1.0F);
        click("start");
        QTRY_COMPARE(workspace_->frame()->world->scene.world.gravity.x, 0.0F);
    }
};

TOPPLE_TEST(SharePanelTest)
#include "share_panel_test.moc"
