#include "io/attach/game_feed.h"

#include "io/formats/json/json_writer.h"
#include "io/formats/matter/centres.h"
#include "io/formats/topple/item_reader.h"
#include "model/scene/structure.h"
#include "model/scene/validation.h"
#include "model/workspace/qt_text.h"

#include <QtEndian>

namespace topple {
namespace {

constexpr std::size_t kValuesInARow = 7;
using WireRow = std::array<double, kValuesInARow>;

void checkRowCount(std::size_t count) {
    if (count > kMaxBodies)
        throw FileError(
            {}, fmt::format("it has more than the limit of {} bodies", withThousands(std::to_string(kMaxBodies))));
}

std::vector<WireRow> rowsOfFloats(const QByteArray& bytes) {
    constexpr std::size_t kRowBytes = kValuesInARow * sizeof(float);
    if (std::size_t(bytes.size()) % kRowBytes != 0)
        throw FileError({}, "its size is no multiple of 28 bytes, which is a row of seven float32");
    checkRowCount(std::size_t(bytes.size()) / kRowBytes);
    std::vector<WireRow> rows(std::size_t(bytes.size()) / kRowBytes);
    const char* next = bytes.constData();
    for (WireRow& row : rows) {
        for (double& value : row)
            value = qFromLittleEndian<float>(std::exchange(next, next + sizeof(float)));
    }
    return rows;
}

std::vector<WireRow> rowsOfJson(const Json& list) {
    checkRowCount(list.size());
    std::vector<WireRow> rows;
    for (const Json& item : list) {
        if (!item.isArray() || item.size() != kValuesInARow)
            throw FileError({}, "a row must be a list of 7 values: id, x, y, angle, vx, vy and angular velocity");
        double* next = rows.emplace_back().data();
        for (const Json& value : item)
            *next++ = value.toDouble(NAN); // JSON.stringify writes null for NaN.
    }
    return rows;
}

/// Rows may be rounded to a hundredth of a pixel, or of a metre, and a thousandth of a radian.
bool hasLeftItsPlace(const Body& body, const Motion& motion, double metresPerUnit) {
    return distance(body.start.position, motion.position) >
               0.02 * metresPerUnit + 1e-6 * length(motion.position) + 1e-4 ||
           std::abs(body.start.angle - motion.angle) > 0.002F;
}

} // namespace

GameFeed::GameFeed(Scene design, RowUnits units)
    : design_(std::move(design)), units_(units),
      pixelsPerMetre_(units.pixelsPerMetre.value_or(kDefaultPixelsPerMetre)) {
    design_.view.gameUnits = units.pixelsPerMetre.has_value();
    if (units.pixelsPerMetre)
        design_.view.pixelsPerMetre = float(pixelsPerMetre_);
    for (const Body& body : design_.bodies) {
        if (const Pose centre = units.place == Place::Centre ? matter::centreAtScale(body, pixelsPerMetre_) : Pose();
            centre != Pose())
            centres_[body.id] = centre;
    }
    given_ = design_;
}

std::shared_ptr<const FrameLog> GameFeed::newRecording() const {
    std::set<BodyId> bodies;
    for (const Body& body : design_.bodies) {
        if (body.moves() && body.enabled)
            bodies.insert(body.id);
    }
    return std::make_shared<const FrameLog>(0, std::move(bodies));
}

std::array<double, 6> GameFeed::scales() const {
    constexpr double kMatterSteps = 60;
    const double metres = 1 / pixelsPerMetre_;
    if (!units_.pixelsPerMetre)
        return {1, 1, 1, 1, 1, 1};
    return {metres, -metres, -1, kMatterSteps * metres, -kMatterSteps * metres, -kMatterSteps};
}

RecordedFramePtr GameFeed::take(const QByteArray& message, bool isText, Report& report) {
    const std::unique_ptr<JsonDocument> json = isText ? std::make_unique<JsonDocument>(viewOf(message)) : nullptr;
    if (json && json->root()["probe"].exists())
        return takeProbeMessage(json->root(), report), nullptr;
    if (json && !json->root().isArray())
        return report.add({}, "the game also sends messages that are no list of rows. They are passed over"), nullptr;

    const std::array<double, 6> factors = scales();
    std::vector<Row> rows;
    std::vector<BodyId> ids;
    std::size_t newCount = 0;
    for (const WireRow& wire : json ? rowsOfJson(json->root()) : rowsOfFloats(message)) {
        if (!(wire[0] >= 0 && wire[0] <= kMaxId) || wire[0] != std::floor(wire[0]))
            throw FileError({}, "a row's id must be a whole number from 0 to 16,777,215");
        Row& row = rows.emplace_back(ids.emplace_back(ids_.ownOf(BodyId{std::uint32_t(wire[0])})));
        for (std::size_t i = 0; i < factors.size(); ++i)
            row.values[i] =
                std::abs(wire[i + 1]) < 1e30 ? float(wire[i + 1] * factors[i]) + 0.0F : NAN; // The sum turns -0 into 0.
        newCount += design_.bodies.contains(row.id) ? 0 : 1;
    }
    if (std::ranges::sort(ids); std::ranges::adjacent_find(ids) != ids.end())
        throw FileError({}, fmt::format("it lists body {} twice", number(*std::ranges::adjacent_find(ids))));
    checkRowCount(design_.bodies.size() + newCount);
    return frameOf(rows, report);
}

RecordedFramePtr GameFeed::frameOf(const std::vector<Row>& rows, Report& report) {
    for (auto [id, values] : rows) {
        auto& [x, y, angle, vx, vy, spin] = values;
        if (const auto centre = centres_.find(id); centre != centres_.end() && std::isfinite(x + y + angle)) {
            const Pose origin = Pose{{x, y}, angle} * centre->second.inverse();
            std::tie(x, y, angle) = std::tuple(origin.position.x, origin.position.y, origin.angle);
        }
        builder_.add(id, values, !asleep_.contains(id));
    }
    const RecordedFramePtr frame = builder_.finish(std::exchange(hasGap_, false), joints_);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Body* body = design_.bodies.find(rows[row].id);
        const Motion motion = frame->motionOf(row);
        if (!body) {
            design_.bodies.put(markerBody(rows[row].id, motion));
            if (!hasProbe_)
                report.add({}, "the game sends no shapes, so the bodies that the scene lacks are markers. A probe in "
                               "the game would send them");
        } else if (!body->moves() && hasLeftItsPlace(*body, motion, scales()[0])) {
            Body moving = *body; // Only a body that moves has a place of its own in each frame.
            moving.type = BodyType::Kinematic;
            design_.bodies.put(std::move(moving));
        }
    }
    return frame;
}

void GameFeed::takeProbeMessage(const Json& root, Report& report) {
    if (root["probe"].toInteger() != 1)
        throw FileError({}, "the game's probe is newer than this Topple");
    if (root["scene"].exists())
        takeScenePart(root, report);
    if (root["asleep"].exists()) {
        asleep_.clear();
        for (const Json& id : root["asleep"].optionalList())
            asleep_.insert(ids_.ownOf(BodyId{readId(id)}));
    }
    isPaused_ = root["paused"].toBool(isPaused_);
    if (const std::int64_t count = root["missing"].toInteger(0); count > 0)
        report.add(
            {}, fmt::format("the game no longer has {} of the bodies that were sent, and took the state of the others",
                            count));
}

void GameFeed::takeScenePart(const Json& root, Report& report) {
    const bool isMatter = root["format"].text() == "matter";
    std::vector<JointId> joints;
    for (const Json& id : root["joints"].optionalList())
        joints.push_back(JointId{readId(id)});
    const double rate = root["rate"].toDouble(0);
    Report conversion; // Topple's own simulation differs from the game's in any case.
    Scene part = (isMatter ? matterFormat() : rubeFormat())
                     .read(Contents(toQtBytes(root["scene"].serialized())), {pixelsPerMetre_}, conversion)
                     .design;

    Scene next = design_;
    if (!hasProbe_) { // The game's own shapes replace those of the open scene.
        next = {};
        next.view.gameUnits = isMatter;
        next.view.pixelsPerMetre = isMatter ? std::optional(float(pixelsPerMetre_)) : std::nullopt;
    }
    part = ids_.adopt(std::move(part), next);
    std::ranges::transform(joints, joints.begin(), [this](JointId id) { return ids_.ownOf(id); });
    const int oldRate = next.world.stepsPerSecond;
    if (hasRate_ && rate > 0 && std::abs(rate / oldRate - 1) > 0.1)
        report.add({}, fmt::format("the game's time step has changed. The timeline still counts {} steps a second, so "
                                   "its times and accelerations are off from here on",
                                   oldRate));
    next.world = part.world;
    next.world.stepsPerSecond = rate > 0 && !hasRate_ ? int(std::clamp(std::round(rate), 10.0, 1000.0)) : oldRate;
    for (Body body : part.bodies) {
        if (const Body* old = next.bodies.find(body.id); old && (old->moves() || body.moves())) {
            body.start = old->start;
            body.type = body.moves() ? body.type : BodyType::Kinematic;
        }
        next.bodies.put(std::move(body));
    }
    for (const Joint& joint : part.joints)
        next.joints.put(joint);
    if (const Problems problems = problemsOf(next, patchBetween(design_, next)); !problems.empty())
        throw FileError(problems);
    if (!hasProbe_ && !design_.bodies.empty())
        report.add({}, "the game has a probe, so its own shapes are shown");

    design_ = std::move(next);
    joints_ = std::move(joints);
    units_ = {isMatter ? std::optional(pixelsPerMetre_) : std::nullopt, Place::Origin};
    centres_.clear();
    hasProbe_ = true;
    hasRate_ |= rate > 0;
}

std::function<void(Scene&)> GameFeed::takeChange() {
    const Scene before = std::exchange(given_, design_);
    const Patch patch = patchBetween(before, design_);
    if (patch.empty())
        return {};
    return [patch, before, after = design_](Scene& scene) {
        ItemRefs gone;
        Kinds::forEach([&]<class Item>() {
            for (const Change<Item>& change : ofKind<Item>(patch)) {
                if (change.after)
                    ofKind<Item>(scene).put(*change.after);
                else if (!after.contains(change.id()) && scene.contains(change.id()))
                    gone.emplace_back(change.id());
            }
        });
        removeWithDependents(scene, gone);
        removeDangling(scene); // The user may have deleted a new joint's body.
        if (before.world != after.world)
            scene.world = after.world;
        if (before.view != after.view)
            scene.view = after.view;
    };
}

QByteArray GameFeed::stateMessage(const WorldState& state) const {
    const std::array<double, 6> factors = scales();
    JsonWriter out;
    out.beginObject(JsonWriter::Layout::Inline).key("state").beginArray(JsonWriter::Layout::Inline);
    const std::map<BodyId, std::uint32_t> ofGame = ids_.bodiesOfGame();
    for (const Body& body : state.scene.bodies) {
        if (!design_.contains(body.id))
            continue;
        // No body of a game has the id -1, so the probe counts such a row as missing.
        out.beginArray(JsonWriter::Layout::Inline)
            .value(ofGame.contains(body.id) ? std::int64_t(ofGame.at(body.id)) : -1);
        const RecordedFrame::Row row = rowOf(*state.motionOf(body.id));
        for (std::size_t i = 0; i < row.size(); ++i)
            out.value(float(row[i] / factors[i]));
        out.end();
    }
    return toQtBytes(out.end().end().bytes());
}

} // namespace topple
