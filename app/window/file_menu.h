#pragma once

#include "widgets/common/actions.h"

namespace topple {

class DocumentFile;
class Importer;
class PictureOffers;
class SceneExporter;
class ViewExporter;
class Workspace;

/// The File menu.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(QWidget& window, Workspace& workspace, DocumentFile& file, Importer& importer, PictureOffers& pictures,
             SceneExporter& scenes, ViewExporter& views);

Q_SIGNALS:
    void exampleChosen(const QString& path);

private:
    QAction* add(const ActionSpec& spec, const std::function<void()>& handler);
    void addOpenAndSave(DocumentFile& file);
    void addImports(Importer& importer, PictureOffers& pictures);
    void addExports(SceneExporter& scenes, ViewExporter& views);

    QWidget& window_;
    Workspace& workspace_;
};

} // namespace topple
