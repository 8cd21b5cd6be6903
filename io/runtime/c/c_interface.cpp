#include "io/file_error.h"
#include "io/runtime/c/c_call.h"
#include "io/runtime/run_report.h"

#include <mutex>

using namespace topple;

namespace {

/// Keeps the function's text in a member of the run, and lends it to the caller.
const char* lendText(ToppleRun* run, std::string ToppleRun::* member, std::string (*textOf)(Runtime&)) {
    return callFromC(run, [&](Runtime& runtime) { run->*member = textOf(runtime); }) ? (run->*member).c_str() : nullptr;
}

/// Has the function fill a list of the run, and lends it to the caller. An empty list is not null.
template <class Element>
const Element* lendList(ToppleRun* run, std::vector<Element> ToppleRun::* member, size_t* count, const auto& fill) {
    const bool isFilled = callFromC(run, [&](Runtime& runtime) {
        (run->*member).clear();
        (run->*member).reserve(1);
        fill(runtime, run->*member);
    });
    if (count)
        *count = isFilled ? (run->*member).size() : 0;
    return isFilled ? (run->*member).data() : nullptr;
}

ToppleEvent eventForC(const Runtime::Event& event) {
    static_assert(int(RunEvent::Type::Print) == TopplePrint);
    const std::uint32_t b = event.type == RunEvent::Type::Spawn ? number(event.templateIds[0]) : event.b;
    return {event.step, ToppleEventType(event.type), event.a, b, event.impulse, event.sensor, event.text.c_str()};
}

} // namespace

ToppleRun* topple_load(const char* text, size_t size) {
    return loadFromC(text, size, 0);
}

void topple_free(ToppleRun* run) {
    delete run;
}

const char* topple_warnings(ToppleRun* run) {
    return lendText(run, &ToppleRun::warnings, [](Runtime& runtime) { return joined(runtime.warnings(), "\n"); });
}

bool topple_step(ToppleRun* run, int64_t count) {
    static std::mutex box2d; // Box2D counts in globals, so only one thread may step it.
    return callFromC(run, [count](Runtime& runtime) {
        std::optional<std::lock_guard<std::mutex>> lock;
        if (runtime.player().design().world.isPlain())
            lock.emplace(box2d);
        runtime.step(count);
    });
}

bool topple_reset(ToppleRun* run) {
    return callFromC(run, [](Runtime& runtime) { runtime.reset(); });
}

bool topple_key(ToppleRun* run, const char* name, bool down) {
    return callFromC(run, [&](Runtime& runtime) { runtime.setKey(textFromC(name), down); });
}

bool topple_pointer(ToppleRun* run, double x, double y, bool down) {
    const auto narrowed = [](double coordinate) { return float(std::clamp(coordinate, -1e30, 1e30)); };
    return callFromC(run, [&](Runtime& runtime) { runtime.setPointer({narrowed(x), narrowed(y)}, down); });
}

bool topple_play(ToppleRun* run, const char* lines) {
    return callFromC(run, [&](Runtime& runtime) { runtime.play(textFromC(lines)); });
}

bool topple_control(ToppleRun* run, const char* name, double value) {
    return callFromC(run, [&](Runtime& runtime) { runtime.moveControl(textFromC(name), value); });
}

bool topple_get(ToppleRun* run, const char* name, ToppleValue* value) {
    ToppleValue result{ToppleNone, NAN, ""};
    const bool isRead = callFromC(run, [&](Runtime& runtime) {
        const Scalar scalar = runtime.get(textFromC(name));
        if (const auto* flag = std::get_if<bool>(&scalar))
            result = {ToppleFlag, double(*flag), ""};
        else if (const auto* integer = std::get_if<std::int64_t>(&scalar))
            result = {ToppleNumber, double(*integer), ""};
        else if (const auto* real = std::get_if<double>(&scalar))
            result = {ToppleNumber, *real, ""};
        else if (const auto* text = std::get_if<std::string>(&scalar))
            result = {ToppleText, NAN, (run->valueText = *text).c_str()};
    });
    if (value)
        *value = result;
    return isRead;
}

bool topple_set(ToppleRun* run, const char* name, double number) {
    return callFromC(run, [&](Runtime& runtime) { runtime.set(textFromC(name), number); });
}

bool topple_set_text(ToppleRun* run, const char* name, const char* text) {
    return callFromC(run, [&](Runtime& runtime) { runtime.set(textFromC(name), textFromC(text)); });
}

const TopplePose* topple_poses(ToppleRun* run, size_t* count) {
    return lendList(run, &ToppleRun::poses, count, [](Runtime& runtime, std::vector<TopplePose>& poses) {
        const WorldState& state = *runtime.player().state();
        for (Slot slot = 0; slot < state.scene.bodies.slotCount(); ++slot) {
            if (const Body* body = state.scene.bodies.atSlot(slot); body && body->enabled) {
                const Motion& motion = state.motions[slot];
                poses.push_back({number(body->id), motion.position.x, motion.position.y, motion.angle});
            }
        }
    });
}

const ToppleEvent* topple_events(ToppleRun* run, size_t* count) {
    return lendList(run, &ToppleRun::events, count, [run](Runtime& runtime, std::vector<ToppleEvent>& events) {
        run->eventSources = runtime.events();
        std::ranges::transform(run->eventSources, std::back_inserter(events), eventForC);
    });
}

const char* topple_report(ToppleRun* run) {
    return lendText(run, &ToppleRun::report,
                    [](Runtime& runtime) { return runReport(*runtime.player().state(), runtime.player().step()); });
}

const char* topple_save(ToppleRun* run) {
    return lendText(run, &ToppleRun::saved, [](Runtime& runtime) { return runtime.save(); });
}

bool topple_restore(ToppleRun* run, const char* text, size_t size) {
    const bool wasBroken = run && std::exchange(run->isBroken, false);
    const bool isOpen = callFromC(run, [&](Runtime& runtime) {
        if (!text)
            throw FileError({}, "the scene's text is NULL");
        runtime.open({text, size});
    });
    if (wasBroken && !isOpen)
        run->isBroken = true;
    return isOpen;
}
