#include "model/run/scripts.h"

#include "model/run/script_api.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace topple {
namespace {

Halt haltOf(const Script& design, const script::Error& error) {
    return {
        .reason = placeInScript(design, error.line) + ": " + error.message, .script = design.id, .line = error.line};
}

QJsonValue jsonOf(const ShownValue& shown) {
    return std::visit([](const auto& value) { return QJsonValue(value); }, shown.value);
}

} // namespace

struct Scripts::Running {
    /// Goes on from the variables of an earlier version of the script, if there are any.
    Running(Script script, QJsonObject remembered) : design(std::move(script)), kept(std::move(remembered)) {
        sandbox = std::make_unique<script::Sandbox>(scriptApi(), number(design.id));
        hasStarted = kept["started"].toBool();
        error = sandbox->load(design.source);
        if (error || !hasStarted)
            return;
        sandbox->printed.clear();
        if (kept.contains("random"))
            sandbox->randomState = kept["random"].toString().toULongLong(nullptr, 16);
        sandbox->variables().restore(kept);
        if (const QString excess = sandbox->variables().excess(); !excess.isEmpty())
            error = {0, excess};
    }

    QJsonObject memory(bool onlyChanges) const {
        QJsonObject all = error         ? kept
                          : !hasStarted ? QJsonObject()
                          : onlyChanges ? sandbox->variables().captureChanges()
                                        : sandbox->variables().capture();
        if (!error && hasStarted)
            all["random"] = QString::number(sandbox->randomState, 16);
        all["id"] = qint64(number(design.id));
        all["started"] = hasStarted;
        return all;
    }

    Script design;
    QJsonObject kept; ///< The remembered variables, which a broken script hands on unchanged.
    std::unique_ptr<script::Sandbox> sandbox;
    std::optional<script::Error> error;
    bool hasStarted = false;
    std::set<QString> warnedOf;
};

std::optional<Halt> problemOfScript(const Script& script) {
    const auto error = script::Sandbox(scriptApi(), number(script.id)).load(script.source);
    return error ? std::optional(haltOf(script, *error)) : std::nullopt;
}

Scripts::Scripts() = default;
Scripts::~Scripts() = default;

void Scripts::follow(const Run& run) {
    customNames_.reset();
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
            running_.emplace_back(script, old == before.end() ? QJsonObject() : old->memory(true));
    }
    if (running_.empty()) {
        values_.clear();
        keys_.clear();
    }
}

void Scripts::noteKey(const KeyChange& change) {
    constexpr std::size_t kMostKeys = 1000;
    if (!running_.empty() && keys_.size() < kMostKeys)
        keys_.push_back(change);
}

template <class Act>
std::optional<Halt> Scripts::takeTurns(Run& run, const Act& act) {
    std::set<BodyId> removed;
    for (Running& running : running_) {
        if (!running.design.enabled)
            continue;
        ScriptHost host{run, values_, customNames_, running.warnedOf, running.design};
        running.sandbox->host = &host;
        const std::optional<script::Error> error = running.error ? running.error : act(running, host);
        running.sandbox->host = nullptr;
        if (error)
            return haltOf(running.design, *error);
        for (const QString& line : std::exchange(running.sandbox->printed, {}))
            run.note({.type = RunEvent::Type::Print, .a = number(running.design.id), .text = line});
        removed.merge(host.removed);
    }
    run.remove(std::vector(removed.begin(), removed.end()));
    return std::nullopt;
}

std::optional<Halt> Scripts::beforeStep(Run& run) {
    followScripts(run);
    const std::vector<KeyChange> keys = std::exchange(keys_, {});
    return takeTurns(run, [&](Running& running, ScriptHost&) {
        script::Sandbox& sandbox = *running.sandbox;
        sandbox.refill();
        std::optional<script::Error> error;
        if (!std::exchange(running.hasStarted, true))
            error = sandbox.call("onStart", [](lua_State*) { return 0; });
        for (auto key = keys.begin(); key != keys.end() && !error; ++key) {
            error = sandbox.call("onKey", [&](lua_State* lua) {
                script::pushText(lua, key->key);
                lua_pushboolean(lua, key->down);
                return 2;
            });
        }
        return error ? error : sandbox.call("onStep", [&](lua_State* lua) {
            lua_pushnumber(lua, run.scene().timeAt(1));
            return 1;
        });
    });
}

std::optional<Halt> Scripts::afterStep(Run& run, const StepEvents& events) {
    return takeTurns(run, [&](Running& running, ScriptHost& host) -> std::optional<script::Error> {
        script::Sandbox& sandbox = *running.sandbox;
        for (const ContactEvent& contact : events.contacts) {
            const auto isThere = [&](BodyId id) {
                return run.scene().bodies.contains(id) && !host.removed.contains(id);
            };
            if (!isThere(contact.a) || !isThere(contact.b))
                continue;
            const auto pushContact = [&contact](lua_State* lua) {
                script::pushItem(lua, contact.a);
                script::pushItem(lua, contact.b);
                lua_pushnumber(lua, contact.impulse);
                return 3;
            };
            if (auto error = sandbox.call(contact.begins ? "onContact" : "onSeparate", pushContact))
                return error;
        }
        const QString excess = sandbox.variables().excess();
        return excess.isEmpty() ? std::nullopt : std::optional(script::Error{sandbox.lastLine(), excess});
    });
}

bool Scripts::anyDefines(const char* handler) const {
    return std::ranges::any_of(running_, [handler](const Running& running) {
        return running.design.enabled && !running.error && running.sandbox->defines(handler);
    });
}

bool Scripts::isIdle(const Run&) const {
    const auto waits = [](const Running& running) {
        return running.design.enabled && (running.error || !running.hasStarted);
    };
    return keys_.empty() && std::ranges::none_of(running_, waits) && !anyDefines("onStep");
}

bool Scripts::wantsContacts(const Run&) const {
    return anyDefines("onContact") || anyDefines("onSeparate");
}

QJsonObject Scripts::memory() const {
    if (running_.empty())
        return {};
    QJsonArray shown;
    for (const ShownValue& value : values_)
        shown << QJsonObject{{"name", value.name}, {"value", jsonOf(value)}};
    QJsonArray variables;
    for (const Running& running : running_)
        variables << running.memory(false);
    return {{"shown", shown}, {"variables", variables}};
}

void Scripts::recall(const Run& run, const QJsonObject& memory) {
    followed_ = ofKind<Script>(run.design());
    const QJsonArray variables = memory["variables"].toArray();
    for (const Script& script : followed_) {
        const auto own = std::find_if(variables.begin(), variables.end(), [&](const QJsonValue& each) {
            return each["id"].toInteger(-1) == number(script.id);
        });
        running_.emplace_back(script, own == variables.end() ? QJsonObject() : own->toObject());
    }
    for (const QJsonValueConstRef each : running_.empty() ? QJsonArray() : memory["shown"].toArray()) {
        const QJsonValue value = each.toObject()["value"];
        ShownValue shown{each.toObject()["name"].toString().left(ScriptHost::kLongestShown),
                         value.toString().left(ScriptHost::kLongestShown)};
        if (value.isDouble())
            shown.value = value.toDouble();
        else if (value.isBool())
            shown.value = value.toBool();
        if (values_.size() < ScriptHost::kMostShown && std::ranges::count(values_, shown.name, &ShownValue::name) == 0)
            values_.push_back(std::move(shown));
    }
}

void Scripts::capture(ByteWriter& out) const {
    if (running_.empty())
        return;
    // A replay must not repeat the warnings that were given before it.
    QJsonObject all = memory();
    QJsonArray warnings;
    for (const Running& running : running_) {
        for (const QString& member : running.warnedOf)
            warnings << QJsonObject{{"id", qint64(number(running.design.id))}, {"member", member}};
    }
    if (!warnings.isEmpty())
        all["warnings"] = warnings;
    out.putBlock(QJsonDocument(all).toJson(QJsonDocument::Compact));
    for (const KeyChange& key : keys_) {
        out.putBlock(key.key.toUtf8());
        out.put(key.down);
    }
}

void Scripts::restore(const Run& run, ByteReader& in) {
    const QJsonObject all = QJsonDocument::fromJson(in.takeBlock()).object();
    recall(run, all);
    for (const QJsonValueConstRef warning : all["warnings"].toArray()) {
        for (Running& running : running_) {
            if (warning.toObject().value("id").toInteger(-1) == number(running.design.id))
                running.warnedOf.insert(warning.toObject().value("member").toString());
        }
    }
    while (!in.atEnd())
        noteKey({QString::fromUtf8(in.takeBlock()), in.takeFlag()});
}

} // namespace topple
