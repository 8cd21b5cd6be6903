#pragma once

class QToolBar;

namespace topple {

class CanvasActions;

/// Makes a bar with one button for each family of tools. A button shows the tool of its family that was chosen last.
QToolBar* newToolStrip(const CanvasActions& actions);

} // namespace topple
