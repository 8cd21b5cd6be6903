#pragma once

#include "model/scene/state/moment.h"

#include <QDialog>

namespace topple {

/// Compares two moments of one design. It shows the second over the first, and lists the bodies that differ, the
/// farthest first.
class ComparisonDialog : public QDialog {
    Q_OBJECT

public:
    ComparisonDialog(const Scene& design, const Snapshot& first, const Snapshot& second, QWidget* parent);

Q_SIGNALS:
    void chosen(topple::BodyId body);
};

} // namespace topple
