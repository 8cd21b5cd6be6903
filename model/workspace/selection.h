#pragma once

#include "model/edit/selected.h"

#include <QObject>

#include <functional>

namespace topple {

/// What canvas, tables and inspector agree is selected. It holds only what exists.
class Selection : public QObject {
    Q_OBJECT

public:
    /// The scene is the document's, and outlives the selection.
    Selection(const Scene& scene, std::function<bool(BodyId)> isSpawned)
        : scene_(scene), isSpawned_(std::move(isSpawned)) {}

    const Selected& items() const { return items_; }
    /// The spawned may be given among the bodies.
    void set(Selected items);
    void clear() { set({}); }
    /// Drops what the patch removed.
    void follow(const Patch& patch);

Q_SIGNALS:
    void changed();

private:
    const Scene& scene_;
    std::function<bool(BodyId)> isSpawned_;
    Selected items_;
};

} // namespace topple
