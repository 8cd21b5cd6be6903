#include "widgets/panels/share/share_panel.h"

#include "io/stream/addresses.h"
#include "io/stream/server/access.h"
#include "io/stream/server/stream_server.h"
#include "model/workspace/workspace.h"
#include "widgets/common/layouts.h"
#include "widgets/common/panel_parts.h"
#include "widgets/panels/share/link_view.h"
#include "widgets/panels/share/viewer_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QUrlQuery>

namespace topple {

namespace {

constexpr int kFirewallHintDelay = 20'000;
/// This role marks the proxy's entry in the list of audiences.
constexpr int kProxyRole = Qt::UserRole + 1;

} // namespace

SharePanel::SharePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), token_(randomToken()), relayToken_(randomToken()),
      audience_(named("share.audience", new QComboBox)), port_(named("share.port", new QSpinBox)),
      relay_(named("share.relay", new QLineEdit)), publicAddress_(named("share.publicAddress", new QLineEdit)),
      form_(new QFormLayout), settings_(buildSettings()), start_(named("share.start", new QPushButton)),
      allowGrabs_(named("share.allowGrabs", new QCheckBox(tr("Viewers may grab bodies")))),
      allowPlay_(named("share.allowPlay", new QCheckBox(tr("Viewers may play and use keys")))),
      allowCopies_(named("share.allowCopies", new QCheckBox(tr("Viewers may copy and try the scene")))),
      newLink_(named("share.newLink", new QPushButton(tr("Make a New Link")))),
      message_(new NoteLabel("share.message", true)), link_(new LinkView), viewers_(new ViewerList) {
    allowCopies_->setToolTip(
        tr("They can then run it on their own devices. They get its hidden items, scripts and custom properties too"));
    newLink_->setToolTip(tr("The old link stops working, and all who came by it are disconnected"));

    auto* contents = new QWidget;
    auto* column = new QVBoxLayout(contents);
    column->setContentsMargins(8, 12, 8, 12);
    column->setSpacing(10);
    addWidgets(column, {settings_, start_, link_, newLink_, message_, allowGrabs_, allowPlay_, allowCopies_, viewers_},
               viewers_);
    column->addStretch();
    layOutScrolling(this, contents);

    connect(start_, &QPushButton::clicked, this, [this] { server_ ? stop() : start(); });
    for (const QLineEdit* address : {relay_, publicAddress_})
        connect(address, &QLineEdit::returnPressed, start_, &QPushButton::click);
    connect(audience_, &QComboBox::currentIndexChanged, this, [this] {
        startProblem_.clear();
        refresh();
    });
    connect(allowGrabs_, &QCheckBox::toggled, this, [this](bool allowed) {
        if (server_)
            server_->setGrabsAllowed(allowed);
    });
    connect(newLink_, &QPushButton::clicked, this, &SharePanel::renewLink);
    connect(allowPlay_, &QCheckBox::toggled, this, [this](bool allowed) {
        if (server_)
            server_->setPlayAllowed(allowed);
    });
    connect(allowCopies_, &QCheckBox::toggled, this, [this](bool allowed) {
        if (server_)
            server_->setCopiesAllowed(allowed);
    });
    connect(viewers_, &ViewerList::dropRequested, this, [this](std::uint32_t id) {
        if (server_)
            server_->dropViewer(id);
    });
    // The server must not outlive the simulation, even if this panel does.
    connect(&workspace.simulation(), &Simulation::aboutToEnd, this, [this] { server_.reset(); });
    listAudiences();
}

SharePanel::~SharePanel() = default;

QWidget* SharePanel::buildSettings() {
    audience_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    port_->setRange(0, 65535);
    port_->setValue(StreamOptions().port);
    port_->setSpecialValueText(tr("Any free port"));
    relay_->setPlaceholderText("wss://host/publish?secret=…");
    // The screen may be on a projector.
    relay_->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    publicAddress_->setPlaceholderText("https://demo.example.org/");

    auto* settings = new QWidget;
    settings->setLayout(form_);
    form_->setContentsMargins({});
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->addRow(tr("With"), audience_);
    form_->addRow(tr("Port"), port_);
    form_->addRow(tr("Relay"), relay_);
    form_->addRow(tr("Public address"), publicAddress_);
    return settings;
}

void SharePanel::listAudiences() {
    const QString chosen = audience_->currentText();
    {
        const QSignalBlocker blocker(audience_);
        audience_->clear();
        audience_->addItem(tr("This computer only"), StreamOptions().address.toString());
        for (const auto& [name, address] : networkAddresses())
            audience_->addItem(tr("Network %1 (%2)").arg(address.toString(), name), address.toString());
        audience_->addItem(tr("Anyone, via a proxy"), StreamOptions().address.toString());
        audience_->setItemData(audience_->count() - 1, true, kProxyRole);
        audience_->addItem(tr("A crowd, through a relay"));
        audience_->setCurrentText(chosen);
    }
    refresh();
}

bool SharePanel::usesRelay() const {
    return !audience_->currentData().isValid();
}

bool SharePanel::usesProxy() const {
    return audience_->currentData(kProxyRole).toBool();
}

void SharePanel::setPresenterView(const Bounds& view) {
    if (std::exchange(presenterView_, view) != view && server_)
        server_->setPresenterView(view);
}

void SharePanel::setScribbles(const std::vector<Trail>& scribbles) {
    if (server_)
        server_->setScribbles(scribbles);
}

QString SharePanel::startSharing() {
    if (!server_)
        start();
    return server_ ? QString() : startProblem_;
}

QString SharePanel::shareOnNetwork() {
    if (server_)
        stop();
    listAudiences();
    audience_->setCurrentIndex(std::max(0, audience_->findData(networkOnOffer())));
    return startSharing();
}

bool SharePanel::isForThisComputerOnly() const {
    return audience_->currentIndex() == 0;
}

QString SharePanel::networkOnOffer() {
    const auto networks = networkAddresses();
    if (networks.empty())
        return {};
    const auto& [name, address] = networks.front();
    return address.toString();
}

QUrl SharePanel::link() const {
    return link_->link();
}

void SharePanel::showEvent(QShowEvent* event) {
    // The list is renewed, because networks come and go.
    if (!server_)
        listAudiences();
    QWidget::showEvent(event);
}

void SharePanel::start() {
    const QUrl relay(usesRelay() ? relay_->text().trimmed() : QString());
    StreamOptions options{.port = 0};
    if (!usesRelay())
        options = {.address = QHostAddress(audience_->currentData().toString()), .port = quint16(port_->value())};
    options.playAllowed = allowPlay_->isChecked() && !usesRelay();
    if (usesProxy())
        options.publicAddress = publicAddress_->text().trimmed();
    if (usesProxy() || !options.address.isLoopback())
        options.token = token_;

    startProblem_ = usesRelay() ? problemOfRelayAddress(relay).value_or(QString()) : QString();
    if (usesProxy() && options.publicAddress.isEmpty())
        startProblem_ = tr("Type the address at which the proxy or tunnel can be reached.");
    if (!startProblem_.isEmpty())
        return refresh();
    try {
        server_ = std::make_unique<StreamServer>(workspace_.simulation(), options);
    } catch (const StreamError& error) {
        startProblem_ = error.message;
        return refresh();
    }
    server_->setGrabsAllowed(allowGrabs_->isChecked() && !usesRelay());
    server_->setCopiesAllowed(allowCopies_->isChecked());
    server_->passControlsTo(workspace_);
    server_->setPresenterView(presenterView_);
    connect(server_.get(), &StreamServer::statusChanged, this, &SharePanel::refresh);
    link_->setLink(usesRelay()   ? server_->publishTo(relay, relayToken_)
                   : usesProxy() ? server_->publicLink()
                                 : server_->link());
    sinceStart_.start();
    anyoneArrived_ = false;
    refresh();
}

void SharePanel::stop() {
    server_.reset();
    // The viewers' last moves may still be queued, and come first.
    QMetaObject::invokeMethod(
        &workspace_, [&workspace = workspace_] { workspace.restoreControls(); }, Qt::QueuedConnection);
    link_->setLink({});
    refresh();
}

void SharePanel::renewLink() {
    stop();
    token_ = randomToken();
    relayToken_ = randomToken();
    start();
}

void SharePanel::refresh() {
    const bool sharing = server_ != nullptr;
    const StreamStatus status = sharing ? server_->status() : StreamStatus();
    anyoneArrived_ = anyoneArrived_ || status.viewerCount() > 0;
    start_->setText(sharing ? tr("Stop Sharing") : tr("Start Sharing"));
    settings_->setVisible(!sharing);
    form_->setRowVisible(port_, !usesRelay());
    form_->setRowVisible(relay_, usesRelay());
    form_->setRowVisible(publicAddress_, usesProxy());
    allowGrabs_->setVisible(!usesRelay());
    allowPlay_->setVisible(!usesRelay());
    // A link for this computer has no token, and one in a relay's address is the user's own.
    const bool hasOwnToken =
        usesRelay() && !QUrlQuery(QUrl(relay_->text().trimmed())).queryItemValue("token").isEmpty();
    newLink_->setVisible(sharing && !isForThisComputerOnly() && !hasOwnToken);
    link_->setVisible(sharing);
    viewers_->setVisible(sharing);
    viewers_->setStatus(status);

    const QString problem =
        status.relay.problem.isEmpty() ? startProblem_ : tr("%1. Trying again…").arg(status.relay.problem);
    problem.isEmpty() ? message_->setNote(advice()) : message_->setNote(problem, NoteLabel::Tone::Error);

    if (const int count = sharing ? status.viewerCount() : -1; std::exchange(viewerCount_, count) != count)
        Q_EMIT viewerCountChanged(count);
}

QString SharePanel::advice() const {
    if (usesProxy()) {
        return server_
                   ? tr("The proxy or tunnel must lead to 127.0.0.1:%1, and pass WebSockets on.")
                         .arg(server_->link().port())
                   : tr("A proxy or tunnel on this computer gives the link an https address that works from anywhere.");
    }
    if (!server_) {
        return usesRelay() ? tr("The stream goes once to a relay server, which passes it on to thousands.")
                           : tr("Anyone with the link can watch live in a browser, with nothing to install.");
    }
    if (usesRelay()) {
        return server_->status().relay.state == RelayStatus::State::Publishing ? tr("Publishing to the relay.")
                                                                               : tr("Connecting to the relay…");
    }
    if (!reachesOthers(link()))
        return tr("This link works only on this computer. For phones, stop and choose a network.");
    if (!anyoneArrived_ && sinceStart_.hasExpired(kFirewallHintDelay)) {
        return tr("Nobody arriving? Let port %1 through this computer's firewall. Guest Wi-Fi often keeps devices "
                  "apart: use a hotspot or a relay.")
            .arg(link().port());
    }
    return tr("Scan with a phone on the same network.");
}

} // namespace topple
