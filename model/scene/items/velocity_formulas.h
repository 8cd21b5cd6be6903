#pragma once

#include <array>
#include <memory>
#include <string>

namespace topple {

/// The formulas for a kinematic body's vx, vy and spin. Few bodies have any, so the others pay only for a pointer.
class VelocityFormulas {
public:
    using Texts = std::array<std::string, 3>;

    /// An empty text leaves that part of the velocity alone.
    Texts texts() const { return texts_ ? *texts_ : Texts(); }
    bool empty() const { return !texts_; }
    void set(std::size_t part, std::string text) {
        Texts changed = texts();
        changed[part] = std::move(text);
        texts_ = changed == Texts() ? nullptr : std::make_shared<const Texts>(std::move(changed));
    }

    bool operator==(const VelocityFormulas& other) const { return texts_ == other.texts_ || texts() == other.texts(); }

private:
    std::shared_ptr<const Texts> texts_;
};

} // namespace topple
