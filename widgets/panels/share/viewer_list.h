#pragma once

#include "io/stream/stream_status.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace topple {

/// Who is watching, how well they keep up, and a way to drop one.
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
