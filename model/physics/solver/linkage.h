#pragma once

#include "model/physics/solver/link.h"
#include "model/physics/solver/sparse_system.h"

namespace topple::solver {

/// Links that hang together through dynamic bodies. Their rows are solved all at once, so a chain holds any load and a
/// truss has its true forces. Only a mesh too tangled for that is solved row by row, and gives under load.
class Linkage {
public:
    Linkage(std::vector<Link*> links, const Movers& movers);

    /// The dynamic ones, in the order in which the links name them.
    const std::vector<MoverIndex>& members() const { return members_; }
    std::size_t rowCount() const { return rows_.size(); }
    bool hasSprings() const { return std::ranges::count(rows_, Row::Kind::Spring, &Row::kind) > 0; }

    /// Due whenever the bodies have moved.
    void measure(const Movers& movers);
    /// A light link in a taut chain would flutter faster than a sub-step can follow, and so blow up. This gives it the
    /// inertia that keeps it in step, and leaves all other bodies as they are.
    void steady(const Tick& tick, Movers& movers);

    void begin(Phase phase, const Tick& tick, Movers& movers);
    void solve(Movers& movers);
    /// Books the impulses to the links.
    void end(Phase phase, const Tick& tick);

    /// A body whose joint is pulled open by its load.
    std::optional<MoverIndex> stretched(const Tick& tick, const Movers& movers) const;

private:
    /// A row's part in one phase: its speed is to be `speed` less `yield` times the impulse beyond `preload`.
    struct Effort {
        double impulse = 0;
        double least = 0;
        double most = 0;
        double speed = 0;
        double yield = 0;
        double preload = 0;
        double give = 0;      ///< The speed that a unit impulse gives free bodies.
        double firstHalf = 0; ///< The impulse before the drift.
        double elastic = 0;   ///< The part of that which a spring's stiffness gave.
        bool isFree = false;  ///< Not held at one of its bounds.
        Link* link = nullptr;
        int number = 0; ///< Among the rows of its link.
    };
    /// Two terms of one body, which couple their rows.
    struct Coupling {
        int place;
        std::array<int, 2> rows;
        std::array<std::uint8_t, 2> terms;
    };

    void prepareSystem(const Movers& movers);
    void aim(Phase phase, const Tick& tick, const Row& row, Effort& effort) const;
    void factor(const Movers& movers);
    double lackOf(std::size_t row, const Movers& movers) const;
    void setImpulse(std::size_t row, double impulse, Movers& movers);
    bool freeRowsThatLack(const Movers& movers);

    std::vector<Link*> links_;
    std::vector<MoverIndex> members_;
    std::vector<Row> rows_;
    std::vector<Effort> efforts_;
    std::unique_ptr<SparseSystem> system_; ///< Null if it is tangled.
    std::vector<Coupling> couplings_;
    std::vector<int> diagonal_;
    std::vector<double> sides_;
    bool isFactored_ = false;
};

} // namespace topple::solver
