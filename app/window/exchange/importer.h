#pragma once

#include "io/tr.h"
#include "model/scene/scene.h"

class QImage;

namespace topple {

class Canvas;
class NoticeBar;
class PictureOffers;
class SceneExporter;
class TablePanel;
class TaskRunner;
class Workspace;

/// Brings scenes, pictures and states from other files into the open scene.
class Importer {
public:
    Importer(Workspace& workspace, Canvas& canvas, TaskRunner& tasks, NoticeBar& notice, PictureOffers& pictures,
             const SceneExporter& exporter)
        : workspace_(workspace), canvas_(canvas), tasks_(tasks), notice_(notice), pictures_(pictures),
          exporter_(exporter) {}

    /// Adds a scene of any format, or a picture, at the point. Without a point it goes somewhere in view.
    bool insert(const QString& path, std::optional<Vec2> at = {});
    void insert(const QImage& pixels, std::optional<Vec2> at);
    /// Gives a CSV file to the first table that it fits, trying visible tables first. Any other file is applied as a
    /// state.
    void applyFile(const QString& path, QList<TablePanel*> tables);
    bool applyStateFrom(const QString& path);

private:
    Workspace& workspace_;
    Canvas& canvas_;
    TaskRunner& tasks_;
    NoticeBar& notice_;
    PictureOffers& pictures_;
    const SceneExporter& exporter_;
};

} // namespace topple
