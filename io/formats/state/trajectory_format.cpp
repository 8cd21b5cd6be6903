#include "io/formats/foreign/foreign_ids.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/state/state_records.h"
#include "model/scene/state/frame_log.h"
#include "model/scene/state/spawning.h"
#include "model/workspace/qt_text.h"

#include <QHash>

namespace topple {
namespace {

/// Gathers a trajectory's rows, which a spreadsheet may have sorted in any way, and makes a recording of them.
class TrajectoryReader {
public:
    void add(const TrajectoryRow& row) {
        const StateRecord& record = row.record;
        if (row.step < 0 || row.step != std::floor(row.step))
            throw FileError(record.where, "a step is a whole number, and not negative");
        if (++rowCount_ * sizeof(RecordedFrame::Row) > kMaxRecordingBytes)
            refuseSize();
        const QString key = record.id.isEmpty() ? record.name : record.id;
        if (!indexByKey_.contains(key)) {
            indexByKey_[key] = std::uint32_t(keys_.size());
            keys_ << key;
            names_.push_back(toStd(record.name.isEmpty() && !fittingId(key) ? key : record.name));
            checkCounts(names_.size(), 0);
        }
        steps_[std::int64_t(row.step)].push_back({indexByKey_[key], record.motion.appliedTo({})});
        stepsPerSecond_ = row.time > 0 && row.step > 0 ? row.step / row.time : stepsPerSecond_;
    }

    SceneFile finish(const Scene* shapes, Report& report) {
        for (const std::uint32_t id : assignIds(keys_))
            ids_.push_back(BodyId{id});
        const bool hasShapes = shapes && fits(*shapes);
        SceneFile file{hasShapes ? *shapes : Scene()};
        if (!hasShapes)
            report.add({}, "a trajectory has no shapes, so its bodies are markers. To see their shapes, open it in the "
                           "window after the scene that it was made from");
        if (stepsPerSecond_ > 0)
            file.design.world.stepsPerSecond = int(std::clamp(std::round(stepsPerSecond_), 10.0, 1000.0));
        file.recording = std::make_shared<const FrameLog>(record(file.design, report));
        return file;
    }

private:
    struct Entry {
        std::uint32_t body; ///< An index into the keys.
        Motion motion;
    };

    [[noreturn]] static void refuseSize() {
        throw FileError({}, fmt::format("the trajectory's steps would take more than the limit of {} MB",
                                        kMaxRecordingBytes >> 20));
    }

    /// A scene fits if its bodies have the trajectory's ids and names. Spawned ones may be missing.
    bool fits(const Scene& scene) const {
        std::size_t matchCount = 0;
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            const Body* body = scene.bodies.find(ids_[i]);
            if (body ? !body->moves() || (body->name != names_[i] && !names_[i].empty())
                     : number(ids_[i]) < kFirstSpawnedId)
                return false;
            matchCount += body ? 1 : 0;
        }
        return matchCount > 0;
    }

    /// A spawned body has the name of its template.
    Body bodyFor(std::uint32_t index, const Motion& start, const std::map<std::string, Body>& templates) const {
        const auto found = templates.find(names_[index]);
        Body body = found == templates.end() ? markerBody(ids_[index], start) : found->second;
        std::tie(body.id, body.start, body.enabled) = std::tuple(ids_[index], start, true);
        body.name = firstCharacters(names_[index], 200);
        return body;
    }

    FrameLog record(Scene& design, Report& report) {
        std::map<std::string, Body> templates;
        for (const Body& body : design.bodies) {
            if (!body.enabled && body.moves() && !body.name.empty())
                templates.try_emplace(body.name, body);
        }
        FrameLog log(steps_.begin()->first);
        FrameBuilder builder;
        RecordedFramePtr last;
        for (auto& [step, entries] : steps_) {
            const bool followsGap = last && log.lastStep() + 1 < step;
            while (last && log.lastStep() + 1 < step && log.bytes() <= kMaxRecordingBytes)
                log.append(last); // Steps that are left out repeat the one before, so that all keep their numbers.
            std::ranges::stable_sort(entries, {}, &Entry::body);
            if (std::ranges::adjacent_find(entries, {}, &Entry::body) != entries.end())
                throw FileError(fmt::format("step {}", step), "lists one body twice");
            for (const auto& [body, motion] : entries)
                builder.add(ids_[body], rowOf(motion), motion.awake);
            const RecordedFramePtr frame = builder.finish(followsGap);
            for (std::size_t row = 0; row < entries.size(); ++row) {
                if (!design.contains(ids_[entries[row].body]))
                    design.bodies.put(bodyFor(entries[row].body, frame->motionOf(row), templates));
            }
            log.append(frame);
            if (log.bytes() > kMaxRecordingBytes)
                refuseSize();
            if (followsGap)
                report.addMinor({}, "some steps are missing, and show the step before");
            last = followsGap
                       ? std::make_shared<const RecordedFrame>(RecordedFrame{frame->roster, frame->rows, frame->flags})
                       : frame;
            entries = std::vector<Entry>();
        }
        return log;
    }

    std::map<std::int64_t, std::vector<Entry>> steps_;
    std::size_t rowCount_ = 0;
    QHash<QString, std::uint32_t> indexByKey_;
    QStringList keys_;
    Strings names_;
    std::vector<BodyId> ids_;
    double stepsPerSecond_ = 0;
};

} // namespace

const Format& trajectoryFormat() {
    static const Format format{.id = "trajectory",
                               .title = "a recording",
                               .recognises = [](const Contents& contents) { return isTrajectory(contents.bytes()); },
                               .read =
                                   [](const Contents& contents, const FormatOptions& options, Report& report) {
                                       TrajectoryReader reader;
                                       forEachTrajectoryRow(contents.bytes(), report,
                                                            [&](const TrajectoryRow& row) { reader.add(row); });
                                       return reader.finish(options.openScene, report);
                                   }};
    return format;
}

} // namespace topple
