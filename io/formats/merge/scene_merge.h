#pragma once

#include "model/core/text.h"

#include <QByteArray>

namespace topple {

struct MergeResult {
    /// With conflicts it has git's markers around them, and keeping all of either side gives a valid scene.
    QByteArray text;
    Strings conflicts; ///< Each names an item and a property.
    Strings notes;     ///< What was done that the authors should know of, such as new ids.
};

/// Merges two versions of a Topple file that come from a common one, by item and property. No picture is decoded and
/// no other file is read. Throws FileError, whose file name is "base", "ours" or "theirs".
MergeResult mergeScenes(const QByteArray& base, const QByteArray& ours, const QByteArray& theirs);

} // namespace topple
