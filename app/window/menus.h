#pragma once

class QAction;
class QMenu;
class QWidget;

namespace topple {

class CanvasActions;
class Document;
class MainWindow;
class Panels;
class Simulation;
class SnapshotsPanel;
class TransportBar;
class Workspace;

// These menus mostly gather actions that the canvas and the panels own.

void fillEditMenu(QMenu& menu, Document& document, const CanvasActions& actions);
void fillArrangeMenu(QMenu& menu, const CanvasActions& actions, const Panels& panels);
void fillSimulationMenu(QMenu& menu, Simulation& simulation, const TransportBar& transport,
                        const SnapshotsPanel& snapshots);
void fillViewMenu(QMenu& menu, const CanvasActions& actions, Panels& panels, QWidget& canvas);
/// Offers at most ten entries that fit the selection.
void fillContextMenu(QMenu& menu, const Workspace& workspace, const CanvasActions& actions, const Panels& panels);

void fillFileMenu(QMenu& menu, MainWindow& window);

} // namespace topple
