#pragma once

#include "widgets/common/panel_parts.h"
#include "widgets/panels/plots/plot_data.h"

#include <QWidget>

namespace topple {

/// Shows the design's plots. The pointer reads values off them, and a double click takes the playhead there. A drag
/// measures a stretch, the wheel zooms, and the other buttons pan.
class PlotView : public QWidget {
    Q_OBJECT

public:
    explicit PlotView(Workspace& workspace, QWidget* parent = nullptr);

    /// Sets how much time is shown, where 0 means all of it.
    void setSeconds(int seconds);
    /// Leaves out the plots that an audience does not see.
    void showToAudience() { forAudience_ = true; }
    PlotData data() const;
    void askForAxes();
    /// Returns what is shown, at a size that suits a report.
    QImage picture() const;

Q_SIGNALS:
    void zoomed();
    /// The text is empty when no stretch is marked any more.
    void measured(const QString& text);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void followFrame();
    void showSteps(double first, double last);
    void pan(QPointF from, QPointF to);
    void setStretch(std::optional<StepSpan> stretch);

    Workspace& workspace_;
    bool forAudience_ = false;
    int seconds_ = 10;
    std::optional<StepSpan> steps_; ///< The steps that were zoomed to.
    std::map<std::string, AxisRange> ranges_;
    std::optional<StepSpan> stretch_;
    std::optional<std::int64_t> pressedStep_;
    std::optional<QPointF> pointer_;
    std::weak_ptr<const WorldState> shownWorld_;
    std::tuple<std::int64_t, std::uint64_t, bool> shown_;
    RefreshThrottle frames_{33, [this] { followFrame(); }};
};

} // namespace topple
