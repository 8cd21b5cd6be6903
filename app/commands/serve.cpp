#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "io/platform.h"
#include "io/stream/addresses.h"
#include "io/stream/server/stream_server.h"
#include "model/workspace/workspace.h"

#include <QEventLoop>
#include <QTimer>

#include <cstdio>

namespace topple {

namespace {

StreamOptions streamOptionsOf(const QCommandLineParser& line) {
    const QString host = line.value("host");
    StreamOptions options{.address = host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(host),
                          .port = quint16(integerOption(line, "port", 0, 65535)),
                          .token = line.value("token").toUtf8(),
                          .publicAddress = line.value("public-address"),
                          .allowedOrigins = line.values("allow-origin"),
                          .playAllowed = line.isSet("allow-play"),
                          .rate = int(integerOption(line, "rate", 1, 240)),
                          .maxConnections = int(integerOption(line, "max-connections", 1, 100'000))};
    if (options.address.isNull())
        throw UsageError{tr("--host needs an IP address, such as 127.0.0.1 or 0.0.0.0, not \"%1\"").arg(host)};
    if (line.isSet("token") && options.token.isEmpty())
        throw UsageError{tr("--token must not be empty")};
    return options;
}

void reportRelayProblems(const StreamServer& server) {
    QObject::connect(&server, &StreamServer::statusChanged, [&server, last = QString()]() mutable {
        const QString& problem = server.status().relay.problem;
        if (!problem.isEmpty() && problem != last)
            printWarning(tr("cannot publish, and will keep trying: %1").arg(problem));
        last = problem;
    });
}

ExitStatus serveUntilStopped(Workspace& workspace, const QCommandLineParser& line, const StreamOptions& options) {
    Simulation& simulation = workspace.simulation();
    StreamServer server(simulation, options);
    server.passControlsTo(workspace, options.playAllowed);
    server.setGrabsAllowed(line.isSet("allow-grabs"));
    server.setCopiesAllowed(line.isSet("allow-copies"));
    QByteArray links = "Serving on " + server.link().toEncoded() + '\n';
    if (!server.publicLink().isEmpty())
        links += "Public at " + server.publicLink().toEncoded() + '\n';
    if (line.isSet("publish")) {
        const QUrl relayLink = server.publishTo(QUrl(line.value("publish")), options.token);
        reportRelayProblems(server);
        links += "Relayed at " + relayLink.toEncoded() + '\n';
    }

    QEventLoop loop;
    QObject::connect(&simulation, &Simulation::halted, &loop, [&](const QString& reason) {
        printError(reason);
        loop.exit(int(ExitStatus::Halted));
    });
    QTimer interruptCheck;
    QObject::connect(&interruptCheck, &QTimer::timeout, &loop, [&] {
        if (platform::interrupted())
            loop.exit(int(ExitStatus::Done));
    });
    interruptCheck.start(100);
    platform::catchInterrupts();

    printResult(links);
    std::fflush(stdout);
    simulation.setRunning(!line.isSet("paused"));
    return ExitStatus(loop.exec());
}

ExitStatus runServe(const QCommandLineParser& line) {
    const StreamOptions options = streamOptionsOf(line);
    if (const auto problem = problemOfRelayAddress(QUrl(line.value("publish"))); problem && line.isSet("publish"))
        throw UsageError{"--publish: " + *problem};
    SceneFile file = loadSceneToRun(line.positionalArguments().constLast(), line, EditedPictures::Take).file;

    Workspace workspace;
    workspace.simulation().keepNoHistory();
    QObject::connect(&workspace.simulation(), &Simulation::resumedInexactly, &printWarning);
    QObject::connect(&workspace.simulation(), &Simulation::lostBodies, &printWarning);
    workspace.open(std::move(file));
    workspace.settle();
    try {
        return serveUntilStopped(workspace, line, options);
    } catch (const StreamError& error) {
        printError(error.message);
        return ExitStatus::BadInput;
    }
}

} // namespace

Command serveCommand() {
    const StreamOptions defaults;
    return {
        .name = "serve",
        .summary = tr("Runs a scene in real time and streams it to browsers"),
        .arguments = {{"FILE", tr("The scene, in any supported format")}},
        .options = {{"host", tr("The address to listen on. Any but loopback needs a token."), "ADDRESS",
                     defaults.address.toString()},
                    {"port", tr("The port; 0 picks a free one."), "PORT", QString::number(defaults.port)},
                    {"token",
                     tr("What every request must carry as token=, at a relay too. Random if needed and not given."),
                     "TOKEN"},
                    {"allow-origin", tr("A further origin whose pages may connect. May be repeated."), "ORIGIN"},
                    {"public-address", tr("Where viewers reach this server through a proxy or a tunnel."), "URL"},
                    {"allow-grabs", tr("Lets viewers grab bodies.")},
                    {"allow-play", tr("Lets viewers play, pause, reset and press the scene's keys.")},
                    {"allow-copies",
                     tr("Lets viewers run and download the whole scene, hidden items and scripts too.")},
                    {"rate", tr("The most frames to send a second."), "HERTZ", QString::number(defaults.rate)},
                    {"max-connections", tr("The most viewers at one time."), "COUNT",
                     QString::number(defaults.maxConnections)},
                    {"paused", tr("Shows the scene without running it.")},
                    {"publish", tr("Also sends the stream to a relay, at a ws:// or wss:// address."), "URL"}},
        .run = runServe,
    };
}

} // namespace topple
