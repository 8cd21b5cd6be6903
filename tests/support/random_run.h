#pragma once

#include "tests/support/rig.h"

#include <random>

namespace topple::test {

/// Makes scenes, edits and inputs from a seed. The same seed and the same run give the same ones.
class Randomizer {
public:
    explicit Randomizer(unsigned seed) : random_(seed) {}

    int below(std::size_t count) { return int(random_() % count); }
    bool chance(int percent) { return below(100) < percent; }
    float between(float low, float high) { return low + (high - low) * float(below(10'001)) / 10'000; }
    /// Each power of ten is as likely.
    float sized(float low, float high) { return low * std::pow(high / low, between(0, 1)); }
    float sign() { return chance(50) ? 1 : -1; }

    Scene scene(Accuracy accuracy = Accuracy::Plain);
    /// An edit, undo, redo, grab or key.
    void act(Rig& rig);
    /// One item of each of the other kinds, with every property set at random, free or on one of the bodies.
    void addOtherKinds(Draft& draft);

private:
    /// Of a triangle.
    Points corners();
    Shape shape();
    Body body();
    void edit(Draft& draft);
    void addJoint(Draft& draft);
    void workControl(Draft& draft);
    template <class Item>
    void changeProperty(Draft& draft, Item& item);
    template <class Item>
    void change(Draft& draft, Item& item, const Property<Item>& property);
    template <class Item>
    typename Table<Item>::Id anyOf(const Table<Item>& table);

    std::mt19937 random_;
};

/// Given a saved file and a number of steps, gives the hash after each of them; it may leave all but the last empty.
using Resumer = std::function<QStringList(const QByteArray& file, int steps)>;

struct Trial {
    QString failure;
    int resumes = 0;
    int seeks = 0;
};

/// Plays one random script twice: straight through, and with seeks and saves strewn in. Every step must agree. Odd
/// seeds begin in auto accuracy.
Trial runExactnessTrial(unsigned seed, const Resumer& resumer, SystemTypes systems = standardSystems());

} // namespace topple::test
