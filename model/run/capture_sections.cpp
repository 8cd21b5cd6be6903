#include "model/run/capture_sections.h"

#include "model/core/byte_stream.h"
#include "model/physics/box2d/library.h"

namespace topple {
namespace {

/// Layout 1 begins with a count, which is never this large.
constexpr QByteArrayView kSectionsMark = "\xFF\xFF\xFF\xFF";

} // namespace

QByteArray joinSections(CaptureSections sections) {
    std::erase_if(sections, [](const auto& entry) { return entry.second.bytes.isEmpty(); });
    QByteArray capture = kSectionsMark.toByteArray();
    for (const auto& [tag, section] : sections) {
        ByteWriter head;
        head.put(tag);
        head.put(section.version);
        head.putCount(section.bytes.size());
        capture += head.bytes() + section.bytes;
    }
    return capture;
}

CaptureSections splitSections(const QByteArray& capture) {
    if (!capture.startsWith(kSectionsMark))
        return {{SectionTag::Box2d, {capture}}};
    CaptureSections sections;
    ByteReader in(capture, true);
    in.take<std::uint32_t>();
    while (!in.atEnd()) {
        CaptureSection& section = sections[in.take<SectionTag>()];
        section.version = in.take<std::uint8_t>();
        section.bytes = in.takeBlock();
    }
    return sections;
}

QString captureVersion(const QByteArray& capture) {
    const CaptureSections sections = splitSections(capture);
    if (const auto solver = sections.find(SectionTag::Solver); solver != sections.end())
        return QString("solver-%1/2").arg(int(solver->second.version));
    return QString("box2d-%1/%2").arg(box2dRelease()).arg(capture.startsWith(kSectionsMark) ? 2 : 1);
}

} // namespace topple
