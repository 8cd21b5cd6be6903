#include "io/formats/topple/recording_json.h"

#include "io/formats/topple/item_reader.h"
#include "model/core/byte_stream.h"
#include "model/core/bytes.h"
#include "model/scene/state/moment.h"

#include <bit>
#include <zstd.h>

namespace topple {
namespace {

constexpr std::size_t kUsualBlockBytes = std::size_t{4} << 20;
/// One more frame of the greatest size may follow.
constexpr std::size_t kMaxBlockBytes = std::size_t{32} << 20;
constexpr std::size_t kBytesPerRow = sizeof(RecordedFrame::Row);

constexpr std::uint8_t kFollowsGap = 1;
constexpr std::uint8_t kHasRoster = 2;
constexpr std::uint8_t kHasJoints = 4;
constexpr std::uint8_t kHasRowFlags = 8;

/// The bits of the value at that place in the frame before, of which most stay the same.
std::uint32_t bitsBefore(const RecordedFrame* before, std::size_t row, std::size_t value) {
    return before && row < before->rows.size() ? std::bit_cast<std::uint32_t>(before->rows[row][value]) : 0;
}

void putFrame(ByteWriter& out, const RecordedFrame& frame, const RecordedFrame* before) {
    const Roster& roster = *frame.roster;
    const bool hasRoster = !before || before->roster != frame.roster;
    out.put(std::uint8_t((frame.followsGap ? kFollowsGap : 0) | (hasRoster ? kHasRoster : 0) |
                         (roster.joints ? kHasJoints : 0) | (frame.flags.empty() ? 0 : kHasRowFlags)));
    const auto putIds = [&](const auto& ids) {
        out.putCount(ids.size());
        for (const auto id : ids)
            out.put(id);
    };
    if (hasRoster)
        putIds(roster.bodies);
    if (hasRoster && roster.joints)
        putIds(*roster.joints);
    for (const std::uint8_t flags : frame.flags)
        out.put(flags);
    for (std::size_t byte = 0; byte < kBytesPerRow; ++byte) {
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            const std::uint32_t change =
                std::bit_cast<std::uint32_t>(frame.rows[row][byte / 4]) ^ bitsBefore(before, row, byte / 4);
            out.put(std::uint8_t(change >> (8 * (byte % 4))));
        }
    }
}

template <class Id>
std::vector<Id> takeRecordedIds(ByteReader& in) {
    const std::size_t count = in.takeCount();
    ByteReader::require(count <= 2 * kMaxBodies);
    std::vector<Id> ids(count);
    for (Id& id : ids)
        ByteReader::require(number(id = in.take<Id>()) <= kMaxId);
    return ids;
}

RecordedFramePtr takeFrame(ByteReader& in, const RecordedFrame* before) {
    const auto has = in.take<std::uint8_t>();
    ByteReader::require(before || (has & kHasRoster) != 0);
    RecordedFrame frame{.roster = before ? before->roster : nullptr, .followsGap = (has & kFollowsGap) != 0};
    if ((has & kHasRoster) != 0) {
        Roster roster{takeRecordedIds<BodyId>(in)};
        if ((has & kHasJoints) != 0)
            roster.joints = takeRecordedIds<JointId>(in);
        frame.roster = std::make_shared<const Roster>(std::move(roster));
    }
    const std::size_t count = frame.roster->bodies.size();
    frame.flags.resize((has & kHasRowFlags) != 0 ? count : 0);
    for (std::uint8_t& flags : frame.flags)
        flags = in.take<std::uint8_t>();
    std::vector<std::array<std::uint32_t, 6>> changes(count);
    for (std::size_t byte = 0; byte < kBytesPerRow; ++byte) {
        for (auto& change : changes)
            change[byte / 4] |= std::uint32_t(in.take<std::uint8_t>()) << (8 * (byte % 4));
    }
    frame.rows.resize(count);
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t value = 0; value < changes[row].size(); ++value)
            frame.rows[row][value] = std::bit_cast<float>(changes[row][value] ^ bitsBefore(before, row, value));
        ByteReader::require(badValuesIn(frame.rows[row]) == 0);
    }
    return std::make_shared<const RecordedFrame>(std::move(frame));
}

void readBlockOfFrames(const Json& json, FrameLog& log) {
    const Bytes packed = fromBase64(json.text());
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    ByteReader::require(size <= kMaxBlockBytes);
    Bytes block(std::size_t(size), '\0');
    ByteReader::require(ZSTD_decompress(block.data(), block.size(), packed.data(), packed.size()) == size);
    ByteReader in(block, true);
    for (const RecordedFrame* before = nullptr; !in.atEnd(); before = log.at(log.lastStep())) {
        log.append(takeFrame(in, before));
        if (log.bytes() > kMaxRecordingBytes)
            json.fail(fmt::format("the recording passes the limit of {} MB", kMaxRecordingBytes >> 20));
    }
}

} // namespace

void writeRecording(JsonWriter& out, const FrameLog& log) {
    out.beginObject().field("firstStep", log.firstStep()).key("bodies").beginArray(JsonWriter::Layout::Inline);
    for (const BodyId id : log.recordedBodies())
        out.value(number(id));
    out.end().key("frames").beginArray();
    for (std::int64_t step = log.firstStep(); log.at(step);) {
        ByteWriter writer;
        const RecordedFrame* before = nullptr;
        for (; log.at(step) && writer.size() < kUsualBlockBytes; before = log.at(step++))
            putFrame(writer, *log.at(step), before);
        const Bytes block = writer.bytes();
        Bytes packed(ZSTD_compressBound(block.size()), '\0');
        packed.resize(ZSTD_compress(packed.data(), packed.size(), block.data(), block.size(), 1));
        out.value(toBase64(packed));
    }
    out.end().end();
}

std::shared_ptr<const FrameLog> readRecording(const Json& json) {
    const std::int64_t firstStep = json.expectObject()["firstStep"].toInteger(0);
    if (firstStep < 0 || firstStep > kMaxStep / 2)
        json["firstStep"].fail(fmt::format("must be from 0 to {}", kMaxStep / 2));
    std::set<BodyId> bodies;
    for (const Json& id : json["bodies"].optionalList())
        bodies.insert(BodyId{readId(id)});
    FrameLog frames(firstStep, std::move(bodies));
    for (const Json& block : json["frames"].optionalList()) {
        try {
            readBlockOfFrames(block, frames);
        } catch (const DamagedBytes&) {
            block.fail("these frames are damaged; delete this line to open the scene with the other frames");
        }
    }
    return std::make_shared<const FrameLog>(std::move(frames));
}

} // namespace topple
