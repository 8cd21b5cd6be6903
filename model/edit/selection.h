#pragma once

#include "model/scene/scene.h"

#include <QObject>

#include <set>

namespace topple {

/// A shape, by its body and its index in it.
struct ShapeRef {
    BodyId body{};
    std::size_t index = 0;

    auto operator<=>(const ShapeRef&) const = default;
};

struct Selected {
    std::set<BodyId> bodies;
    std::set<JointId> joints;
    /// Narrows the selected bodies down to some of their shapes. Empty means all of them.
    std::set<ShapeRef> shapes;

    bool operator==(const Selected&) const = default;
    bool empty() const { return bodies.empty() && joints.empty(); }
    std::vector<BodyId> bodyList() const { return {bodies.begin(), bodies.end()}; }
    std::vector<JointId> jointList() const { return {joints.begin(), joints.end()}; }
};

/// What canvas, tables and inspector agree is selected. It holds only what the design has.
class Selection : public QObject {
    Q_OBJECT

public:
    /// The scene is the document's, and outlives the selection.
    explicit Selection(const Scene& scene) : scene_(scene) {}

    const Selected& items() const { return items_; }
    void set(Selected items);
    void clear() { set({}); }
    /// Drops what the patch removed.
    void follow(const Patch& patch);

Q_SIGNALS:
    void changed();

private:
    const Scene& scene_;
    Selected items_;
};

} // namespace topple
