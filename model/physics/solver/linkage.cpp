#include "model/physics/solver/linkage.h"

#include <unordered_map>

namespace topple::solver {
namespace {

/// Rigid rows yield by this share, so that rows which say the same, or contradict each other, stay solvable.
constexpr double kRigidSoftness = 1e-7;
/// A torn joint closes at this speed, in m/s or rad/s, and by this share of its error in a second.
constexpr double kMendingSpeed = 4;
constexpr double kMendingRate = 20;

double giveBetween(const Row::Term& one, const Row::Term& other, const Mover& mover) {
    return mover.invMass * one.linear.dot(other.linear) + mover.invInertia * one.angular * other.angular;
}

double giveOf(const Row& row, const Movers& movers) {
    double give = 0;
    for (const Row::Term& term : row.terms())
        give += giveBetween(term, term, movers[term.mover]);
    return give;
}

} // namespace

Linkage::Linkage(std::vector<Link*> links, const Movers& movers) : links_(std::move(links)) {
    for (Link* link : links_) {
        Link scratch = *link; // A gear takes its phase only when it acts.
        solver::measure(scratch, movers, rows_);
        for (int number = 0; efforts_.size() < rows_.size(); ++number)
            efforts_.push_back({.link = link, .number = number});
    }
    prepareSystem(movers);
}

void Linkage::prepareSystem(const Movers& movers) {
    const int size = int(rows_.size());
    const double affordable = 100'000 + 100.0 * size;
    std::unordered_map<MoverIndex, std::vector<std::pair<int, std::uint8_t>>> termsOf;
    double couplingCount = 0;
    for (int row = 0; row < size; ++row) {
        for (int term = 0; term < rows_[row].termCount; ++term) {
            if (const MoverIndex mover = rows_[row].allTerms[term].mover; movers[mover].isDynamic()) {
                auto& terms = termsOf[mover];
                if (terms.empty())
                    members_.push_back(mover);
                terms.emplace_back(row, term);
                couplingCount += double(terms.size());
            }
        }
    }
    if (size == 1 || couplingCount > affordable / 4)
        return;
    std::vector<SparseSystem::Cell> cells;
    for (const MoverIndex mover : members_) {
        for (const auto& [row, term] : termsOf[mover]) {
            for (const auto& [otherRow, otherTerm] : termsOf[mover]) {
                if (row <= otherRow) {
                    couplings_.push_back({0, {row, otherRow}, {term, otherTerm}});
                    cells.push_back({row, otherRow});
                }
            }
        }
    }
    system_ = std::make_unique<SparseSystem>(size, cells);
    if (system_->cost() > affordable) {
        system_.reset();
        couplings_ = {};
        return;
    }
    for (Coupling& coupling : couplings_)
        coupling.place = system_->placeOf({coupling.rows[0], coupling.rows[1]});
    for (int row = 0; row < size; ++row)
        diagonal_.push_back(system_->placeOf({row, row}));
    sides_.resize(size);
}

void Linkage::measure(const Movers& movers) {
    rows_.clear();
    for (Link* link : links_)
        solver::measure(*link, movers, rows_);
}

void Linkage::steady(const Tick& tick, Movers& movers) {
    // The inverses serve to add up how stiffly the pull of the joints resists moving and turning.
    for (const MoverIndex member : members_)
        movers[member].invMass = movers[member].invInertia = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double pull = std::abs(efforts_[i].link->forces[efforts_[i].number]) * tick.seconds * tick.seconds;
        for (const Row::Term& term : rows_[i].terms()) {
            if (Mover& mover = movers[term.mover]; mover.isDynamic()) {
                mover.invMass += pull * rows_[i].bend;
                mover.invInertia += pull * term.lever * (1 + term.lever * rows_[i].bend);
            }
        }
    }
    for (const MoverIndex member : members_) {
        Mover& mover = movers[member];
        mover.invMass = 1 / std::max(mover.mass, mover.invMass);
        mover.invInertia = mover.inertia > 0 ? 1 / std::max(mover.inertia, mover.invInertia) : 0;
    }
}

void Linkage::aim(Phase phase, const Tick& tick, const Row& row, Effort& effort) const {
    const double half = phase == Phase::Impact ? 0 : tick.seconds / 2;
    const bool isSoft = !system_ && rows_.size() > 1;
    effort.speed = effort.preload = 0;
    effort.yield = kRigidSoftness * effort.give;
    effort.least = -kEndless;
    effort.most = kEndless;
    switch (row.kind) {
    case Row::Kind::Limit:
        effort.least = phase == Phase::AfterDrift ? -effort.firstHalf : 0;
        if (phase == Phase::BeforeDrift && row.error > 0) {
            effort.speed = -row.error / tick.seconds;
            break;
        }
        if (phase == Phase::AfterDrift ? effort.firstHalf == 0 : row.error > 1e-6)
            effort.most = 0;
        [[fallthrough]];
    case Row::Kind::Lock:
        if (phase == Phase::AfterDrift) {
            effort.preload = effort.firstHalf;
        } else if (phase == Phase::BeforeDrift) {
            const double fastest = kMendingSpeed + kMendingRate * std::abs(row.error);
            effort.speed = std::clamp(-(isSoft ? kSoftCorrection : 1) * row.error / tick.seconds, -fastest, fastest);
            effort.yield = (isSoft ? kSoftness : kRigidSoftness) * effort.give;
        }
        break;
    case Row::Kind::Drive:
        effort.speed = row.speed;
        effort.most = row.maxForce * half;
        effort.least = -effort.most;
        break;
    case Row::Kind::Spring: {
        // It pulls with the mean of its forces at the two ends of the drift, which keeps its energy at any stiffness.
        const bool isFirst = phase == Phase::BeforeDrift;
        const double resistance = half * (row.spring.damping + (isFirst ? row.spring.stiffness * half : 0));
        effort.preload = isFirst ? -half * row.spring.stiffness * row.error : half > 0 ? effort.elastic : 0;
        effort.most = half > 0 ? row.maxForce * half : 0;
        effort.least = -effort.most;
        if (resistance > 0)
            effort.yield += 1 / resistance;
        else
            effort.least = effort.most = effort.preload;
        break;
    }
    }
    if (effort.give == 0)
        effort.least = effort.most = 0;
}

void Linkage::begin(Phase phase, const Tick& tick, Movers& movers) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Effort& effort = efforts_[i];
        effort.give = giveOf(rows_[i], movers);
        aim(phase, tick, rows_[i], effort);
        const double guess = phase == Phase::Impact ? 0 : effort.link->forces[effort.number] * tick.seconds / 2;
        effort.impulse = 0;
        setImpulse(i, std::clamp(guess, effort.least, effort.most), movers);
        const double margin = 1e-9 * std::abs(effort.impulse);
        effort.isFree = effort.least + margin < effort.impulse && effort.impulse < effort.most - margin;
    }
    isFactored_ = false;
}

void Linkage::factor(const Movers& movers) {
    const std::span<double> values = system_->values();
    std::ranges::fill(values, 0);
    for (const auto& [place, rows, terms] : couplings_) {
        if (efforts_[rows[0]].isFree && efforts_[rows[1]].isFree) {
            const Row::Term& term = rows_[rows[0]].allTerms[terms[0]];
            values[place] += giveBetween(term, rows_[rows[1]].allTerms[terms[1]], movers[term.mover]);
        }
    }
    for (std::size_t i = 0; i < rows_.size(); ++i)
        values[diagonal_[i]] += efforts_[i].isFree ? efforts_[i].yield : 1;
    system_->factor();
}

double Linkage::lackOf(std::size_t row, const Movers& movers) const {
    const Effort& effort = efforts_[row];
    double lack = effort.speed - effort.yield * (effort.impulse - effort.preload);
    for (const Row::Term& term : rows_[row].terms())
        lack -= term.linear.dot(movers[term.mover].velocity) + term.angular * movers[term.mover].spin;
    return lack;
}

void Linkage::setImpulse(std::size_t row, double impulse, Movers& movers) {
    const double added = impulse - std::exchange(efforts_[row].impulse, impulse);
    for (const Row::Term& term : rows_[row].terms())
        movers[term.mover].push(term.linear * added, term.angular * added);
}

bool Linkage::freeRowsThatLack(const Movers& movers) {
    constexpr double kNegligible = 1e-9;
    bool freed = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (Effort& effort = efforts_[i]; !effort.isFree && effort.least < effort.most) {
            const double lack = lackOf(i, movers);
            freed |= effort.isFree = lack > 0 ? lack > kNegligible && effort.impulse < effort.most
                                              : lack < -kNegligible && effort.impulse > effort.least;
        }
    }
    return freed;
}

void Linkage::solve(Movers& movers) {
    if (!system_) {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (const Effort& effort = efforts_[i]; effort.least < effort.most) {
                const double wanted = effort.impulse + lackOf(i, movers) / (effort.give + effort.yield);
                setImpulse(i, std::clamp(wanted, effort.least, effort.most), movers);
            }
        }
        return;
    }
    // Rows that pass a bound are held at it, and those that are held for nothing are freed, until neither is left.
    constexpr int kMaxFreeings = 6;
    for (int freeings = 0;; isFactored_ = false) {
        if (!std::exchange(isFactored_, true))
            factor(movers);
        for (std::size_t i = 0; i < rows_.size(); ++i)
            sides_[i] = efforts_[i].isFree ? lackOf(i, movers) : 0;
        system_->solve(sides_);
        bool held = false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (Effort& effort = efforts_[i]; effort.isFree) {
                const double wanted = effort.impulse + sides_[i];
                setImpulse(i, std::clamp(wanted, effort.least, effort.most), movers);
                effort.isFree = !(wanted < effort.least || wanted > effort.most);
                held |= !effort.isFree;
            }
        }
        if (!held && (freeings++ == kMaxFreeings || !freeRowsThatLack(movers)))
            return;
    }
}

void Linkage::end(Phase phase, const Tick& tick) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        Effort& effort = efforts_[i];
        Link& link = *effort.link;
        const Row::Term& onB = row.allTerms[0];
        link.tally.force += onB.linear * effort.impulse;
        link.tally.torque += onB.linear == Vec{} ? onB.angular * effort.impulse : 0;
        link.tally.tension += row.tension * effort.impulse;
        if (phase == Phase::AfterDrift) {
            link.forces[effort.number] = (effort.firstHalf + effort.impulse) / tick.seconds;
            link.tallySeconds += effort.number == 0 ? tick.seconds : 0;
        } else if (phase == Phase::BeforeDrift) {
            effort.firstHalf = effort.impulse;
            const double stiff = row.spring.stiffness * tick.seconds / 2;
            if (stiff > 0)
                effort.elastic =
                    effort.preload + (effort.impulse - effort.preload) * stiff / (stiff + row.spring.damping);
            else
                effort.elastic = 0;
        }
    }
}

std::optional<MoverIndex> Linkage::stretched(const Tick& tick, const Movers& movers) const {
    const bool isSoft = !system_ && rows_.size() > 1;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        if (row.kind != Row::Kind::Lock && row.kind != Row::Kind::Limit)
            continue;
        const double yielding = std::abs(efforts_[i].firstHalf) * efforts_[i].give;
        const double stretch = yielding * tick.seconds * (isSoft ? kSoftness / kSoftCorrection : kRigidSoftness);
        const MoverIndex mover = row.allTerms[movers[row.allTerms[0].mover].isDynamic() ? 0 : 1].mover;
        if (std::min(stretch, std::abs(row.error)) > std::min(0.05 * movers[mover].reach, 0.002))
            return mover;
    }
    return std::nullopt;
}

} // namespace topple::solver
