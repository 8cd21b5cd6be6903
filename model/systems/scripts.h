#pragma once

#include "model/run/system.h"

namespace topple {

namespace script {
class Sandbox;
}

/// Why the script cannot be loaded, if it cannot.
std::optional<Halt> problemOfScript(const Script& script);

/// Runs the scene's scripts. One whose source is edited goes on with the variables that it has changed.
class Scripts : public System {
public:
    Scripts();
    ~Scripts() override;

    void follow(const Run& run) override;
    void noteInput(const Input& input) override;
    std::optional<Halt> beforeStep(Run& run) override;
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    std::optional<Halt> noteSeparations(Run& run, std::span<const ContactEvent> events) override;
    bool isIdle(const Run& run) const override;
    bool wantsContacts(const Run& run) const override;
    void describe(WorldState& state) const override;
    void describe(Moment& moment) const override { moment.scripts = memory(); }
    void resume(const Run& run, const Moment& moment) override { recall(run, moment.scripts); }
    void capture(ByteWriter& out) const override;
    void restore(const Run& run, ByteReader& in) override;

private:
    struct Running;

    void followScripts(const Run& run);
    /// Lets each script that is on act, and then takes out the bodies that they have removed.
    template <class Act>
    std::optional<Halt> takeTurns(Run& run, const Act& act);
    std::optional<Halt> handleContacts(Run& run, std::span<const ContactEvent> contacts);
    bool anyDefines(const char* handler) const;
    JsonObject memory() const;
    void recall(const Run& run, const JsonValue& memory);

    Table<Script> followed_;
    std::vector<Running> running_;
    std::vector<Input> inputs_; ///< Those since the last step.
    std::optional<CameraAim> camera_;
    std::vector<ShownValue> values_;
    std::unique_ptr<struct DesignIndex> index_;
};

} // namespace topple
