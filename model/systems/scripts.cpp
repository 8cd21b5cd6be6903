#include "model/systems/scripts.h"

#include "model/core/text.h"
#include "model/systems/script_api.h"

#include <charconv>

namespace topple {
namespace {

Halt haltOf(const Script& design, const script::Error& error) {
    return {
        .reason = placeInScript(design, error.line) + ": " + error.message, .script = design.id, .line = error.line};
}

std::optional<script::Error> tellOf(const Input& input, script::Sandbox& sandbox) {
    const auto pushVector = [](lua_State* lua, Vec2 vector) {
        script::pushFloat(lua, vector.x);
        script::pushFloat(lua, vector.y);
    };
    if (const auto* key = std::get_if<KeyChange>(&input))
        return sandbox.call("onKey", [&](lua_State* lua) {
            return script::pushBytes(lua, key->key), lua_pushboolean(lua, key->down), 2;
        });
    if (const auto* launch = std::get_if<Launch>(&input))
        return sandbox.call("onLaunch", [&](lua_State* lua) {
            return script::pushItem(lua, launch->body), pushVector(lua, launch->velocity), 3;
        });
    const auto& pointer = std::get<PointerChange>(input);
    return sandbox.call("onPointer", [&](lua_State* lua) {
        return pushVector(lua, pointer.point), lua_pushboolean(lua, pointer.type == PointerChange::Type::Down), 3;
    });
}

/// A capture has a key's name and 0 or 1, or else an empty name and one of these.
enum class InputTag : std::uint8_t { Launch = 2, Pointer };

void putInput(ByteWriter& out, const Input& input) {
    const auto* key = std::get_if<KeyChange>(&input);
    out.putBlock(key ? key->key : "");
    if (key)
        return out.put(key->down);
    const auto* launch = std::get_if<Launch>(&input);
    const auto* pointer = std::get_if<PointerChange>(&input);
    const Vec2 vector = launch ? launch->velocity : pointer->point;
    out.put(launch ? InputTag::Launch : InputTag::Pointer);
    out.put(launch ? number(launch->body) : std::uint32_t(pointer->type));
    out.put(vector.x);
    out.put(vector.y);
}

Input takeInput(ByteReader& in) {
    const std::string key = in.takeText();
    const auto tag = in.take<InputTag>();
    if (tag == InputTag::Launch)
        return Launch{in.take<BodyId>(), {in.takeFloat(), in.takeFloat()}};
    if (tag == InputTag::Pointer)
        return PointerChange{
            kLocalHand, PointerChange::Type(in.take<std::uint32_t>()), {in.takeFloat(), in.takeFloat()}};
    return KeyChange{key, tag != InputTag{}};
}

JsonObject jsonOf(const CameraAim& aim) {
    JsonObject json =
        aim.follow ? JsonObject{{"follow", number(*aim.follow)}} : JsonObject{{"x", aim.center.x}, {"y", aim.center.y}};
    if (aim.width)
        json["width"] = *aim.width;
    return json;
}

CameraAim cameraAimOf(const JsonValue& json) {
    const auto within = [&](const char* key, double low, double high) {
        return float(std::clamp(json[key].number().value_or(0), low, high));
    };
    CameraAim aim{.center = {within("x", -kWorldLimit, kWorldLimit), within("y", -kWorldLimit, kWorldLimit)}};
    if (const auto id = json["follow"].integer())
        aim.follow = BodyId(*id);
    if (json["width"].number())
        aim.width = within("width", kLeastViewScale, kMostViewScale);
    return aim;
}

} // namespace

struct Scripts::Running {
    /// Goes on from the remembered variables, if there are any. After an edit they are those of another source.
    Running(Script script, JsonValue remembered, bool isEdited)
        : design(std::move(script)), kept(std::move(remembered)) {
        sandbox = std::make_unique<script::Sandbox>(scriptApi(), number(design.id));
        hasStarted = kept["started"] == true;
        error = sandbox->load(design.source);
        if (error || !hasStarted)
            return;
        sandbox->printed.clear();
        if (const std::string& digits = kept["random"].text(); kept.members().contains("random")) {
            sandbox->randomState = 0;
            std::from_chars(digits.data(), digits.data() + digits.size(), sandbox->randomState, 16);
        }
        isEdited ? sandbox->variables().restoreAfterEdit(kept) : sandbox->variables().restore(kept);
        if (const std::string excess = sandbox->variables().excess(); !excess.empty())
            error = {0, excess};
    }

    JsonObject memory(bool onlyChanges) const {
        JsonObject all = error         ? kept.members()
                         : !hasStarted ? JsonObject()
                         : onlyChanges ? sandbox->variables().captureChanges()
                                       : sandbox->variables().capture();
        if (!error && hasStarted)
            all["random"] = fmt::format("{:x}", sandbox->randomState);
        all["id"] = number(design.id);
        all["started"] = hasStarted;
        return all;
    }

    Script design;
    JsonValue kept; ///< The remembered variables, which a broken script hands on unchanged.
    std::unique_ptr<script::Sandbox> sandbox;
    std::optional<script::Error> error;
    bool hasStarted = false;
    std::set<std::string> warnedOf;
    /// The pairs whose beginning it was not told of, as a body had gone. They separate within the same step.
    std::set<std::uint64_t> untold;
};

std::optional<Halt> problemOfScript(const Script& script) {
    const auto error = script::Sandbox(scriptApi(), number(script.id)).load(script.source);
    return error ? std::optional(haltOf(script, *error)) : std::nullopt;
}

Scripts::Scripts() : index_(std::make_unique<DesignIndex>()) {}
Scripts::~Scripts() = default;

void Scripts::follow(const Run& run) {
    index_ = std::make_unique<DesignIndex>();
    followScripts(run);
}

void Scripts::followScripts(const Run& run) {
    const Table<Script>& scripts = ofKind<Script>(run.design());
    if (scripts.sharesAllWith(followed_))
        return;
    followed_ = scripts;
    std::vector<Running> before = std::exchange(running_, {});
    for (const Script& script : scripts) {
        const auto old = std::ranges::find(before, script.id, [](const Running& each) { return each.design.id; });
        if (old != before.end() && old->design.source == script.source)
            running_.emplace_back(std::move(*old)).design = script;
        else
            running_.emplace_back(script, old == before.end() ? JsonObject() : old->memory(true), true);
    }
    if (running_.empty()) {
        values_.clear();
        inputs_.clear();
        camera_.reset();
    }
}

void Scripts::noteInput(const Input& input) {
    constexpr std::size_t kMostInputs = 1000;
    if (!running_.empty() && inputs_.size() < kMostInputs)
        inputs_.push_back(input);
}

void Scripts::describe(WorldState& state) const {
    state.values = values_;
    state.camera = camera_;
}

template <class Act>
std::optional<Halt> Scripts::takeTurns(Run& run, const Act& act) {
    std::set<BodyId> removed;
    for (Running& running : running_) {
        if (!running.design.enabled)
            continue;
        ScriptHost host{run, values_, camera_, *index_, running.warnedOf, running.design};
        running.sandbox->host = &host;
        const std::optional<script::Error> error = running.error ? running.error : act(running, host);
        running.sandbox->host = nullptr;
        if (error)
            return haltOf(running.design, *error);
        for (const std::string& line : std::exchange(running.sandbox->printed, {}))
            run.note({.type = RunEvent::Type::Print, .a = number(running.design.id), .text = line});
        removed.merge(host.removed);
    }
    run.remove(std::vector(removed.begin(), removed.end()));
    return std::nullopt;
}

std::optional<Halt> Scripts::beforeStep(Run& run) {
    followScripts(run);
    const std::vector<Input> inputs = std::exchange(inputs_, {});
    return takeTurns(run, [&](Running& running, ScriptHost&) {
        script::Sandbox& sandbox = *running.sandbox;
        sandbox.refill();
        std::optional<script::Error> error;
        if (!std::exchange(running.hasStarted, true))
            error = sandbox.call("onStart", [](lua_State*) { return 0; });
        for (auto input = inputs.begin(); input != inputs.end() && !error; ++input)
            error = tellOf(*input, sandbox);
        if (!error)
            error = sandbox.callDueTimers();
        const double seconds = run.scene().timeAt(1);
        if (!error)
            error = sandbox.call("onStep", [&](lua_State* lua) { return lua_pushnumber(lua, seconds), 1; });
        sandbox.countDownTimers(seconds);
        return error;
    });
}

std::optional<Halt> Scripts::afterStep(Run& run, const StepEvents& events) {
    return handleContacts(run, events.contacts);
}

std::optional<Halt> Scripts::noteSeparations(Run& run, std::span<const ContactEvent> events) {
    return handleContacts(run, events);
}

std::optional<Halt> Scripts::handleContacts(Run& run, std::span<const ContactEvent> contacts) {
    return takeTurns(run, [&](Running& running, ScriptHost& host) -> std::optional<script::Error> {
        script::Sandbox& sandbox = *running.sandbox;
        for (const ContactEvent& contact : contacts) {
            const auto isThere = [&](BodyId id) {
                return run.scene().bodies.contains(id) && !host.removed.contains(id);
            };
            const std::uint64_t pair = keyOfBodies(contact.a, contact.b);
            if (contact.begins && !(isThere(contact.a) && isThere(contact.b))) {
                running.untold.insert(pair);
                continue;
            }
            if (running.untold.erase(pair) > 0)
                continue;
            host.readsDeparted = !contact.begins;
            const auto pushContact = [&contact](lua_State* lua) {
                script::pushItem(lua, contact.a);
                script::pushItem(lua, contact.b);
                lua_pushnumber(lua, contact.impulse);
                return 3;
            };
            if (auto error = sandbox.call(contact.begins ? "onContact" : "onSeparate", pushContact))
                return error;
        }
        const std::string excess = sandbox.variables().excess();
        return excess.empty() ? std::nullopt : std::optional(script::Error{sandbox.lastLine(), excess});
    });
}

bool Scripts::anyDefines(const char* handler) const {
    return std::ranges::any_of(running_, [handler](const Running& running) {
        return running.design.enabled && !running.error && running.sandbox->defines(handler);
    });
}

bool Scripts::isIdle(const Run&) const {
    const auto waits = [](const Running& running) {
        return running.design.enabled && (running.error || !running.hasStarted || running.sandbox->hasTimers());
    };
    return inputs_.empty() && std::ranges::none_of(running_, waits) && !anyDefines("onStep");
}

bool Scripts::wantsContacts(const Run&) const {
    return anyDefines("onContact") || anyDefines("onSeparate");
}

JsonObject Scripts::memory() const {
    if (running_.empty())
        return {};
    JsonArray shown;
    const auto toJson = [](const auto& content) { return JsonValue(content); };
    for (const auto& [name, value] : values_)
        shown.emplace_back(JsonObject{{"name", name}, {"value", std::visit(toJson, value)}});
    JsonArray variables;
    for (const Running& running : running_)
        variables.emplace_back(running.memory(false));
    JsonObject all{{"shown", shown}, {"variables", variables}};
    if (camera_)
        all["camera"] = jsonOf(*camera_);
    return all;
}

void Scripts::recall(const Run& run, const JsonValue& memory) {
    followed_ = ofKind<Script>(run.design());
    const JsonArray& variables = memory["variables"].elements();
    for (const Script& script : followed_) {
        const auto own =
            std::ranges::find_if(variables, [&](const JsonValue& each) { return each["id"] == number(script.id); });
        running_.emplace_back(script, own == variables.end() ? JsonValue() : *own, false);
    }
    if (running_.empty())
        return;
    if (memory["camera"].isObject())
        camera_ = cameraAimOf(memory["camera"]);
    for (const JsonValue& each : memory["shown"].elements()) {
        const JsonValue& value = each["value"];
        ShownValue shown{firstCharacters(each["name"].text(), ScriptHost::kLongestShown),
                         firstCharacters(value.text(), ScriptHost::kLongestShown)};
        if (const auto amount = value.number())
            shown.value = *amount;
        else if (const auto flag = value.flag())
            shown.value = *flag;
        if (values_.size() < ScriptHost::kMostShown && std::ranges::count(values_, shown.name, &ShownValue::name) == 0)
            values_.push_back(std::move(shown));
    }
}

void Scripts::capture(ByteWriter& out) const {
    if (running_.empty())
        return;
    // A replay must not repeat the warnings that were given before it.
    JsonObject all = memory();
    JsonArray warnings;
    for (const Running& running : running_) {
        for (const std::string& member : running.warnedOf)
            warnings.emplace_back(JsonObject{{"id", number(running.design.id)}, {"member", member}});
    }
    if (!warnings.empty())
        all["warnings"] = warnings;
    out.putBlock(JsonValue(std::move(all)).compactText());
    for (const Input& input : inputs_)
        putInput(out, input);
}

void Scripts::restore(const Run& run, ByteReader& in) {
    const JsonValue all = JsonValue::parse(in.takeBlock());
    recall(run, all);
    for (const JsonValue& warning : all["warnings"].elements()) {
        for (Running& running : running_) {
            if (warning["id"] == number(running.design.id))
                running.warnedOf.insert(warning["member"].text());
        }
    }
    while (!in.atEnd())
        noteInput(takeInput(in));
}

} // namespace topple
