#pragma once

#include "model/fields/field.h"

namespace topple {

/// Whether a control can set that field of the item.
bool isBindable(const Field& field, const Scene& scene, ItemRef item);
/// Null for a control without a property, and for one whose subject has no such number or flag.
const Field* fieldOf(const Control& control, const Scene& scene);
/// Why the control sets nothing though it names a property, or an empty string.
std::string whyUnbound(const Control& control, const Scene& scene);
Unit unitOf(const Control& control, const Scene& scene);
/// The same control, setting nothing.
Control unbound(Control control);

/// Whether the control sets the place or the velocity that a moving body starts with, which shows only in a new run.
bool setsStart(const Control& control, const Scene& scene);
/// Whether the control sets the mass, the size or the material of bodies, which an experiment is set up with.
bool setsSetUp(const Control& control);

/// Whether the control is a button, and the amount is the one that lets it go.
bool letsGoOfButton(const Control& control, float amount);

/// The control's value, in the units that people see. Empty if whyUnbound() has a reason.
std::optional<float> valueOf(const Control& control, const WorldState& state);
/// Moves the control to the nearest value that it takes. A control of a body's motion sets the body's start.
void moveControl(Draft& draft, ControlId id, float wanted);

/// A slider or a switch for the field, with a range that suits its present value.
Control controlFor(const Field& field, ItemRef item, const FieldSource& source);

} // namespace topple
