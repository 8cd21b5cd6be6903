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

private:
    /// Offers a quantity, of one item or of several, in a menu.
    using Offer = std::function<void(QMenu*, const QString& text, const std::vector<Probe>&)>;

    void fillAddMenu(QMenu* menu);
    void fillAgainstMenu(QMenu* menu);
    void offerAll(QMenu* menu, const Offer& offer, const Selected& selected);
    void offerQuantities(QMenu* menu, const Offer& offer, ItemKind kind, const ItemRefs& items);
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
