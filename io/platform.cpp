#include "io/platform.h"

#include <QFile>
#include <QRegularExpression>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace topple::platform {
namespace {

std::atomic<bool> interruptSeen = false;

void noteInterrupt(int signal) {
    interruptSeen = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

void catchInterrupts() {
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

bool interrupted() {
    return interruptSeen;
}

void ignoreWriteSignals() {
#ifdef Q_OS_UNIX
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

QString resolvedPath(const QString& path) {
    std::error_code unknown;
    const std::filesystem::path resolved =
        weakly_canonical(absolute(QFile(path).filesystemFileName(), unknown), unknown);
    return unknown ? QString() : QFile(resolved).fileName();
}

bool isSameFile(const QString& first, const QString& second) {
    const std::filesystem::path a = QFile(first).filesystemFileName();
    const std::filesystem::path b = QFile(second).filesystemFileName();
    std::error_code unknown;
    const QString resolved = resolvedPath(first);
    return a == b || equivalent(a, b, unknown) || (!resolved.isEmpty() && resolved == resolvedPath(second));
}

std::optional<int> outputStreamAt([[maybe_unused]] const QString& path) {
#ifdef Q_OS_UNIX
    static const QRegularExpression numbered(R"(^/(?:dev|proc/self)/fd/(\d{1,9})$)");
    if (const auto match = numbered.match(path); match.hasMatch())
        return match.captured(1).toInt();
    struct stat named{};
    struct stat stream{};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (stat(QFile::encodeName(path).constData(), &named) == 0 && fstat(descriptor, &stream) == 0 &&
            named.st_dev == stream.st_dev && named.st_ino == stream.st_ino)
            return descriptor;
    }
#endif
    return std::nullopt;
}

bool standardOutputIsClosed() {
#ifdef Q_OS_UNIX
    pollfd output{.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
#else
    return false;
#endif
}

bool errorOutputIsTerminal() {
#ifdef Q_OS_UNIX
    return isatty(STDERR_FILENO) != 0;
#else
    return false;
#endif
}

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

} // namespace topple::platform
