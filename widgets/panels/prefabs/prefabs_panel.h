#pragma once

#include "model/workspace/workspace.h"
#include "widgets/common/panel_parts.h"
#include "widgets/panels/prefabs/prefab_library.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace topple {

class Canvas;

/// Lists the scene's prefabs and the library's. A click on one starts placing it.
class PrefabsPanel : public QWidget {
    Q_OBJECT

public:
    PrefabsPanel(Workspace& workspace, Canvas& canvas, QWidget* parent = nullptr);

    QList<QAction*> menuActions() const { return {make_, unlink_}; }
    QAction* projectAction() const { return toProject_; }

    /// The folder is empty for a scene that has no file.
    void setSceneFolder(const QString& folder);
    QSize sizeHint() const override { return {220, 400}; }

Q_SIGNALS:
    void made();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QString currentName() const;
    /// Returns the project's library if there is one, and else the user's. New prefabs are kept there.
    PrefabLibrary library() const;
    PrefabLibrary libraryWith(const QString& name) const;
    /// Returns the scene's prefab of that name, or else the library's. Throws FileError.
    Scene prefabNamed(const QString& name) const;
    /// Runs the work, and shows a FileError as a refusal.
    void attempt(const std::function<void()>& work);
    void make();
    /// Writes the scene's prefab to the library, asking first if that would replace one.
    void keep(const QString& name);
    void startPlacing();
    void refresh();
    void updateActions();

    Workspace& workspace_;
    Canvas& canvas_;
    QListWidget* list_;
    QLabel* hint_;
    QAction* make_;
    QAction* unlink_;
    QAction* keep_;
    QAction* discard_;
    QAction* toProject_;
    QString sceneFolder_;
    Delay stale_{200, [this] { refresh(); }};
};

} // namespace topple
