#pragma once

#include "io/formats/registry.h"

#include <QCommandLineParser>

namespace topple {

/// Differences also stands for a conflict, and for an expectation that does not hold.
enum class ExitStatus : std::uint8_t { Done = 0, Differences = 1, BadInput = 2, Halted = 3, Interrupted = 130 };

/// Thrown for a command line that makes no sense.
struct UsageError {
    QString message;
};

/// One word of the command line, such as `run`.
struct Command {
    QString name;
    QString summary;
    /// Name and description of each positional argument. All are required.
    std::vector<std::pair<QString, QString>> arguments;
    QList<QCommandLineOption> options;
    /// May throw UsageError and FileError, which end the program with a message and ExitStatus::BadInput.
    ExitStatus (*run)(const QCommandLineParser& line) = nullptr;
    bool drawsText = false;
    /// If there are any: the command opens the window, unless one of these options is given.
    QStringList optionsWithoutWindow;
};

void printResult(const QByteArray& bytes);
/// These print to standard error, as "prefix: text", "warning: text" and "error: text".
void printDiagnostic(const QString& prefix, QString text);
void printWarning(const QString& text);
void printError(const QString& text);
/// Prints a script's output to standard error as "script: ...".
void printLine(const QString& text);
void printReport(const QString& path, const Report& report);

/// Throws UsageError unless the option's value is a whole number in the range.
std::int64_t integerOption(const QCommandLineParser& line, const QString& name, std::int64_t low, std::int64_t high);
double numberOption(const QCommandLineParser& line, const QString& name, double low, double high);

} // namespace topple
