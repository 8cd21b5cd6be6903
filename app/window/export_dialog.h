#pragma once

#include "io/formats/base/format.h"

class QWidget;

namespace topple {

/// An export, in full, so that it can be repeated.
struct ExportJob {
    QString path;
    const Format* format = nullptr;
    ItemRefs items; ///< Empty for the whole scene.
    bool fromStart = false;
    FormatOptions options;
};

/// Lets the user change those of the job's choices that make a difference, if any do. False if that is cancelled.
bool askHowToExport(QWidget* parent, ExportJob& job, const Scene& scene, bool isPastStart);

} // namespace topple
