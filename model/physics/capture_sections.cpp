#include "model/physics/capture_sections.h"

#include "model/physics/byte_stream.h"
#include "model/scene/properties.h"

namespace topple {
namespace {

/// Layout 1 begins with a count, which is never this large.
constexpr QByteArrayView kSectionsMark = "\xFF\xFF\xFF\xFF";

enum class SectionTag : std::uint8_t { World = 1, Lost };

auto floatsOfMotion(auto& motion) {
    return std::array{&motion.position.x,       &motion.position.y,       &motion.angle,
                      &motion.linearVelocity.x, &motion.linearVelocity.y, &motion.angularVelocity};
}

QByteArray sectionOf(SectionTag tag, const QByteArray& content) {
    ByteWriter head;
    head.put(tag);
    head.putCount(content.size());
    return head.bytes() + content;
}

QByteArray lostSection(const LostBodies& lost) {
    ByteWriter out;
    for (const auto& [id, motion] : lost) {
        out.put(id);
        for (const float* value : floatsOfMotion(motion))
            out.put(*value);
    }
    return out.bytes();
}

LostBodies readLostSection(const QByteArray& bytes) {
    LostBodies lost;
    for (ByteReader in(bytes, true); !in.atEnd();) {
        for (float* value : floatsOfMotion(lost[in.take<BodyId>()]))
            *value = in.takeFloat(kWorldLimit);
    }
    return lost;
}

} // namespace

QByteArray joinSections(const CaptureSections& sections) {
    if (sections.lost.empty())
        return sections.world;
    return kSectionsMark.toByteArray() + sectionOf(SectionTag::World, sections.world) +
           sectionOf(SectionTag::Lost, lostSection(sections.lost));
}

std::optional<CaptureSections> splitSections(const QByteArray& capture) {
    if (layoutOf(capture) == 1)
        return CaptureSections{capture};
    try {
        CaptureSections sections;
        ByteReader in(capture, true);
        in.take<std::uint32_t>();
        while (!in.atEnd()) {
            const auto tag = in.take<SectionTag>();
            ByteReader::require(tag == SectionTag::World || tag == SectionTag::Lost);
            if (tag == SectionTag::World)
                sections.world = in.takeBlock();
            else
                sections.lost = readLostSection(in.takeBlock());
        }
        return sections;
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

int layoutOf(const QByteArray& capture) {
    return capture.startsWith(kSectionsMark) ? 2 : 1;
}

} // namespace topple
