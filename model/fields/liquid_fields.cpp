#include "model/fields/own_fields.h"

namespace topple {

void addLiquidFields(Fields& fields) {
    const PropertyInfo info{
        .unit = Unit::SquareMetre, .help = "How much of it there is now", .section = kReadingsSection, .column = 3};
    fields.push_back({kKindOf<Liquid>, "volume", "Volume", {info}, true, [](const FieldSource& source, ItemRef item) {
                          const Particles* particles = source.now.particles.get();
                          if (!particles)
                              return Value(kNotMeasured);
                          const auto count = std::ranges::count(particles->liquid, item.idOf<Liquid>());
                          return Value(float(count) * particles->size * particles->size);
                      }});
}

} // namespace topple
