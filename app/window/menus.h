#pragma once

#include <QList>

class QAction;
class QMenu;
class QToolBar;
class QWidget;

namespace topple {

class CanvasActions;
class Document;
class MainWindow;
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

void fillFileMenu(QMenu& menu, MainWindow& window);
/// Makes a bar with the tools' actions as buttons in two columns. A separator among the actions begins a new group.
QToolBar* newToolStrip(const QList<QAction*>& tools);

} // namespace topple
