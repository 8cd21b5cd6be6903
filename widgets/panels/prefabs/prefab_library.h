#pragma once

#include "model/scene/scene.h"

#include <optional>

#include <QStringList>

namespace topple {

/// A folder of scene files, each a prefab with its pivot at the origin.
class PrefabLibrary {
public:
    /// The user's own, which every scene can use.
    static PrefabLibrary personal();
    /// The folder "prefabs" in the scene's folder, or in one above it within the same git repository.
    static std::optional<PrefabLibrary> ofProject(const QString& sceneFolder);
    /// Makes that folder beside the scene. Throws FileError.
    static void createForProject(const QString& sceneFolder);

    const QString& folder() const { return folder_; }
    QStringList names() const;
    /// Returns the name of the prefab that keep() would replace, if there is one. It may differ from the given one in
    /// case, as some file systems do not tell such names apart.
    std::optional<QString> namesakeOf(const QString& name) const;
    /// Reads a prefab. Any scene file in the folder is linked as a prefab of its name. Throws FileError, as does
    /// keep().
    Scene read(const QString& name) const;
    void keep(const QString& name, const Scene& prefab) const;
    /// Moves the prefab's file to the system's trash.
    bool discard(const QString& name) const;

private:
    explicit PrefabLibrary(QString folder) : folder_(std::move(folder)) {}

    QString folder_;
};

} // namespace topple
