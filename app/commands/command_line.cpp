#include "app/commands/command_line.h"

#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "io/platform.h"
#include "model/physics/box2d/library.h"
#include "model/workspace/qt_text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QGuiApplication>
#include <QTemporaryDir>

#include <new>

namespace topple {
namespace {

std::vector<Command> allCommands() {
    std::vector<Command> commands{
        runCommand(),    sweepCommand(),  convertCommand(), checkCommand(),  diffCommand(),
        renderCommand(), recordCommand(), serveCommand(),   attachCommand(),
    };
    for (Command& command : commands)
        command.options += readingOptions();
    commands.push_back(mergeCommand()); // These two read no pictures, and no other format.
    commands.push_back(galleryCommand());
    return commands;
}

QString usageOf(const Command& command) {
    QString usage = "topple " + command.name;
    for (const auto& [name, description] : command.arguments)
        usage += ' ' + name;
    return usage;
}

QString helpRow(const QString& left, const QString& right) {
    return "  " + (left + "  ").leftJustified(31) + right + '\n';
}

QString overview() {
    QString text = tr("Topple: a sandbox and state editor for 2D physics.\n\nUsage:\n");
    text += helpRow("topple [FILE]", tr("Opens the editor"));
    for (const Command& command : allCommands())
        text += helpRow(usageOf(command), command.summary);
    return text + helpRow("topple COMMAND --help", tr("Lists a command's options")) +
           helpRow("topple --version", tr("Prints the version"));
}

QString helpOf(const Command& command) {
    QString text = tr("Usage: %1 [OPTIONS]\n%2\n\n").arg(usageOf(command), command.summary);
    for (const auto& [name, description] : command.arguments)
        text += helpRow(name, description);
    for (const QCommandLineOption& option : command.options) {
        const QString fallback = option.defaultValues().join(' ');
        text += helpRow("--" + option.names().last() + ' ' + option.valueName(),
                        option.description() + (fallback.isEmpty() ? "" : tr(" (default %1)").arg(fallback)));
    }
    return text;
}

ExitStatus printVersion() {
    printResult("topple " + QCoreApplication::applicationVersion().toUtf8() + '\n');
    return ExitStatus::Done;
}

ExitStatus execute(const Command& command) {
    QCommandLineParser line;
    line.addOptions(command.options);
    line.addOptions({QCommandLineOption(QStringList{"h", "help"}), QCommandLineOption("version")});
    if (!line.parse(QCoreApplication::arguments().mid(1)))
        throw UsageError{line.errorText()};
    if (line.isSet("version"))
        return printVersion();
    if (line.isSet("help")) {
        printResult(helpOf(command).toUtf8());
        return ExitStatus::Done;
    }
    if (line.positionalArguments().size() != std::ssize(command.arguments))
        throw UsageError{tr("expected: %1").arg(usageOf(command))};
    return command.run(line);
}

std::unique_ptr<QCoreApplication> applicationFor(const Command& command, int& argc, char** argv) {
    const QStringList windowless = command.optionsWithoutWindow + QStringList{"h", "help", "version"};
    const auto needsNoWindow = [&](const char* word) {
        return word[0] == '-' && windowless.contains(QString(word).section('=', 0, 0).remove('-'));
    };
    if (!command.optionsWithoutWindow.isEmpty() && argc > 2 && std::none_of(argv, argv + argc, needsNoWindow))
        return applicationForWindow(argc, argv);
    if (!command.drawsText)
        return std::make_unique<QCoreApplication>(argc, argv);
    // Fonts need a platform. This one needs no display, where a desktop's theme or input method would look for one.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("QT_IM_MODULE");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt looks into this folder as it starts, and complains where there is no session to provide one.
    const QTemporaryDir runtimeFolder;
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(runtimeFolder.path()));
    return std::make_unique<QGuiApplication>(argc, argv);
}

ExitStatus dispatch(int& argc, char** argv, QString& helpCommand) {
    const QString first = argc > 1 ? QString::fromLocal8Bit(argv[1]) : QString();
    for (const Command& command : allCommands()) {
        if (command.name != first)
            continue;
        const auto application = applicationFor(command, argc, argv);
        helpCommand = "topple " + command.name + " --help";
        return execute(command);
    }
    if (first == "--version" || first == "-v")
        return printVersion();
    if (first == "--help" || first == "-h" || first == "help") {
        printResult(overview().toUtf8());
        return ExitStatus::Done;
    }
    if (first.startsWith('-'))
        throw UsageError{tr("unknown option %1").arg(first)};
    if (argc > 2 || (argc == 2 && !QFileInfo::exists(first)))
        throw UsageError{QFileInfo::exists(first) ? tr("the editor opens one file at a time")
                                                  : tr("\"%1\" is neither a command nor a file").arg(first)};
    return runEditor(argc, argv, first);
}

} // namespace

ExitStatus runCommandLine(int& argc, char** argv) {
    platform::ignoreWriteSignals();
    if (const QString mismatch = toQt(box2dMismatch()); !mismatch.isEmpty()) {
        printError(mismatch);
        return ExitStatus::BadInput;
    }
    QString helpCommand = "topple --help";
    ExitStatus status = ExitStatus::BadInput;
    try {
        std::ranges::for_each(toQt(failureOf([&] { status = dispatch(argc, argv, helpCommand); })), printError);
    } catch (const UsageError& error) {
        printError(tr("%1\nSee \"%2\".").arg(error.message, helpCommand));
    }
    return status;
}

} // namespace topple
