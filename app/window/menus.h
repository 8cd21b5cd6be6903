#pragma once

class QMenu;
class QWidget;

namespace topple {

class CanvasActions;
class Document;
class Panels;
class Simulation;
class SnapshotsPanel;
class TransportBar;

// These menus mostly gather actions that the canvas and the panels own.

void fillEditMenu(QMenu& menu, Document& document, const CanvasActions& actions);
void fillArrangeMenu(QMenu& menu, const CanvasActions& actions, const Panels& panels);
void fillSimulationMenu(QMenu& menu, Simulation& simulation, const TransportBar& transport,
                        const SnapshotsPanel& snapshots);
void fillViewMenu(QMenu& menu, const CanvasActions& actions, Panels& panels, QWidget& canvas);
void fillContextMenu(QMenu& menu, bool hasSelection, const CanvasActions& actions, const Panels& panels);

} // namespace topple
