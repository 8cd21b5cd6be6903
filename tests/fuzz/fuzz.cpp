// The libFuzzer targets. TOPPLE_FUZZ_TARGET chooses one; its seeds are written into the folder TOPPLE_FUZZ_CORPUS.

#include "io/attach/game_feed.h"
#include "io/formats/base/format.h"
#include "io/formats/disk.h"
#include "io/formats/merge/scene_merge.h"
#include "io/formats/registry.h"
#include "io/formats/topple/play_through_file.h"
#include "io/runtime/runtime.h"
#include "io/stream/server/access.h"
#include "io/stream/server/viewer_message.h"
#include "model/history/search/oddities.h"
#include "model/run/resume.h"
#include "model/script/scanner.h"
#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/recipes.h"
#include "tests/support/paths.h"

#include <QDir>

#include <functional>
#include <map>

namespace topple {
namespace {

struct Target {
    std::function<void(const QByteArray&)> run;
    std::function<QByteArrayList()> seeds;
};

void require(bool holds, const char* promise) {
    if (!holds)
        qFatal("Broken promise: %s", promise);
}

QByteArrayList fixtures(const QString& folder) {
    QByteArrayList contents;
    for (const QFileInfo& file :
         QDir(test::sourcePath("tests/fixtures/" + folder)).entryInfoList({"*.json", "*.svg"}, QDir::Files))
        contents << readFile(file.filePath());
    return contents;
}

const Scene& machine() {
    static const Scene scene = readSceneFile(test::sourcePath("tests/fixtures/every-joint.topple.json")).file.design;
    return scene;
}

void takeSteps(Run& run, int count) {
    for (int step = 0; step < count && !run.advance(); ++step) {
    }
}

Scene machineIn(Accuracy accuracy) {
    Scene scene = machine();
    scene.world.accuracy = accuracy;
    return scene;
}

Run machineAfter(int steps, Accuracy accuracy = Accuracy::Plain) {
    Run run(machineIn(accuracy), standardSystems());
    run.apply(KeyChange{"Right", true});
    run.apply(Grab{.body = BodyId(7)});
    takeSteps(run, steps);
    return run;
}

void runReader(const Format* format, const QByteArray& bytes) {
    SceneFile file;
    Report report;
    try {
        const Contents contents(bytes);
        if (!format->recognises(contents))
            return;
        file = format->read(contents, {}, report);
    } catch (const FileError& error) {
        return require(!error.problems.empty(), "a refusal has a reason");
    }
    require(problemsOf(file.design).empty(), "what is read is valid");
    const QByteArray saved = writeScene(file);
    require(writeScene(readScene(saved).file) == saved, "a saved file opens, and saves to the same bytes");
    for (const Format* other : allFormats().subspan(1))
        require(JsonDocument(toStd(other->write(file, {}, report))).root().exists(), "an export is JSON");
    // Slow settings would only make the fuzzer wait.
    if (file.design.world.subSteps.value_or(1) <= 4) {
        Run run = resume(file.design, standardSystems(), file.moment.value_or(Moment())).run;
        takeSteps(run, 2);
    }
}

void runState(const QByteArray& bytes) {
    Draft draft(machine(), nullptr);
    Report report;
    try {
        applyState(bytes, {}, draft, report);
    } catch (const FileError&) {
        return require(draft.scene == machine(), "a refused state changes nothing");
    }
    require(problemsOf(draft.scene).empty(), "an applied state leaves a valid scene");
}

void runEngineBlock(const QByteArray& bytes) {
    for (const Accuracy accuracy : {Accuracy::Plain, Accuracy::Auto}) {
        if (std::optional<Run> run = Run::restore({0, machineIn(accuracy), toStd(bytes), standardSystems()}))
            takeSteps(*run, 3);
    }
}

Scene actors(const QString& source = {}) {
    Scene scene = readSceneFile(test::sourcePath("tests/fixtures/every-actor.topple.json")).file.design;
    if (!source.isEmpty())
        ofKind<Script>(scene).put({ofKind<Script>(scene).begin()->id, "fuzzed", toStd(source)});
    return scene;
}

Run actorsAfter(int steps) {
    Run run(actors(), standardSystems());
    takeSteps(run, steps);
    return run;
}

void runScript(const QByteArray& bytes) {
    const auto scanned = script::scanned(bytes.toStdString());
    const auto* code = std::get_if<std::string>(&scanned);
    require(!code || std::ranges::count(*code, '\n') == bytes.count('\n'), "scanning keeps the lines");
    Run run(actors(QString::fromUtf8(bytes)), standardSystems());
    if (run.advance())
        return;
    Run resumed(run.keyframe());
    const bool halts = run.advance().has_value();
    require(halts == resumed.advance().has_value() && (halts || run.capture() == resumed.capture()),
            "a script resumes exactly");
}

/// As readable variables, and as a capture.
void runScriptState(const QByteArray& bytes) {
    static const Scene scene = actors();
    Run run(scene, standardSystems(), {.step = 1, .scripts = JsonValue::parse(toStd(bytes)).members()});
    writeScene({scene, momentOf(run)});
    takeSteps(run, 2);
    if (std::optional<Run> restored = Run::restore({1, scene, toStd(bytes), standardSystems()}))
        takeSteps(*restored, 2);
}

QByteArrayList scriptSeeds() {
    const Scene scene = actors();
    QByteArrayList sources{toQt(ofKind<Script>(scene).begin()->source).toUtf8(),
                           "x = #[==[ # ]==] --[[ # ]] y = #'\\'#'"};
    for (const Recipe& recipe : allRecipes())
        sources << toQt(recipe.scriptFor(actors(), {}).source).toUtf8();
    return sources;
}

QByteArrayList scriptStateSeeds() {
    const Run run = actorsAfter(90);
    return {toQtBytes(run.capture()), toQtBytes(JsonValue(run.readableMoment().scripts).compactText())};
}

void runRequest(const QByteArray& bytes) {
    const std::optional<HttpRequest> request = parseHttpRequest(bytes);
    if (!request)
        return;
    require(AccessRules{.token = randomToken()}.refusalOf(*request).has_value(), "no request passes without the token");
    const QByteArray head = HttpResponse().head(request->headers.value("origin"));
    require(head.count('\r') == head.count("\r\n") && head.count('\n') == head.count("\r\n") &&
                head.count("\r\n\r\n") == 1,
            "a request cannot add lines to its response");
}

void runViewerMessage(const QByteArray& bytes) {
    const std::optional<ViewerMessage> message = parseViewerMessage(bytes);
    if (!message)
        return;
    require(problemsOf(Motion{message->point}).empty(), "a viewer's point lies within the world");
    Run run(machine(), standardSystems());
    const bool grabs = message->type == ViewerMessage::Type::Grab;
    run.apply(grabs ? Grab{1, message->body, message->point} : Grab{1, BodyId(7)});
    run.apply(Drag{1, grabs ? Vec2() : message->point});
    takeSteps(run, 3);
}

void runPlayThrough(const QByteArray& bytes) {
    static const Scene scene = actors();
    failureOf([&] {
        Report report;
        Player player;
        player.open(scene);
        player.play(readPlayThrough(toStd(bytes), scene, 0, report));
        for (int step = 0; step < 3 && !player.advance(); ++step) {
        }
    });
}

QByteArrayList playThroughSeeds() {
    return {R"({"step": 0, "grab": "rocket", "anchor": [0, 0], "hand": 2}
{"step": 1, "pointer": [1, 2], "down": true, "pulls": 2}
{"step": 1, "launch": 3, "velocity": [1, 2]}
{"step": 2, "blast": [1, 2], "radius": 2, "strength": 1}
{"step": 2, "key": "Left", "down": true})"};
}

/// Each line is a message of a game. Its recording must save, open and be searched.
void runFrames(const QByteArray& bytes) {
    GameFeed feed(machine(), {});
    Player player;
    player.open(feed.design(), {}, feed.newRecording());
    for (const QByteArray& message : bytes.split('\n').mid(0, 8)) {
        Report report;
        RecordedFramePtr frame;
        failureOf([&] { frame = feed.take(message, message.startsWith('[') || message.startsWith('{'), report); });
        player.apply(Edit{feed.design(), {}});
        if (frame)
            player.addFrame(frame, true);
    }
    Oddities oddities;
    findStep(player, -1, oddities, [](double) { return false; });
    const SceneFile file{player.design(), player.moment(), {}, std::make_shared<FrameLog>(*player.recordedFrames())};
    require(failureOf([&] { readScene(writeScene(file)); }).empty(), "a recording opens");
}

QByteArrayList frameSeeds() {
    const std::array row{2.0F, 400.0F, 620.0F, 0.5F, 1.0F, -1.0F, 0.25F};
    return {
        "[[1, 0, 5, 0, 0, 0, 0], [90, 4, null, 0, 1, 2, 3]]\n" +
            QByteArray(reinterpret_cast<const char*>(row.data()), sizeof row),
        R"({"probe": 1, "format": "matter", "rate": 60, "joints": [3], "scene": {"bodies": [{"id": 2, "x": 1, "y": 2, "radius": 9}], "constraints": [{"id": 3, "bodyB": 2}]}})"
        "\n[[2, 1, 2, 0, 0, 0, 0]]",
        R"({"probe": 1, "format": "rube", "scene": {"body": [{"id": 2, "type": 2, "fixture": [{"circle": {"radius": 1}}]}]}})"
        "\n[[2, 1, 2, 0, 0, 0, 0]]"};
}

/// The bytes are their side. What merges without a conflict must open.
void runMerge(const QByteArray& bytes) {
    static const QByteArray base = writeScene({machine()});
    static const QByteArray ours = writeScene({actors()});
    MergeResult result;
    if (failureOf([&] { result = mergeScenes(base, ours, bytes); }).empty() && result.conflicts.empty())
        require(failureOf([&] { Runtime().open(toStd(result.text)); }).empty(), "a clean merge opens");
}

QByteArrayList nativeSeeds() {
    const Moment moment = momentOf(machineAfter(20));
    SceneFile small = readScene(readFile(test::sourcePath("tests/fixtures/rube/cart.json"))).file;
    small.design.view = {"Cart", "Rolls", Bounds{{0, 0}, {4, 3}}, BodyId(1), {{{BodyId{1}, "speed"}}}};
    small.snapshots.push_back({"start", std::make_shared<Moment>(momentOf(Run(small.design, standardSystems())))});
    return fixtures({}) << writeScene({machine(), moment}) << writeScene(small);
}

QByteArrayList stateSeeds() {
    Report report;
    return fixtures("state") << findFormat("ammo")->write({machine()}, {}, report) << QByteArray(56, '\0')
                             << "step,time,id,name,x,y,angle,vx,vy,angularVelocity,awake\n1,0.1,2,a,1,2,3,4,5,6,1\n"
                             << R"({"step": 3, "bodies": [{"id": 2, "position": [8, 9], "angle": 1, "awake": false}]})";
}

QByteArrayList requestSeeds() {
    return {"GET /scene.json?format=matter&token=a%20b HTTP/1.1\r\nHost: localhost:8080\r\n\r\n",
            "GET /?format=json HTTP/1.1\r\nHost: [::1]:80\r\nOrigin: http://127.0.0.1\r\nUpgrade: websocket\r\n\r\n"};
}

QByteArrayList viewerSeeds() {
    return {R"({"type": "grab", "body": 6, "anchor": [0.1, 0]})", R"({"type": "drag", "target": [3, 4]})",
            R"({"type": "inspect", "body": 2})", R"({"type": "release"})"};
}

const Target& chosenTarget() {
    static const std::map<QByteArray, Target> targets{
        {"topple", {std::bind_front(runReader, findFormat("topple")), nativeSeeds}},
        {"matter", {std::bind_front(runReader, findFormat("matter")), std::bind_front(fixtures, "matter")}},
        {"rube", {std::bind_front(runReader, findFormat("rube")), std::bind_front(fixtures, "rube")}},
        {"svg", {std::bind_front(runReader, &svgFormat()), std::bind_front(fixtures, "svg")}},
        {"physics-editor",
         {std::bind_front(runReader, &physicsEditorFormat()), std::bind_front(fixtures, "physics-editor")}},
        {"http", {runRequest, requestSeeds}},
        {"viewer", {runViewerMessage, viewerSeeds}},
        {"play-through", {runPlayThrough, playThroughSeeds}},
        {"frames", {runFrames, frameSeeds}},
        {"merge", {runMerge, nativeSeeds}},
        {"state", {runState, stateSeeds}},
        {"script", {runScript, scriptSeeds}},
        {"variables", {runScriptState, scriptStateSeeds}},
        {"engine",
         {runEngineBlock,
          [] {
              return QByteArrayList{toQtBytes(machineAfter(0).capture()), toQtBytes(machineAfter(90).capture()),
                                    toQtBytes(machineAfter(90, Accuracy::Auto).capture())};
          }}},
    };
    static const auto chosen = targets.find(qgetenv("TOPPLE_FUZZ_TARGET"));
    if (chosen == targets.end())
        qFatal("TOPPLE_FUZZ_TARGET names no target; see tests/fuzz/run.");
    return chosen->second;
}

} // namespace
} // namespace topple

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    const QString corpus = qEnvironmentVariable("TOPPLE_FUZZ_CORPUS");
    int index = 0;
    for (const QByteArray& seed : corpus.isEmpty() ? QByteArrayList() : topple::chosenTarget().seeds())
        topple::writeFile(corpus + QString("/seed-%1").arg(index++), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Not copied, so that the sanitizer sees any read past the end.
    topple::chosenTarget().run(QByteArray::fromRawData(reinterpret_cast<const char*>(data), qsizetype(size)));
    return 0;
}
