#pragma once

#include "model/scene/state/trail.h"

#include <QElapsedTimer>
#include <QUrl>
#include <QWidget>

#include <memory>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace topple {

class LinkView;
class NoteLabel;
class StreamServer;
class ViewerList;
class Workspace;

/// Starts and stops sharing the workspace's simulation, and shows the link and the viewers.
class SharePanel : public QWidget {
    Q_OBJECT

public:
    explicit SharePanel(Workspace& workspace, QWidget* parent = nullptr);
    ~SharePanel() override;

    /// Sets the area that the presenter sees, for viewers that follow it.
    void setPresenterView(const Bounds& view);
    void setScribbles(const std::vector<Trail>& scribbles);
    /// Starts sharing with the settings that the panel shows. Returns why that failed, or an empty string.
    QString startSharing();
    /// Starts anew on the first network, and returns why that failed. There must be one: see networkOnOffer().
    QString shareOnNetwork();
    /// Whether the settings that the panel shows make a link that works on this computer alone.
    bool isForThisComputerOnly() const;
    /// Returns the address of the network that shareOnNetwork() would use, which is empty if there is none.
    static QString networkOnOffer();
    /// Returns the link for viewers, which is the relay's page if there is a relay. It is empty when not sharing.
    QUrl link() const;

Q_SIGNALS:
    /// The count is -1 when not sharing.
    void viewerCountChanged(int count);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildSettings();
    void listAudiences();
    bool usesRelay() const;
    bool usesProxy() const;
    void start();
    void stop();
    /// Ends the old link, and with it the viewers who came by it.
    void renewLink();
    void refresh();
    QString advice() const;

    Workspace& workspace_;
    std::unique_ptr<StreamServer> server_;
    /// These two members are kept until a new link is asked for, so that viewers can reconnect after sharing is
    /// restarted.
    QByteArray token_;
    QByteArray relayToken_;
    Bounds presenterView_;
    QString startProblem_;
    QElapsedTimer sinceStart_;
    bool anyoneArrived_ = false;
    int viewerCount_ = -1;

    QComboBox* audience_;
    QSpinBox* port_;
    QLineEdit* relay_;
    QLineEdit* publicAddress_;
    QFormLayout* form_;
    QWidget* settings_;
    QPushButton* start_;
    QCheckBox* allowGrabs_;
    QCheckBox* allowPlay_;
    QCheckBox* allowCopies_;
    QPushButton* newLink_;
    NoteLabel* message_;
    LinkView* link_;
    ViewerList* viewers_;
};

} // namespace topple
