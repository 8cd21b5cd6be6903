#include "io/formats/topple/engine_block.h"

#include <zstd.h>

namespace topple {
namespace {

/// Real states shrink by 2 to 30 times. A block that claims far more is not unpacked.
constexpr std::size_t kMaxExpansion = 256;
constexpr std::size_t kMaxStateSize = std::size_t{1} << 30;

QByteArray unpackState(const QByteArray& packed) {
    const auto size = ZSTD_getFrameContentSize(packed.constData(), packed.size());
    if (size > std::min<std::size_t>(kMaxStateSize, kMaxExpansion * packed.size()))
        return {};
    QByteArray state(qsizetype(size), Qt::Uninitialized);
    return ZSTD_decompress(state.data(), size, packed.constData(), packed.size()) == size ? state : QByteArray();
}

} // namespace

void writeEngineBlock(JsonWriter& out, const EngineBlock& block) {
    QByteArray packed(qsizetype(ZSTD_compressBound(block.state.size())), Qt::Uninitialized);
    packed.resize(
        qsizetype(ZSTD_compress(packed.data(), packed.size(), block.state.constData(), block.state.size(), 1)));
    out.beginObject().field("version", block.engine).field("digest", block.digest);
    if (!block.curves.isEmpty())
        out.field("curves", block.curves.toBase64().constData());
    const QByteArray quoted = '"' + packed.toBase64() + '"';
    out.key("state").raw({quoted.constData(), std::size_t(quoted.size())}).end();
}

std::optional<EngineBlock> readEngineBlock(const Json& json) {
    if (!json.hasValue() || (json.isObject() && json.size() == 0))
        return std::nullopt;
    const auto bytesAt = [&](std::string_view key) {
        const std::string_view text = json[key].text();
        return QByteArray::fromRawData(text.data(), qsizetype(text.size()));
    };
    return EngineBlock{QString::fromUtf8(bytesAt("version")), QString::fromUtf8(bytesAt("digest")),
                       unpackState(QByteArray::fromBase64(bytesAt("state"))),
                       QByteArray::fromBase64(bytesAt("curves"))};
}

} // namespace topple
