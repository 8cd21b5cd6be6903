// What resources/viewer/host.js needs beyond topple.h, in order to draw a run and rewind it. Each run has a WebAssembly
// instance of its own, so there is one encoder.

#include "io/formats/base/plot_csv.h"
#include "io/runtime/c/c_call.h"
#include "io/stream/codecs/compact_encoder.h"
#include "model/run/keys.h"

using namespace topple;

namespace {

CompactEncoder encoder;
Bytes lent;

/// Keeps the function's bytes for the caller, who asks viewer_size() how many they are.
const char* lendBytes(ToppleRun* run, const auto& bytesOf) {
    return callFromC(run, [&](Runtime& runtime) { lent = bytesOf(runtime); }) ? lent.data() : nullptr;
}

/// Finding the keys reads every script, so they are kept while the design stays the same.
Strings keysToOffer(Runtime& runtime) {
    static Scene known;
    static Strings keys;
    if (const Scene& design = runtime.player().design(); !patchBetween(known, design).empty()) {
        known = design;
        keys = keysOf(design);
    }
    return keys;
}

Frame frameOf(Runtime& runtime, bool isRunning, bool withGhost) {
    Player& player = runtime.player();
    Frame frame = player.completeFrame(withGhost);
    frame.firstStep = player.present().firstStep();
    frame.lastStep = player.lastStep();
    frame.sceneNumber = runtime.sceneNumber();
    frame.jumpNumber = runtime.jumpNumber();
    frame.running = isRunning;
    return frame;
}

} // namespace

extern "C" {

/// Loads a run that can be rewound.
[[clang::export_name("viewer_load")]] ToppleRun* viewerLoad(const char* text, size_t size) {
    constexpr std::size_t kHistoryBytes = std::size_t{48} << 20; // A phone's tab has room for this.
    return loadFromC(text, size, kHistoryBytes);
}

[[clang::export_name("viewer_size")]] size_t viewerSize() {
    return lent.size();
}

/// Returns the next message of the compact stream, which is empty if nothing has changed.
[[clang::export_name("viewer_frame")]] const char* viewerFrame(ToppleRun* run, bool isRunning, bool withGhost,
                                                               bool startsOver) {
    return lendBytes(run, [&](Runtime& runtime) {
        const Presentation presentation{.interactive = true,
                                        .grabsAllowed = true,
                                        .playAllowed = true,
                                        .allControlsOpen = true,
                                        .keys = keysToOffer(runtime)};
        const bool hasNews =
            encoder.advance(frameOf(runtime, isRunning, withGhost), runtime.player().recording(), presentation, {});
        return startsOver ? encoder.keyframe(true) : hasNews ? encoder.delta() : Bytes();
    });
}

/// Returns five doubles: the step, the first and the last that can be sought, the steps a second, and 1 at rest.
[[clang::export_name("viewer_timeline")]] const double* viewerTimeline(ToppleRun* run) {
    static std::array<double, 5> numbers;
    Player& player = run->runtime.player();
    numbers = {double(player.step()), double(player.present().firstStep()), double(player.lastStep()),
               double(player.design().world.stepsPerSecond), double(run->runtime.isAtRest())};
    return numbers.data();
}

[[clang::export_name("viewer_seek")]] bool viewerSeek(ToppleRun* run, double step) {
    return callFromC(run, [&](Runtime& runtime) { runtime.seek(std::int64_t(step)); });
}

[[clang::export_name("viewer_control")]] bool viewerControl(ToppleRun* run, std::uint32_t id, float amount) {
    return callFromC(run, [&](Runtime& runtime) { runtime.moveControl(ControlId{id}, amount); });
}

/// The anchor is in the body's frame. With an id that no body has, it is in the world's.
[[clang::export_name("viewer_press")]] bool viewerPress(ToppleRun* run, std::uint32_t id, float x, float y) {
    return callFromC(run, [&](Runtime& runtime) {
        runtime.press(runtime.player().state()->transformOf(BodyId{id}).toWorld({x, y}), BodyId{id}, {x, y});
    });
}

/// After a jump in time the pointer is up, and a drag must not put it down again.
[[clang::export_name("viewer_drag")]] bool viewerDrag(ToppleRun* run, float x, float y) {
    const Vec2 target{std::clamp(x, -kWorldLimit, kWorldLimit), std::clamp(y, -kWorldLimit, kWorldLimit)};
    return callFromC(run, [&](Runtime& runtime) { runtime.setPointer(target, runtime.isPointerDown()); });
}

/// Returns the bytes of the picture, which are empty if the scene has none of that key.
[[clang::export_name("viewer_picture")]] const char* viewerPicture(ToppleRun* run, const char* key) {
    return lendBytes(run, [&](Runtime& runtime) {
        const std::vector<Picture> pictures = picturesOf(runtime.player().design());
        const auto found = std::ranges::find(pictures, textFromC(key), &Picture::key);
        return found == pictures.end() ? Bytes() : Bytes(found->bytes());
    });
}

[[clang::export_name("viewer_add_trials")]] bool viewerAddTrials(ToppleRun* run, bool isRange) {
    return callFromC(run, [&](Runtime& runtime) { isRange ? runtime.runTrialRange() : runtime.addTrial(); });
}

[[clang::export_name("viewer_trial_notice")]] const char* viewerTrialNotice(ToppleRun* run) {
    return lendBytes(run, [](Runtime& runtime) { return runtime.takeTrialNotice(); });
}

/// Removes so many rows from that one on.
[[clang::export_name("viewer_remove_trials")]] bool viewerRemoveTrials(ToppleRun* run, std::size_t first,
                                                                       std::size_t count) {
    const auto remove = [&](Trials& trials) {
        const auto from = trials.rows.begin() + std::ptrdiff_t(std::min(first, trials.rows.size()));
        trials.rows.erase(from, from + std::ptrdiff_t(std::min(count, std::size_t(trials.rows.end() - from))));
    };
    return callFromC(run, [&](Runtime& runtime) { runtime.changeTrials(remove); });
}

[[clang::export_name("viewer_chart_trials")]] bool viewerChartTrials(ToppleRun* run, std::size_t x, std::size_t y,
                                                                     std::size_t fit) {
    const auto choose = [&](Trials& trials) {
        std::tie(trials.x, trials.y, trials.fit) =
            std::tuple(x % kMaxTrialColumns, y % kMaxTrialColumns, FitKind(fit % 4));
    };
    return callFromC(run, [&](Runtime& runtime) { runtime.changeTrials(choose); });
}

[[clang::export_name("viewer_plots")]] const char* viewerPlots(ToppleRun* run) {
    return lendBytes(run, [](Runtime& runtime) {
        const Scene& design = runtime.player().design();
        std::vector<Plot> plots = design.view.plots;
        std::erase_if(plots, [&](const Plot& plot) { return !isForAudience(plot, design); });
        return plotsAsCsv(plots, design, runtime.player().recording(), true);
    });
}
}
