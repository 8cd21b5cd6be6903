#include "app/commands/command.h"

#include "model/workspace/qt_text.h"

#include <cstdio>

namespace topple {
namespace {

[[noreturn]] void refuseOption(const QCommandLineParser& line, const QString& name, const QString& wanted) {
    throw UsageError{tr("--%1 takes %2, not \"%3\"").arg(name, wanted, line.value(name))};
}

} // namespace

void printResult(const QByteArray& bytes) {
    if (qsizetype(std::fwrite(bytes.constData(), 1, bytes.size(), stdout)) != bytes.size() || std::fflush(stdout) != 0)
        throw FileError({}, "the result cannot be written to standard output");
}

void printDiagnostic(const QString& prefix, QString text) {
    // Names from a file must not steer the terminal.
    std::ranges::replace_if(
        text, [](QChar c) { return c.category() == QChar::Other_Control && c != '\n'; }, QChar('?'));
    std::fprintf(stderr, "%s: %s\n", qUtf8Printable(prefix), qUtf8Printable(text));
}

void printWarning(const QString& text) {
    printDiagnostic(tr("warning"), text);
}

void printError(const QString& text) {
    printDiagnostic(tr("error"), text);
}

void printLine(const QString& text) {
    printDiagnostic(tr("script"), text);
}

void printReport(const QString& path, const Report& report) {
    for (const QString& line : toQt(report.lines()))
        printWarning(path + ": " + line);
}

std::int64_t integerOption(const QCommandLineParser& line, const QString& name, std::int64_t low, std::int64_t high) {
    bool isNumber = false;
    const std::int64_t value = line.value(name).toLongLong(&isNumber);
    if (!isNumber || value < low || value > high)
        refuseOption(line, name, tr("a whole number from %1 to %2").arg(low).arg(high));
    return value;
}

double numberOption(const QCommandLineParser& line, const QString& name, double low, double high) {
    bool isNumber = false;
    const double value = line.value(name).toDouble(&isNumber);
    if (!isNumber || !(value >= low && value <= high))
        refuseOption(line, name, tr("a number from %1 to %2").arg(low).arg(high));
    return value;
}

} // namespace topple
