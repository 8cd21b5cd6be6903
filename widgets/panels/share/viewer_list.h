#pragma once

#include "io/stream/stream_status.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace topple {

/// Shows who is watching and how well they keep up, and can drop a viewer.
class ViewerList : public QWidget {
    Q_OBJECT

public:
    explicit ViewerList(QWidget* parent = nullptr);

    void setStatus(const StreamStatus& status);

Q_SIGNALS:
    void dropRequested(std::uint32_t id);

private:
    QLabel* heading_;
    QPushButton* drop_;
    QTreeWidget* list_;
};

} // namespace topple
