#include "io/formats/topple/engine_block.h"

#include "model/core/bytes.h"

#include <zstd.h>

namespace topple {
namespace {

/// Real states shrink by 2 to 30 times. A block that claims far more is not unpacked.
constexpr std::size_t kMaxExpansion = 256;
constexpr std::size_t kMaxStateSize = std::size_t{1} << 30;

Bytes unpackState(const Bytes& packed) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > std::min<std::size_t>(kMaxStateSize, kMaxExpansion * packed.size()))
        return {};
    Bytes state(size, '\0');
    if (ZSTD_decompress(state.data(), size, packed.data(), packed.size()) != size)
        state.clear();
    return state;
}

} // namespace

void writeEngineBlock(JsonWriter& out, const EngineBlock& block) {
    Bytes packed(ZSTD_compressBound(block.state.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), block.state.data(), block.state.size(), 1));
    out.beginObject().field("version", block.engine).field("digest", block.digest);
    if (!block.curves.empty())
        out.field("curves", toBase64(block.curves));
    out.field("state", toBase64(packed)).end();
}

std::optional<EngineBlock> readEngineBlock(const Json& json) {
    if (!json.hasValue() || (json.isObject() && json.size() == 0))
        return std::nullopt;
    return EngineBlock{std::string(json["version"].text()), std::string(json["digest"].text()),
                       unpackState(fromBase64(json["state"].text())), fromBase64(json["curves"].text())};
}

} // namespace topple
