#pragma once

#include "widgets/common/panel_parts.h"

class QMenu;

namespace topple {

class PlotView;

/// Live plots of the scene's probes. Adding or removing one is an edit, and is saved with the scene.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Returns all that was recorded, whichever part of it is in view.
    QByteArray csv() const;
    QByteArray png() const;
    /// Offers the quantities of the selection and of the world.
    void fillAddMenu(QMenu* menu);

Q_SIGNALS:
    void plotAdded();
    void trialsWanted();

private:
    void fillAgainstMenu(QMenu* menu);
    void fillRemoveMenu(QMenu* menu);
    void setPlotted(const std::vector<Probe>& probes, bool plotted);
    bool arePlotted(const std::vector<Probe>& probes) const;
    void showPlots();

    Workspace& workspace_;
    PlotView* view_;
    QToolButton* energy_;
    std::vector<QWidget*> needPlots_;
    NoteLabel* note_ = new NoteLabel("plotNote", true);
};

} // namespace topple
