#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "app/commands/stepping.h"
#include "model/systems/scripts.h"
#include "model/workspace/qt_text.h"

namespace topple {
namespace {

ExitStatus checkScene(const QCommandLineParser& line) {
    const QString path = line.positionalArguments().front();
    const SceneFile file = loadSceneToRun(path, line, EditedPictures::Leave).file;
    Problems problems;
    for (const Script& script : ofKind<Script>(file.design)) {
        if (const auto halt = script.enabled ? problemOfScript(script) : std::nullopt)
            problems.push_back({toStd(path), halt->reason});
    }
    if (!problems.empty())
        throw FileError(problems);
    Player player;
    openForCommand(player, file, path);
    printResult(tr("%1: valid; bodies: %2, joints: %3, step: %4\n")
                    .arg(path, QString::number(file.design.bodies.size()), QString::number(file.design.joints.size()),
                         QString::number(player.step()))
                    .toUtf8());
    return ExitStatus::Done;
}

} // namespace

Command checkCommand() {
    return {"check",
            tr("Validates a scene, naming each problem and its place"),
            {{"FILE", tr("A scene in any format")}},
            {},
            checkScene};
}

} // namespace topple
