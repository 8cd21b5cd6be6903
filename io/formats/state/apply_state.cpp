#include "io/formats/foreign/foreign_ids.h"
#include "io/formats/matter/centres.h"
#include "io/formats/state/state_records.h"
#include "model/edit/joints/untwisting.h"
#include "model/workspace/qt_text.h"

#include <set>

namespace topple {
namespace {

class StateApplier {
public:
    StateApplier(Draft& draft, const FormatOptions& options, Report& report)
        : draft_(draft), options_(options), report_(report) {
        for (const Body& body : draft.scene.bodies) {
            if (!body.name.empty())
                bodiesByName_[composed(toQt(body.name))].push_back(body.id);
        }
    }

    void apply(const StateRecords& records) {
        std::map<BodyId, const StateRecord*> matches;
        for (const StateRecord& record : records) {
            const std::optional<BodyId> id = match(record);
            if (id && !matches.insert_or_assign(*id, &record).second)
                report_.add(record.where, "the body is listed more than once; the last entry counts");
        }
        std::map<BodyId, float> angles;
        for (const auto& [id, record] : matches) {
            if (record->motion.angle && record->lacksWholeTurns)
                angles[id] = *record->motion.angle;
        }
        chooseWholeTurns(angles, draft_);
        for (const auto& [id, record] : matches) {
            PartialMotion motion = record->place == Place::Centre ? motionOfOrigin(id, record->motion) : record->motion;
            if (angles.contains(id))
                motion.angle = angles[id];
            applyTo(id, *record, motion);
        }
        for (const Body& body : draft_.scene.bodies) {
            if (body.type == BodyType::Dynamic && !matches.contains(body.id))
                report_.add(describe(body), "not in the state, and left as it was");
        }
    }

private:
    Pose centreOf(BodyId id) const {
        return matter::centreAtScale(*draft_.scene.bodies.find(id), options_.pixelsPerMetre);
    }

    PartialMotion motionOfOrigin(BodyId id, PartialMotion ofCentre) const {
        const Pose centre = centreOf(id);
        if (centre == Pose())
            return ofCentre;
        const Pose now = draft_.motionOf(id).pose();
        const Pose given{{*ofCentre.x, *ofCentre.y}, ofCentre.angle.value_or((now * centre).angle)};
        // A rounded angle would swing a distant origin about.
        ofCentre.overlay(
            PartialMotion::pose(movesBeyondRounding(now * centre, given) ? given * centre.inverse() : now));
        return ofCentre;
    }

    void applyTo(BodyId id, const StateRecord& record, PartialMotion motion) {
        const Motion now = draft_.motionOf(id);
        if (record.placesCenterOfMass && motion.x && motion.y) {
            const Vec2 lever = rotated(massOf(*draft_.scene.bodies.find(id)).center, motion.angle.value_or(now.angle));
            *motion.x -= lever.x;
            *motion.y -= lever.y;
        }
        const Motion wanted = motion.appliedTo(now);
        if (const Problems problems = problemsOf(wanted); !problems.empty())
            throw FileError(record.where, problems.front().text());

        if (draft_.scene.bodies.find(id)->moves()) {
            applyFlags(id, record);
            draft_.setMotion(id, motion);
        } else if (movesBeyondRounding(now.pose(), wanted.pose())) {
            draft_.setMotion(id, PartialMotion::pose(wanted.position, wanted.angle));
            report_.add(record.where, "the body is static, so it took only the pose");
        }
    }

    /// Systems differ in whether an accent is a character of its own.
    static QString composed(const QString& name) { return name.normalized(QString::NormalizationForm_C); }

    std::optional<BodyId> match(const StateRecord& record) const {
        if (const auto id = fittingId(record.id); id && draft_.scene.bodies.contains(BodyId(*id)))
            return BodyId(*id);
        const std::vector<BodyId> named =
            bodiesByName_.value(composed(record.id), bodiesByName_.value(composed(record.name)));
        if (named.size() == 1)
            return named.front();
        if (record.id.isEmpty() && record.name.isEmpty()) {
            report_.add(record.where, "skipped, as the entry has no id");
        } else {
            report_.add(fmt::format("id \"{}\"", toStd((record.id.isEmpty() ? record.name : record.id).left(40))),
                        named.empty() ? "skipped, as no body has this id or name"
                                      : "skipped, as several bodies have this name");
        }
        return {};
    }

    void applyFlags(BodyId id, const StateRecord& record) {
        draft_.change(id, [&](Body& body) {
            const auto before = std::pair(body.allowSleep, body.enabled);
            body.allowSleep = record.allowSleep.value_or(body.allowSleep);
            body.enabled = record.enabled.value_or(body.enabled);
            if (before != std::pair(body.allowSleep, body.enabled))
                report_.add(describe(body), "the activation state changed whether the body may sleep or is enabled");
        });
    }

    /// Rows list static bodies too, to a few hundredths of a pixel and a thousandth of a radian.
    bool movesBeyondRounding(const Pose& from, const Pose& to) const {
        return distance(from.position, to.position) > 0.05 / options_.pixelsPerMetre ||
               std::abs(from.angle - to.angle) > 0.001F;
    }

    Draft& draft_;
    const FormatOptions& options_;
    Report& report_;
    QHash<QString, std::vector<BodyId>> bodiesByName_;
};

} // namespace

void applyStateRecords(const StateRecords& records, const FormatOptions& options, Draft& draft, Report& report) {
    Draft changed = draft;
    StateApplier(changed, options, report).apply(records);
    draft = std::move(changed);
}

} // namespace topple
