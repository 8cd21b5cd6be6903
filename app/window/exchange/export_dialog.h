#pragma once

#include "io/formats/base/format.h"

class QWidget;

namespace topple {

/// Describes an export fully, so that it can be repeated.
struct ExportJob {
    QString path;
    const Format* format = nullptr;
    ItemRefs items; ///< The list is empty for the whole scene.
    bool fromStart = false;
    FormatOptions options;
};

/// Lets the user change the job's options that matter for this scene, if any do. Returns false if the user cancels.
bool askHowToExport(QWidget* parent, ExportJob& job, const Scene& scene, bool isPastStart);

} // namespace topple
