#pragma once

#include "model/workspace/workspace.h"

namespace topple {

/// The words in which the inspector introduces the selection.
struct SelectionText {
    QString title;   ///< A name, such as "Spring 2", or else a count.
    QString summary; ///< What the selection is, in the terms of files.
    QString prefab;  ///< What the selection is a copy of, and what an edit will change. It is empty for an original.
    bool hasOtherCopies = false; ///< Of that prefab.
};

SelectionText textOfSelection(const Workspace& workspace);

} // namespace topple
