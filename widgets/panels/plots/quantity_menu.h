#pragma once

#include "model/workspace/workspace.h"

class QAction;
class QMenu;

namespace topple {

/// Makes the entry for a quantity, of one item or of several, as a child of the menu.
using QuantityAction = std::function<QAction*(const QString& text, const std::vector<Probe>& probes)>;

enum class QuantityUse : std::uint8_t { Curves, Axis };

/// Fills the menu with what can be plotted of the items and of the world: the likely quantities, and a search.
/// For curves, one entry stands for the three energies.
void fillQuantityMenu(QMenu& menu, const Workspace& workspace, const Selected& items, QuantityUse use,
                      const QuantityAction& makeAction);

/// Returns the probes of the kinetic, potential and total energy of a body or of the world.
std::vector<Probe> energyProbesOf(ItemRef item);

} // namespace topple
