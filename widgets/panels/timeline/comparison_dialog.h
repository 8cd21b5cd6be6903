#pragma once

#include "model/scene/moment.h"

#include <QDialog>

namespace topple {

/// Two moments of one design: a picture of the second over the first, and the bodies that differ, the farthest first.
class ComparisonDialog : public QDialog {
    Q_OBJECT

public:
    ComparisonDialog(const Scene& design, const Snapshot& first, const Snapshot& second, QWidget* parent);

Q_SIGNALS:
    void chosen(topple::BodyId body);
};

} // namespace topple
