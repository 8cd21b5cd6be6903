// Usage: core_alone SCENE STEPS SAVED STREAM [auto]
// Resumes a scene, steps it, writes the saved scene and a keyframe of the stream, and prints the hash of the motion.
// With "auto", the scene runs from its start in that accuracy.

#include "io/formats/topple/scene_file.h"
#include "io/stream/codecs/compact_encoder.h"
#include "model/history/player.h"
#include "model/run/digest.h"

#include <fstream>
#include <iterator>

#if __has_include(<QtCore/QString>) || __has_include(<QString>)
#error "The core must not hand Qt to its users."
#endif

using namespace topple;

namespace {

int failWith(std::string_view cause) {
    fmt::print(stderr, "{}\n", cause);
    return 1;
}

Picture undecodedPicture(std::string_view key, Bytes bytes) {
    return {std::make_shared<const Bytes>(std::move(bytes)), std::string(key)};
}

int runAlone(const Strings& arguments) {
    std::ifstream input(arguments.at(1), std::ios::binary);
    Report report;
    const JsonDocument document(Bytes(std::istreambuf_iterator<char>(input), {}));
    SceneFile file = readToppleScene(document.root(), undecodedPicture, report);
    if (arguments.back() == "auto") {
        file.design.world.switchTo(Accuracy::Auto);
        file.moment.reset();
    }

    Player player;
    if (const std::string whyInexact = player.open(file.design, file.moment); !whyInexact.empty())
        return failWith(whyInexact);
    for (int left = std::stoi(arguments.at(2)); left > 0; --left) {
        if (const auto halt = player.advance())
            return failWith(halt->reason);
    }

    file.moment = player.moment();
    std::ofstream(arguments.at(3), std::ios::binary) << writeToppleScene(file);

    const Frame frame{
        .world = player.state(), .step = player.step(), .marks = std::make_shared<const std::vector<TimelineMarker>>()};
    CompactEncoder encoder;
    encoder.advance(frame, player.recording(), {}, {});
    std::ofstream(arguments.at(4), std::ios::binary) << encoder.keyframe(true);

    fmt::print("{}\n", motionHash(*frame.world));
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return runAlone({argv, argv + argc});
    } catch (const FileError& error) {
        return failWith(joined(error.lines(), "\n"));
    } catch (const std::exception& error) {
        return failWith(error.what());
    }
}
