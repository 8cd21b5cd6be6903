#include "model/fields/probes.h"

#include "model/core/text.h"
#include "model/fields/members.h"
#include "model/fields/own_fields.h"

#include <ranges>

namespace topple {
namespace {

constexpr std::string_view kShownPrefix = "shown.";

std::optional<std::string> shownNameOf(const Probe& probe) {
    const bool isShown = probe.item.kind == ItemKind::World && probe.key.starts_with(kShownPrefix);
    return isShown ? std::optional(probe.key.substr(kShownPrefix.size())) : std::nullopt;
}

float shownNumber(const std::string& name, const WorldState& state) {
    const auto found = std::ranges::find(state.values, name, &ShownValue::name);
    if (found == state.values.end() || std::holds_alternative<std::string>(found->value))
        return kNotMeasured;
    const auto* flag = std::get_if<bool>(&found->value);
    return flag ? float(*flag) : float(std::clamp(std::get<double>(found->value), -1e38, 1e38));
}

} // namespace

Probe probeOfShown(const std::string& name) {
    return {{}, std::string(kShownPrefix) + name};
}

const Field* fieldOf(const Probe& probe, const Scene& scene) {
    static const Field shown{.variants = {{}}, .live = true};
    if (shownNameOf(probe))
        return &shown;
    const Field* field = findField(scene, probe.item, probe.key);
    return field && field->canBePlotted() ? field : nullptr;
}

float measure(const Probe& probe, const WorldState& state) {
    if (const auto name = shownNameOf(probe))
        return shownNumber(*name, state);
    const Field* field = fieldOf(probe, state.scene);
    const Value value = field ? field->read({state.scene, state}, probe.item) : Value();
    return std::holds_alternative<float>(value) ? std::get<float>(value) : kNotMeasured;
}

Unit unitOf(const Probe& probe, const Scene& scene) {
    const Field* field = fieldOf(probe, scene);
    return field ? field->declarationFor(scene, probe.item)->unit : Unit::None;
}

ShownUnit shownUnitOf(const Probe& probe, const Scene& scene) {
    const Field* field = fieldOf(probe, scene);
    return field ? ShownUnit(*field->declarationFor(scene, probe.item), scene.view) : ShownUnit();
}

std::optional<Color> colorOf(const Probe& probe, const Scene& scene) {
    const Tracer* tracer = probe.item.kind == kKindOf<Tracer> ? scene.find<Tracer>(probe.item) : nullptr;
    if (tracer && tracer->color)
        return tracer->color;
    const Body* body = scene.bodies.find(tracer                              ? tracer->body
                                         : probe.item.kind == ItemKind::Body ? probe.item.body()
                                                                             : kWorld);
    return body ? std::optional(displayColor(*body)) : std::nullopt;
}

std::vector<Color> colorsOfPlots(const Scene& scene) {
    static constexpr std::array<std::uint32_t, 8> kPalette{0x3B82D6, 0xE8872B, 0x2FA36B, 0xDB5450,
                                                           0x9470D8, 0x1FA6B0, 0xD468A8, 0xB59A1C};
    const std::vector<Plot>& plots = scene.view.plots;
    std::vector<Color> colors;
    std::vector<Unit> units;
    for (const Plot& plot : plots) {
        units.push_back(unitOf(plot, scene));
        const auto isTaken = [&](Color color) {
            return std::ranges::any_of(std::views::iota(std::size_t{0}, colors.size()), [&](std::size_t i) {
                return units[i] == units.back() && plots[i].against.has_value() == plot.against.has_value() &&
                       std::abs(colors[i].red - color.red) + std::abs(colors[i].green - color.green) +
                               std::abs(colors[i].blue - color.blue) <
                           100;
            });
        };
        Color color = colorOf(plot, scene).value_or(Color::fromRgb(kPalette[colors.size() % kPalette.size()]));
        for (std::size_t i = 0; i < kPalette.size() && isTaken(color); ++i)
            color = Color::fromRgb(kPalette[(colors.size() + i) % kPalette.size()]);
        colors.push_back({color.red, color.green, color.blue});
    }
    return colors;
}

std::string describe(const Probe& probe, const Scene& scene) {
    if (const auto name = shownNameOf(probe))
        return *name;
    const Field* field = fieldOf(probe, scene);
    if (!field || probe.item.kind == ItemKind::World)
        return field ? field->label : probe.key;
    const std::string name = scene.nameOf(probe.item);
    return fmt::format("{} of {}", field->label, name.empty() ? describe(probe.item, scene) : name);
}

} // namespace topple
