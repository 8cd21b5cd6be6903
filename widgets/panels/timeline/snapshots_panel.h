#pragma once

#include "model/workspace/workspace.h"

#include <QCache>
#include <QIcon>
#include <QWidget>

class QLabel;
class QListWidget;

namespace topple {

/// Lists named moments with thumbnails. Loading one keeps the present design.
class SnapshotsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SnapshotsPanel(Workspace& workspace, QWidget* parent = nullptr);

    QList<QAction*> menuActions() const { return {take_, quickSave_, quickLoad_}; }

Q_SIGNALS:
    void taken(const QString& name);

protected:
    void changeEvent(QEvent* event) override;

private:
    /// Replaces a snapshot of that name.
    void take(const QString& name);
    void load(const Snapshot& snapshot);
    void compare();
    QString unusedName() const;
    QIcon thumbnailAt(int row);
    void showSnapshots();
    void updateActions();

    Workspace& workspace_;
    QListWidget* list_;
    QLabel* emptyHint_;
    QAction* take_;
    QAction* quickSave_;
    QAction* quickLoad_;
    QAction* load_;
    QAction* compare_;
    QAction* delete_;
    std::vector<Snapshot> shown_;
    /// The key is the row. Thumbnails are drawn as they come into view, and only the latest are kept.
    QCache<int, QIcon> thumbnails_{64};
};

} // namespace topple
