#include "io/formats/state/state_records.h"

#include "io/formats/foreign/foreign_ids.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/matter/centres.h"
#include "io/formats/matter/matter_units.h"
#include "model/workspace/qt_text.h"

#include <QtEndian>

#include <array>

namespace topple {
namespace {

constexpr double kPlanarTolerance = 1e-4;
constexpr std::size_t kStateRowSize = 7;
using StateRow = std::array<double, kStateRowSize>;

/// A missing component is 0. A null one is what JSON.stringify makes of NaN, and is refused.
double ammoComponent(const Json& vector, std::string_view axis) {
    return vector.expectObject()[axis].exists() ? vector[axis].toDouble() : 0;
}

/// Returns how far the rotation tilts the body out of the plane.
double readAmmoRotation(const Json& rotation, StateRecord& record) {
    const double x = ammoComponent(rotation, "x");
    const double y = ammoComponent(rotation, "y");
    const double z = ammoComponent(rotation, "z");
    const double w = rotation["w"].toDouble();
    const double size = x * x + y * y + z * z + w * w;
    if (!(size > 0) || !std::isfinite(size))
        rotation.fail("this quaternion is no rotation");
    record.motion.angle = float(std::atan2(2 * (w * z + x * y), size - 2 * (y * y + z * z)));
    record.lacksWholeTurns = true;
    return 2 * std::atan2(std::hypot(x, y), std::hypot(z, w));
}

void readAmmoActivation(const Json& value, StateRecord& record) {
    const std::int64_t code = value.toInteger();
    if (code < int(Activation::Active) || code > int(Activation::Frozen))
        value.fail(fmt::format("an activation state is from 1 to 5, not {}", code));
    const auto state = Activation(code);
    record.motion.awake = state != Activation::Sleeping;
    record.enabled = state != Activation::Frozen;
    if (state != Activation::Frozen)
        record.allowSleep = state != Activation::NeverSleeps;
    if (state == Activation::Sleeping)
        record.motion.velocityX = record.motion.velocityY = record.motion.angularVelocity = 0.0F;
}

StateRecord ammoRecord(const Json& item, const std::string& place, Report& report) {
    StateRecord record{place, idText(item.expectObject()["id"]), toQt(item["name"].toString({}))};
    record.placesCenterOfMass = true;
    double outOfPlane = 0;
    const auto offPlane = [&](double amount) { outOfPlane = std::max(outOfPlane, std::abs(amount)); };
    const auto readVector = [&](const Json& vector, std::optional<float>& x, std::optional<float>& y) {
        if (!vector.hasValue())
            return;
        x = float(ammoComponent(vector, "x"));
        y = float(ammoComponent(vector, "y"));
        offPlane(ammoComponent(vector, "z"));
    };
    readVector(item["position"], record.motion.x, record.motion.y);
    readVector(item["linearVelocity"], record.motion.velocityX, record.motion.velocityY);
    if (const Json rotation = item["rotation"].hasValue() ? item["rotation"] : item["quaternion"]; rotation.hasValue())
        offPlane(readAmmoRotation(rotation, record));
    if (const Json spin = item["angularVelocity"]; spin.hasValue()) {
        record.motion.angularVelocity = float(ammoComponent(spin, "z"));
        offPlane(ammoComponent(spin, "x"));
        offPlane(ammoComponent(spin, "y"));
    }
    if (item["activationState"].hasValue())
        readAmmoActivation(item["activationState"], record);
    if (outOfPlane >= kPlanarTolerance)
        report.add(place, "the state is not planar; what lies outside the XY plane was dropped");
    return record;
}

StateRecord rowRecord(const StateRow& row, const QString& id, const std::string& place, const FormatOptions& options) {
    const Motion motion =
        matter::Units{options.pixelsPerMetre}.motion({row[1], row[2]}, row[3], {row[4], row[5]}, row[6]);
    return {
        .where = place, .id = id, .motion = PartialMotion::all(motion), .place = options.place.value_or(Place::Centre)};
}

/// The values of a row under Matter's names, as {id, position, angle, velocity, angularVelocity} or with x and y.
StateRecord matterRecord(const Json& item, const std::string& place, const FormatOptions& options) {
    const Json position = item.expectObject()["position"].hasValue() ? item["position"] : item;
    const Json velocity = item["velocity"];
    StateRecord record =
        rowRecord({0, position["x"].toDouble(), position["y"].toDouble(), item["angle"].toDouble(0),
                   velocity["x"].toDouble(0), velocity["y"].toDouble(0), item["angularVelocity"].toDouble(0)},
                  idText(item["id"]), place, options);
    record.name = toQt(item["label"].toString({}));
    if (!item["angle"].hasValue())
        record.motion.angle.reset();
    return record;
}

bool isMatterMotion(const Json& item) {
    return item["velocity"].isObject() || item["angle"].hasValue() || item["x"].hasValue();
}

bool isOwnMotion(const Json& item) {
    return item["position"].isArray() || item["linearVelocity"].isArray() ||
           (item["id"].exists() &&
            (item["angle"].exists() || item["angularVelocity"].isNumber() || item["awake"].exists()));
}

bool hasShape(const Json& item) {
    return std::ranges::any_of(std::array{"shapes", "width", "radius", "circleRadius", "vertices", "parts"},
                               [&](const char* key) { return item[key].exists(); });
}

StateRecord textRowRecord(const Json& item, const std::string& place, const FormatOptions& options) {
    const std::vector<Json> cells = item.expectArray().elements();
    if (cells.size() != kStateRowSize)
        item.fail(fmt::format("a row has 7 values (id, x, y, angle, vx, vy, angular velocity), not {}", cells.size()));
    StateRow row{};
    for (std::size_t i = 1; i < kStateRowSize; ++i)
        row[i] = cells[i].toDouble();
    return rowRecord(row, idText(cells[0]), place, options);
}

/// Returns no records unless the bytes are rows of seven float32 that each begin with an id.
StateRecords binaryRowRecords(const QByteArray& bytes, const FormatOptions& options) {
    const std::size_t rowBytes = kStateRowSize * sizeof(float);
    const std::size_t count = std::size_t(bytes.size()) / rowBytes;
    if (std::size_t(bytes.size()) % rowBytes != 0 || count > kMaxBodies)
        return {};
    StateRecords records;
    for (std::size_t i = 0; i < count; ++i) {
        StateRow row{};
        for (std::size_t cell = 0; cell < kStateRowSize; ++cell)
            row[cell] = qFromLittleEndian<float>(bytes.constData() + i * rowBytes + cell * sizeof(float));
        const QString id = QString::number(row[0], 'g', 16);
        if (!fittingId(id))
            return {};
        records.push_back(rowRecord(row, id, placeOf({}, i), options));
    }
    return records;
}

StateRecord momentRecord(const Json& item, const std::string& place) {
    StateRecord record{place, idText(item.expectObject()["id"]), toQt(item["name"].toString({}))};
    const auto readPair = [](const Json& pair, std::optional<float>& x, std::optional<float>& y) {
        if (!pair.hasValue())
            return;
        if (pair.expectArray().size() != 2)
            pair.fail("must be [x, y]");
        x = pair.elements()[0].toFloat();
        y = pair.elements()[1].toFloat();
    };
    readPair(item["position"], record.motion.x, record.motion.y);
    readPair(item["linearVelocity"], record.motion.velocityX, record.motion.velocityY);
    if (item["angle"].hasValue())
        record.motion.angle = item["angle"].toFloat();
    if (item["angularVelocity"].hasValue())
        record.motion.angularVelocity = item["angularVelocity"].toFloat();
    if (item["awake"].hasValue())
        record.motion.awake = item["awake"].toBool();
    return record;
}

Json listOfState(const Json& root) {
    return root.isObject() ? root["bodies"] : root;
}

template <class Read>
StateRecords recordsOfList(const Json& list, const Read& read) {
    checkCounts(list.size(), 0);
    const std::string name = list.path();
    StateRecords records;
    for (const Json item : list)
        records.push_back(read(item, placeOf(name, records.size())));
    return records;
}

} // namespace

bool isAmmoState(const Json& root) {
    const Json list = listOfState(root);
    if (!list.isArray() || list.size() == 0)
        return false;
    const Json first = *list.begin();
    return first["activationState"].exists() || first["rotation"].isObject() ||
           (first["position"].isObject() && !isMatterMotion(first) && !hasShape(first));
}

bool isRowState(const Json& root) {
    return root.isArray() && root.size() > 0 && (*root.begin()).isArray();
}

StateRecords stateOfScene(const SceneFile& file, const Format& format, const FormatOptions& options, Report& report) {
    if (file.moment && !file.moment->brokenJoints.empty())
        report.add("moment", "joints that had broken at that moment stay as they are");
    StateRecords records;
    for (const Body& body : sceneAsSaved(file).bodies) {
        if (!body.moves())
            continue;
        records.push_back(
            {describe(body), QString::number(number(body.id)), toQt(body.name), PartialMotion::all(body.start)});
        // One that is off centre came with its offset.
        if (format.usesPixels && matter::centreAtScale(body, options.pixelsPerMetre) == Pose())
            records.back().place = Place::Centre;
    }
    return records;
}

std::optional<StateRecords> readState(const Contents& contents, const FormatOptions& options, Report& report) {
    if (!contents.isJson()) {
        if (StateRecords rows = binaryRowRecords(contents.bytes(), options); !rows.empty())
            return rows;
    }
    report.addBadBytesOf(contents.json());
    const Json root = contents.json().root();
    const Json list = listOfState(root);
    const Json first = list.isArray() && list.size() > 0 ? *list.begin() : list;
    if (isAmmoState(root))
        return recordsOfList(
            list, [&](const Json& item, const std::string& place) { return ammoRecord(item, place, report); });
    if ((first["position"].isObject() || first["x"].exists()) && !hasShape(first))
        return recordsOfList(
            list, [&](const Json& item, const std::string& place) { return matterRecord(item, place, options); });
    if (isRowState(root))
        return recordsOfList(
            root, [&](const Json& item, const std::string& place) { return textRowRecord(item, place, options); });
    // A moment cut out of a scene file, its list of bodies, or the report of `topple run`.
    if (const Json moment = root["moment"].isObject() ? root["moment"] : root;
        !root["format"].exists() && (moment["step"].exists() || (isOwnMotion(first) && !hasShape(first))))
        return recordsOfList(listOfState(moment).expectArray(), momentRecord);
    return std::nullopt;
}

} // namespace topple
