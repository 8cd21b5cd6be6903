#pragma once

#include "model/workspace/workspace.h"

#include <QWidget>

namespace topple {

/// Shows the run from its first step to its last, with its edits and inputs marked. Dragging seeks, and Escape cancels.
class Scrubber : public QWidget {
    Q_OBJECT

public:
    explicit Scrubber(Workspace& workspace, QWidget* parent = nullptr);

    double xOf(std::int64_t step) const;
    QSize sizeHint() const override { return {300, 30}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Returns the number of steps that the bar stands for. A short run does not fill the bar.
    std::int64_t span() const;

    Workspace& workspace_;
    std::optional<std::int64_t> stepBeforeDrag_;
};

} // namespace topple
