#pragma once

#include "model/scene/vec2.h"

#include <QDialog>

class QDoubleSpinBox;
class QSpinBox;

namespace topple {

/// Asks for the size and spacing of a grid of copies.
class ArrayDialog : public QDialog {
    Q_OBJECT

public:
    ArrayDialog(Vec2 suggestedSpacing, QWidget* parent);

    int columns() const;
    int rows() const;
    Vec2 spacing() const;

private:
    QSpinBox* columns_;
    QSpinBox* rows_;
    QDoubleSpinBox* across_;
    QDoubleSpinBox* up_;
};

} // namespace topple
