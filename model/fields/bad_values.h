#pragma once

#include "model/fields/field.h"

namespace topple {

// Damaged files and recorded frames may have NaN where a number belongs. A scene holds a stand-in there.

/// Whether the recorded frame on screen has a stand-in for this part of the body's motion.
bool isBadInFrame(const FieldSource& source, BodyId body, MotionPart part);

/// What stood in the field's place, such as "NaN" or "null". The text is empty for a sound value.
std::string badSpellingOf(const Field& field, const FieldSource& source, ItemRef item);

/// Takes the mark off a value that has been typed anew.
void forgetBadValue(Draft& draft, const Field& field, ItemRef item);

} // namespace topple
