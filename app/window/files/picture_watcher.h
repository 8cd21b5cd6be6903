#pragma once

#include "app/window/files/file_stamp.h"
#include "model/workspace/workspace.h"

#include <QTimer>

namespace topple {

/// Reads a picture again when its file changes, as an edit that can be undone.
class PictureWatcher : public QObject {
    Q_OBJECT

public:
    PictureWatcher(Workspace& workspace, QObject* parent);

private:
    void follow();
    void look();
    void reload(const QString& source);

    Workspace& workspace_;
    struct Watch {
        FileStamp read;
        /// The stamp at the last poll. A file that is still being written is not read until it stops changing.
        FileStamp seen;
    };
    std::map<QString, Watch> watches_;
    QTimer timer_;
};

} // namespace topple
