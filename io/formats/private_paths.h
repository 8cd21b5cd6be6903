#pragma once

#include "model/scene/scene.h"

#include <QString>

namespace topple {

// The paths of pictures and slides, between the disk and a scene that others may get. Only this module decides which
// folders such a scene may tell of.

/// Returns the image's file name with forward slashes. R.U.B.E. on Windows writes backslashes.
QString portablePathOf(const Image& image);
QString baseNameOf(const Image& image);

/// Returns the file that an image names, counting from the scene's folder. The path is empty if it names none.
QString pathNamedBy(const Image& image, const QString& folder);
/// Returns the absolute path of a slide's file, as a scene holds it in memory.
QString slidePathFrom(const QString& folder, const QString& name);

/// Returns the image's file name, without its folders if they tell where its author keeps things. A missing picture
/// keeps its folders, as nothing else can find it again, with "~/" in place of a home folder.
QString shareableNameOf(const Image& image, const QString& folder = {});

/// Makes every path count from the folder that the scene is saved in, without naming the user. An export also drops the
/// local folders of missing pictures, as it can be made again from the scene.
void hidePathsForSaving(Scene& scene, const QString& folder, bool isExport);
/// Cuts every path that may lead out of the scene's folder down to its file's name.
void hidePathsForViewers(Scene& scene);

} // namespace topple
