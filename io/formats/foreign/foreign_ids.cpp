#include "io/formats/foreign/foreign_ids.h"

#include <unordered_set>

namespace topple {

QString idText(const Json& id) {
    if (id.isNumber() && !id.isInteger() && !id.isLongInteger())
        return QString::number(id.toDouble(), 'g', 16);
    return toQt(id.toString({}));
}

std::optional<std::uint32_t> fittingId(const QString& text) {
    const std::uint32_t id = text.toUInt();
    return id <= kMaxId && QString::number(id) == text ? std::optional(id) : std::nullopt;
}

std::vector<std::uint32_t> assignIds(const QStringList& texts) {
    constexpr std::uint32_t unassigned = kMaxId + 1;
    std::vector<std::uint32_t> ids(texts.size(), unassigned);
    std::unordered_set<std::uint32_t> taken;
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
        if (const auto id = fittingId(texts[i]); id && taken.insert(*id).second)
            ids[i] = *id;
    }
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
        if (ids[i] == unassigned && taken.insert(i).second)
            ids[i] = i;
    }
    std::uint32_t next = 0;
    for (std::uint32_t& id : ids) {
        for (; id == unassigned; ++next) {
            if (taken.insert(next).second)
                id = next;
        }
    }
    return ids;
}

} // namespace topple
