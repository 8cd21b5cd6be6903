#include "io/formats/topple/play_through_file.h"

#include "io/file_error.h"
#include "io/formats/json/json_writer.h"
#include "io/formats/json/text_decoding.h"
#include "io/formats/topple/item_reader.h"
#include "model/core/typos.h"
#include "model/fields/controls.h"
#include "model/run/keys.h"
#include "model/scene/state/spawning.h"

#include <set>

namespace topple {
namespace {

constexpr std::size_t kMaxPlayLines = 1'000'000;
constexpr auto kPlayKeys = std::to_array<std::string_view>(
    {"step", "key", "down", "grab", "anchor", "drag", "release", "kick", "impulse", "launch", "velocity", "blast",
     "radius", "strength", "pointer", "pulls", "control", "value", "hand"});

class PlayReader {
public:
    PlayReader(const Scene& design, std::int64_t firstStep, Report& report)
        : design_(design), firstStep_(firstStep), report_(report) {
        for (const Body& body : design.bodies)
            enabledCounts_[body.name] += body.enabled ? 1 : 0;
        for (const Body& body : design.bodies) {
            if (body.type == BodyType::Dynamic)
                dynamicNames_.insert(body.name);
        }
    }

    void readLine(const Json& json, int line) {
        if (!json.isObject())
            json.fail(R"(each line must be one object, such as {"step": 30, "key": "Up", "down": true})");
        ObjectReader object(json, 1);
        const Json step = object.take("step");
        next_ = {.step = step.toInteger(), .line = line};
        if (next_.step < 0 || next_.step > kMaxStep)
            step.fail(fmt::format("must be from 0 to {}", kMaxStep));
        for (const Json& member : json) {
            if (std::ranges::count(kPlayKeys, member.key()) > 0)
                continue;
            for (const std::string_view key : kPlayKeys) {
                if (differByATypo(member.key(), key))
                    member.fail(fmt::format("is no key of a play-through; did you mean \"{}\"?", key));
            }
            member.fail("is no key of a play-through");
        }
        json["control"].exists() ? readControl(object) : add(inputOf(object));
        for (const Json& member : json) {
            if (std::ranges::count(object.keys(), member.key(), &FileKey::name) == 0)
                member.fail("means nothing on this line");
        }
    }

    PlayThrough finish() {
        std::ranges::stable_sort(actions_, {}, &PlayerAction::step);
        if (!actions_.empty() && actions_.front().step < firstStep_) {
            actions_ = playThroughFrom(firstStep_, actions_);
            report_.add({}, fmt::format("the run is at step {} already, so earlier lines are skipped; to play them, "
                                        "reset the run or give --from-start",
                                        firstStep_));
        }
        std::set<std::uint32_t> down;
        std::set<std::uint32_t> holding;
        for (PlayerAction& each : actions_) {
            auto* pointer = std::get_if<PointerChange>(std::get_if<Input>(&each.action));
            if (pointer && pointer->type == PointerChange::Type::Up)
                down.erase(pointer->hand);
            else if (pointer && !down.insert(pointer->hand).second)
                pointer->type = PointerChange::Type::Move;
            const Input* input = std::get_if<Input>(&each.action);
            if (const auto* grab = std::get_if<Grab>(input))
                holding.insert(grab->hand);
            else if (const auto* drag = std::get_if<Drag>(input); drag && holding.insert(drag->hand).second)
                report_.add(fmt::format("line {}", each.line), "this drag follows no grab, and moves nothing");
        }
        return std::move(actions_);
    }

private:
    void add(std::variant<Input, ControlMove> action) { actions_.emplace_back(next_).action = std::move(action); }

    static Vec2 pointAt(const Json& json) {
        const Vec2 point = readVector(json);
        if (!isWithinWorld(point))
            json.fail("is too large");
        return point;
    }

    static float amountAt(const Json& json, float low, float high) {
        const float amount = json.toFloat();
        if (!(amount >= low && amount <= high))
            json.fail(fmt::format("must be from {:g} to {:g}", low, high));
        return amount;
    }

    /// A name is looked up when its step comes, as the body may be spawned. It gives kWorld here.
    BodyId bodyAt(const Json& json) {
        if (json.isNumber()) {
            const BodyId id{readId(json)};
            if (!design_.contains(id) && number(id) < kFirstSpawnedId)
                json.fail(fmt::format("there is no body {}", number(id)));
            return id;
        }
        next_.bodyName = json.toString();
        const auto named = enabledCounts_.find(next_.bodyName);
        if (named == enabledCounts_.end() || next_.bodyName.empty())
            json.fail(fmt::format("no body is named \"{}\"", firstCharacters(next_.bodyName, 40)));
        if (named->second > 1 && ofKind<Script>(design_).empty())
            json.fail(fmt::format("{} bodies are named \"{}\"; give an id", named->second,
                                  firstCharacters(next_.bodyName, 40)));
        return kWorld;
    }

    BodyId movedBodyAt(const Json& json) {
        const BodyId id = bodyAt(json);
        const Body* body = design_.bodies.find(id);
        if (id == kWorld ? !dynamicNames_.contains(next_.bodyName) : body && body->type != BodyType::Dynamic)
            report_.add(fmt::format("line {}", next_.line), "this body is not dynamic, so a player cannot move it");
        return id;
    }

    KeyChange keyOf(ObjectReader& object) {
        const Json name = object.take("key");
        KeyChange change{standardKeyName(name.toString()), object.take("down").toBool()};
        if (change.key.empty())
            name.fail(R"(needs a name such as "Up", "Space" or "A")");
        const auto isHeldBy = [&](const Control& control) { return control.heldKey() == change.key; };
        if (warnedOf_.insert(change.key).second && std::ranges::count(keys_, change.key) == 0 &&
            std::ranges::none_of(ofKind<Control>(design_), isHeldBy) && !scriptsMention(design_, change.key) &&
            !scriptsMention(design_, "onKey"))
            report_.add(fmt::format("line {}", next_.line),
                        fmt::format("nothing in the scene names the key \"{}\"", firstCharacters(change.key, 40)));
        return change;
    }

    Input inputOf(ObjectReader& object) {
        const auto has = [&](std::string_view key) { return object.json()[key].exists(); };
        const auto hand = [&] { return has("hand") ? readId(object.take("hand")) : kLocalHand; };
        const auto anchor = [&] { return has("anchor") ? pointAt(object.take("anchor")) : Vec2{}; };
        if (has("key"))
            return keyOf(object);
        if (has("grab"))
            return Grab{hand(), movedBodyAt(object.take("grab")), anchor()};
        if (has("drag"))
            return Drag{hand(), pointAt(object.take("drag"))};
        if (has("release") && object.take("release").toBool())
            return Release{hand()};
        if (has("kick"))
            return Kick{movedBodyAt(object.take("kick")), anchor(), pointAt(object.take("impulse"))};
        if (has("launch"))
            return Launch{movedBodyAt(object.take("launch")), pointAt(object.take("velocity"))};
        if (has("blast"))
            return Blast{pointAt(object.take("blast")), amountAt(object.take("radius"), 0.001F, kWorldLimit),
                         has("strength") ? std::optional(amountAt(object.take("strength"), 0, 1e12F)) : std::nullopt};
        if (has("pointer"))
            return PointerChange{hand(),
                                 object.take("down").toBool() ? PointerChange::Type::Down : PointerChange::Type::Up,
                                 pointAt(object.take("pointer")), has("pulls") ? bodyAt(object.take("pulls")) : kWorld};
        object.json().fail("a line needs one of key, grab, drag, release, kick, launch, blast, pointer and control");
    }

    const Control& controlAt(const Json& json) const {
        const Table<Control>& controls = ofKind<Control>(design_);
        const auto isMeant = [&](const Control& each) {
            return json.isNumber() ? number(each.id) == readId(json) : each.name == json.toString();
        };
        if (const auto count = std::ranges::count_if(controls, isMeant); count != 1)
            json.fail(fmt::format("{} named \"{}\"", count == 0 ? "no control is" : "several controls are",
                                  firstCharacters(json.toString(), 40)));
        return *std::ranges::find_if(controls, isMeant);
    }

    /// A button with a key also presses that, as it does for a person.
    void readControl(ObjectReader& object) {
        const Json name = object.take("control");
        const Control& control = controlAt(name);
        if (const std::string cause = whyUnbound(control, design_); !cause.empty())
            name.fail(cause);
        if (setsStart(control, design_) && next_.step > 0)
            name.fail("sets how a body starts, and so can be moved only at step 0");
        const Json value = object.take("value");
        const float amount = value.type() == Json::Type::Bool
                                 ? (value.toBool() ? control.maximum : control.minimum)
                                 : amountAt(value, std::min(control.minimum, control.maximum),
                                            std::max(control.minimum, control.maximum));
        if (control.type != ControlType::Button || !control.property.empty())
            add(ControlMove{control.id, amount});
        if (const std::string key = control.heldKey(); !key.empty())
            add(KeyChange{key, !letsGoOfButton(control, amount)});
    }

    const Scene& design_;
    std::int64_t firstStep_;
    Report& report_;
    Strings keys_ = keysOf(design_);
    std::set<std::string> warnedOf_;
    std::set<std::string> dynamicNames_;
    std::map<std::string, int> enabledCounts_; ///< For each name of a body.
    PlayerAction next_;
    PlayThrough actions_;
};

/// Writes the members of one action into an open object.
struct PlayWriter {
    JsonWriter& out;
    const Scene& design;
    std::string bodyName;

    JsonWriter& body(std::string_view key, BodyId id) const {
        return bodyName.empty() ? out.field(key, number(id)) : out.field(key, bodyName);
    }
    void hand(std::uint32_t number) const {
        if (number != kLocalHand)
            out.field("hand", number);
    }

    void operator()(const Input& input) const { std::visit(*this, input); }
    void operator()(const KeyChange& change) const { out.field("key", change.key).field("down", change.down); }
    void operator()(const Grab& grab) const { body("grab", grab.body).field("anchor", grab.anchor), hand(grab.hand); }
    void operator()(const Drag& drag) const { out.field("drag", drag.target), hand(drag.hand); }
    void operator()(const Release& release) const { out.field("release", true), hand(release.hand); }
    void operator()(const Kick& kick) const {
        body("kick", kick.body).field("impulse", kick.impulse).field("anchor", kick.anchor);
    }
    void operator()(const Launch& launch) const { body("launch", launch.body).field("velocity", launch.velocity); }
    void operator()(const Blast& blast) const {
        out.field("blast", blast.center).field("radius", blast.radius);
        if (blast.impulsePerMetre)
            out.field("strength", *blast.impulsePerMetre);
    }
    void operator()(const PointerChange& pointer) const {
        out.field("pointer", pointer.point).field("down", pointer.type != PointerChange::Type::Up);
        if (pointer.pulled != kWorld)
            body("pulls", pointer.pulled);
        hand(pointer.hand);
    }
    void operator()(const ControlMove& move) const {
        const std::string name = design.nameOf(move.control);
        const bool isNamed = !name.empty() && std::ranges::count(ofKind<Control>(design), name, &Control::name) == 1;
        (isNamed ? out.field("control", name) : out.field("control", number(move.control))).field("value", move.amount);
    }
};

} // namespace

PlayThrough readPlayThrough(std::string_view bytes, const Scene& design, std::int64_t firstStep, Report& report) {
    const std::string text = replaced(replaced(decodeText(bytes).utf8, "\r\n", "\n"), "\r", "\n");
    if (std::size_t(std::ranges::count(text, '\n')) > kMaxPlayLines)
        throw FileError({}, "a play-through may have at most a million lines");
    refuseConflictMarkers(text);
    PlayReader reader(design, firstStep, report);
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        std::string own = trimmed(rest.substr(0, rest.find('\n')));
        rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
        if (own.ends_with(','))
            own.pop_back();
        if (own.empty() || own.starts_with("//") || own.starts_with('#'))
            continue;
        try {
            reader.readLine(JsonDocument(own).root(), line);
        } catch (const FileError& error) {
            const Problem& problem = error.problems.front();
            const std::string place = problem.place.starts_with("line 1, ") ? problem.place.substr(8) : problem.place;
            throw FileError(fmt::format("line {}{}{}", line, place.empty() ? "" : ", ", place), problem.cause);
        }
    }
    return reader.finish();
}

Bytes writePlayThrough(const PlayThrough& actions, const Scene& design) {
    std::set<std::string> names;
    for (const Body& body : design.bodies)
        names.insert(body.name);
    Bytes bytes;
    for (const PlayerAction& each : actions) {
        JsonWriter out;
        out.beginObject(JsonWriter::Layout::Inline).field("step", each.step);
        std::visit(PlayWriter{out, design, names.contains(each.bodyName) ? each.bodyName : ""}, each.action);
        bytes += out.end().bytes();
    }
    return bytes;
}

} // namespace topple
