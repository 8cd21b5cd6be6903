#pragma once

#include "widgets/present/present_view.h"

class QLabel;
class QPushButton;
class QToolBar;

namespace topple {

class PlotView;
class QrCodeView;
class SharePanel;

/// The audience's window, with the title, the scene and its controls, the plots and a slim transport bar. Viewers of
/// the shared scene see its view, pen and pointer too.
class PresentWindow : public QWidget {
    Q_OBJECT

public:
    PresentWindow(Workspace& workspace, SharePanel& share, const Bounds& area, QWidget* parent);

    PresentView& view() { return *view_; }
    void showOn(QScreen* screen);
    /// The index counts from 0. With no slides, the slide controls are hidden.
    void setSlide(int index, int count);

Q_SIGNALS:
    void slideWanted(int by);
    void closed();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void createActions();
    void createInvitation();
    void showInvitation(bool shown);
    void showScene();
    void showFrame();

    Workspace& workspace_;
    SharePanel& share_;
    PresentView* view_;
    QLabel* title_;
    QLabel* description_;
    PlotView* plots_;
    QToolBar* bar_;
    QLabel* clock_;
    QLabel* slide_;
    QAction* play_ = nullptr;
    QList<QAction*> slideActions_;
    QWidget* invitation_ = nullptr;
    QrCodeView* code_ = nullptr;
    QLabel* link_ = nullptr;
    QLabel* advice_ = nullptr;
    QPushButton* startSharing_ = nullptr;
    QPushButton* shareOnNetwork_ = nullptr;
    std::optional<bool> showsRunning_;
};

} // namespace topple
