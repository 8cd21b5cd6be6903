#pragma once

#include "io/formats/disk.h"
#include "tests/support/paths.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace topple::test {

/// Runs the real program, without a display, in a folder of its own.
class Terminal {
public:
    struct Outcome {
        int status = -1;
        QByteArray out;
        QByteArray err;
    };

    void start(QProcess& process, const QStringList& arguments, const QString& program = programPath()) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(variable);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start(program, arguments);
    }

    static Outcome finish(QProcess& process) {
        const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
    }

    Outcome topple(const QString& line) const {
        QProcess process;
        start(process, QProcess::splitCommand(line));
        return finish(process);
    }

    /// In the command, $0 is the program.
    Outcome shell(const QString& command) const {
        QProcess process;
        start(process, {"-c", command, programPath()}, "sh");
        return finish(process);
    }

    QString pathOf(const QString& name) const { return folder_.filePath(name); }
    void put(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(pathOf(name)).path());
        writeFile(pathOf(name), bytes);
    }
    QByteArray get(const QString& name) const { return readFile(pathOf(name)); }

private:
    QTemporaryDir folder_;
};

} // namespace topple::test
