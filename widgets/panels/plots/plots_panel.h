#pragma once

#include "widgets/panels/values/panel_parts.h"

class QMenu;

namespace topple {

class PlotView;

/// Live plots of the scene's probes. Adding or removing one is an edit, and is saved with the scene.
class PlotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlotsPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// All that was recorded, whatever part of it is in view.
    QByteArray csv() const;
    QByteArray png() const;

private:
    void fillAddMenu(QMenu* menu);
    void addChoice(QMenu* menu, const QString& text, const std::vector<Probe>& probes);
    void addQuantities(QMenu* menu, ItemKind kind, const ItemRefs& items);
    void fillRemoveMenu(QMenu* menu);
    void setPlotted(const std::vector<Probe>& probes, bool plotted);
    bool arePlotted(const std::vector<Probe>& probes) const;
    void showPlots();
    void followFrame();

    Workspace& workspace_;
    PlotView* view_;
    QToolButton* energy_;
    std::vector<QWidget*> needPlots_;
    NoteLabel* note_ = new NoteLabel;
    std::weak_ptr<const WorldState> shownWorld_;
    std::int64_t shownStep_ = 0;
    RefreshThrottle frames_{33, [this] { followFrame(); }};
};

} // namespace topple
