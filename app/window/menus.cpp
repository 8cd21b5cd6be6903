#include "app/window/menus.h"

#include "app/window/panels.h"
#include "model/history/player.h"
#include "widgets/actions/canvas_actions.h"
#include "widgets/common/actions.h"
#include "widgets/panels/layers/layers_panel.h"
#include "widgets/panels/prefabs/prefabs_panel.h"
#include "widgets/panels/timeline/snapshots_panel.h"
#include "widgets/panels/timeline/transport_bar.h"

#include <QInputDialog>
#include <QSettings>

namespace topple {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr int kSmallestTimelineMemory = 16;

int timelineMemorySetting() {
    return std::max(kSmallestTimelineMemory,
                    QSettings().value("timelineMemory", int(kDefaultMemoryCap / kMebibyte)).toInt());
}

} // namespace

void fillEditMenu(QMenu& menu, Document& document, const CanvasActions& actions) {
    QAction* undo =
        addTo(menu, {"edit.undo", "", tr("Takes back the last edit, without moving time"), "", QKeySequence::Undo},
              [&document] { document.undo(); });
    QAction* redo = addTo(menu, {"edit.redo", "", tr("Makes the edit again")}, [&document] { document.redo(); });
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto showHistory = [&document, undo, redo] {
        undo->setText(tr("&Undo %1").arg(literalMenuText(document.undoTitle())).trimmed());
        redo->setText(tr("&Redo %1").arg(literalMenuText(document.redoTitle())).trimmed());
        undo->setEnabled(document.canUndo());
        redo->setEnabled(document.canRedo());
    };
    QObject::connect(&document, &Document::historyChanged, &menu, showHistory);
    showHistory();
    menu.addSeparator();
    menu.addActions(actions.edit);
}

void fillArrangeMenu(QMenu& menu, const CanvasActions& actions, const Panels& panels) {
    menu.addActions(actions.arrange);
    menu.addAction(panels.layers().ignoreItselfAction());
    menu.addSeparator();
    menu.addActions(panels.prefabs().menuActions());
    menu.addAction(panels.prefabs().projectAction());
}

void fillSimulationMenu(QMenu& menu, Simulation& simulation, const TransportBar& transport,
                        const SnapshotsPanel& snapshots) {
    for (QAction* action : transport.menuActions())
        action ? menu.addAction(action) : void(menu.addSeparator());
    menu.addSeparator();
    menu.addActions(snapshots.menuActions());
    menu.addSeparator();
    simulation.setMemoryCap(timelineMemorySetting() * kMebibyte);
    addTo(menu, {"run.memory", tr("Timeline &Memory…"), tr("Sets how much memory the history of a run may take")},
          [&menu, &simulation] {
              bool accepted = false;
              const int size = QInputDialog::getInt(menu.parentWidget()->window(), tr("Timeline Memory"),
                                                    tr("Megabytes for the history of a run:"), timelineMemorySetting(),
                                                    kSmallestTimelineMemory, 65'536, 64, &accepted);
              if (!accepted)
                  return;
              QSettings().setValue("timelineMemory", size);
              simulation.setMemoryCap(size * kMebibyte);
          });
}

void fillViewMenu(QMenu& menu, const CanvasActions& actions, Panels& panels, QWidget& canvas) {
    menu.addActions(actions.view);
    menu.addMenu(tr("&Overlays"))->addActions(actions.overlays);
    menu.addSeparator();
    panels.fillMenu(menu, canvas);
    menu.addSeparator();
    QAction* dark =
        addTo(menu, {"view.dark", tr("&Dark Theme"), tr("Switches between the light and the dark look")}, [](bool on) {
            QSettings().setValue("darkTheme", on);
            applyTheme(on ? Theme::night() : Theme::light());
        });
    checkable(dark, theme().dark);
}

} // namespace topple
