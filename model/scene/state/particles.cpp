#include "model/scene/state/particles.h"

namespace topple {

void Particles::add(LiquidId of, Vec2 place, Vec2 speed) {
    x.push_back(place.x);
    y.push_back(place.y);
    vx.push_back(speed.x);
    vy.push_back(speed.y);
    compression.push_back(0);
    liquid.push_back(of);
}

void Particles::keep(const std::vector<std::uint32_t>& indices) {
    const auto gather = [&]<class T>(std::vector<T>& values) {
        std::vector<T> kept(indices.size());
        for (std::size_t i = 0; i < indices.size(); ++i)
            kept[i] = values[indices[i]];
        values = std::move(kept);
    };
    for (std::vector<float>* values : {&x, &y, &vx, &vy, &compression})
        gather(*values);
    gather(liquid);
}

void Particles::removeIf(const std::function<bool(std::size_t)>& leaves) {
    std::vector<std::uint32_t> staying;
    for (std::uint32_t i = 0; i < count(); ++i) {
        if (!leaves(i))
            staying.push_back(i);
    }
    if (staying.size() < count())
        keep(staying);
}

Bounds Particles::bounds() const {
    Bounds all;
    for (std::size_t i = 0; i < count(); ++i)
        all.add(position(i));
    return all;
}

} // namespace topple
