#pragma once

#include "model/fields/statistics.h"
#include "model/scene/trials.h"

#include <QWidget>

namespace topple {

/// Draws one column of a table of trials against another, with the fitted curve.
class TrialChart : public QWidget {
public:
    /// Returns the fit in words, or why there is none.
    QString showTrials(const Trials& trials);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Sample> samples_;
    std::optional<Fit> fit_;
};

} // namespace topple
