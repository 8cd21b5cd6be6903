#include "model/run/capture_sections.h"

#include "model/core/text.h"
#include "model/physics/box2d/library.h"

namespace topple {
namespace {

/// Layout 1 begins with a count, which is never this large.
constexpr std::string_view kSectionsMark = "\xFF\xFF\xFF\xFF";

auto floatsOfMotion(auto& motion) {
    return std::array{&motion.position.x,       &motion.position.y,       &motion.angle,
                      &motion.linearVelocity.x, &motion.linearVelocity.y, &motion.angularVelocity};
}

} // namespace

void putBodyMotion(ByteWriter& out, BodyId id, const Motion& motion) {
    out.put(id);
    for (const float* value : floatsOfMotion(motion))
        out.put(*value);
}

BodyMotion takeBodyMotion(ByteReader& in) {
    BodyMotion body{in.take<BodyId>()};
    for (float* value : floatsOfMotion(body.motion))
        *value = in.takeFloat(kWorldLimit);
    return body;
}

Bytes joinSections(CaptureSections sections) {
    std::erase_if(sections, [](const auto& entry) { return entry.second.bytes.empty(); });
    Bytes capture = std::string(kSectionsMark);
    for (const auto& [tag, section] : sections) {
        ByteWriter head;
        head.put(tag);
        head.put(section.version);
        head.putCount(section.bytes.size());
        capture += head.bytes() + section.bytes;
    }
    capture.shrink_to_fit(); // The timeline keeps it, and counts only its size.
    return capture;
}

CaptureSections splitSections(const Bytes& capture) {
    if (!capture.starts_with(kSectionsMark))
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

std::string captureVersion(const Bytes& capture) {
    const CaptureSections sections = splitSections(capture);
    if (const auto solver = sections.find(SectionTag::Solver); solver != sections.end())
        return fmt::format("solver-{}/2", int(solver->second.version));
    return fmt::format("box2d-{}/{}", box2dRelease(), capture.starts_with(kSectionsMark) ? 2 : 1);
}

} // namespace topple
