#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace topple {

/// A sparse array of 2^25 elements whose copies share what they have in common, so that copying, changing one element
/// and finding what two copies differ in all cost next to nothing. Copies may live on different threads.
template <class T>
class SharedArray {
public:
    /// A default T where nothing was set.
    const T& get(std::uint32_t index) const { return lookUp<kTopLevel>(root_.get(), index); }
    void set(std::uint32_t index, T value) { store<kTopLevel>(root_, index, std::move(value)); }
    bool sharesAllWith(const SharedArray& other) const { return root_ == other.root_; }

    /// Calls visit(index, mine, theirs) for each element that differs, in order.
    template <class Visit>
    void forEachDifference(const SharedArray& other, const Visit& visit) const {
        compare<kTopLevel>(root_.get(), other.root_.get(), 0, visit);
    }

private:
    static constexpr int kBits = 5;
    static constexpr int kTopLevel = 4;
    static constexpr std::uint32_t kWidth = 1U << kBits;

    template <int Level>
    struct Node {
        std::array<std::conditional_t<Level == 0, T, std::shared_ptr<Node<Level - 1>>>, kWidth> children{};
    };

    static constexpr std::uint32_t branch(std::uint32_t index, int level) {
        return (index >> (kBits * level)) % kWidth;
    }

    template <int Level>
    static const T& lookUp(const Node<Level>* node, std::uint32_t index) {
        if (!node)
            return kNothing;
        if constexpr (Level == 0)
            return node->children[branch(index, 0)];
        else
            return lookUp<Level - 1>(node->children[branch(index, Level)].get(), index);
    }

    template <int Level>
    static void store(std::shared_ptr<Node<Level>>& node, std::uint32_t index, T&& value) {
        // Counting on a copy, as copying synchronises with another thread that has just let go of the node.
        if (!node)
            node = std::make_shared<Node<Level>>();
        else if (std::shared_ptr(node).use_count() > 2)
            node = std::make_shared<Node<Level>>(*node);
        if constexpr (Level == 0)
            node->children[branch(index, 0)] = std::move(value);
        else
            store<Level - 1>(node->children[branch(index, Level)], index, std::move(value));
    }

    template <int Level, class Visit>
    static void compare(const Node<Level>* mine, const Node<Level>* theirs, std::uint32_t prefix, const Visit& visit) {
        if (mine == theirs)
            return;
        static const Node<Level> empty;
        for (std::uint32_t i = 0; i < kWidth; ++i) {
            const auto& a = (mine ? *mine : empty).children[i];
            const auto& b = (theirs ? *theirs : empty).children[i];
            if (a == b)
                continue;
            if constexpr (Level == 0)
                visit(prefix * kWidth + i, a, b);
            else
                compare<Level - 1>(a.get(), b.get(), prefix * kWidth + i, visit);
        }
    }

    static inline const T kNothing{};
    std::shared_ptr<Node<kTopLevel>> root_;
};

} // namespace topple
