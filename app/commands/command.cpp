#include "app/commands/command.h"

#include "model/workspace/qt_text.h"

#include <cstdio>

namespace topple {
namespace {

void printDiagnostic(const QString& prefix, QString text) {
    // Names from a file must not steer the terminal.
    std::ranges::replace_if(
        text, [](QChar c) { return c.category() == QChar::Other_Control && c != '\n'; }, QChar('?'));
    std::fprintf(stderr, "%s: %s\n", qUtf8Printable(prefix), qUtf8Printable(text));
}

} // namespace

void printResult(const QByteArray& bytes) {
    if (qsizetype(std::fwrite(bytes.constData(), 1, bytes.size(), stdout)) != bytes.size() || std::fflush(stdout) != 0)
        throw FileError({}, toStd(QObject::tr("the result cannot be written to standard output")));
}

void printWarning(const QString& text) {
    printDiagnostic(QObject::tr("warning"), text);
}

void printError(const QString& text) {
    printDiagnostic(QObject::tr("error"), text);
}

void printLine(const QString& text) {
    printDiagnostic(QObject::tr("script"), text);
}

void printReport(const QString& path, const Report& report) {
    for (const QString& line : toQt(report.lines()))
        printWarning(path + ": " + line);
}

std::int64_t integerOption(const QCommandLineParser& line, const QString& name, std::int64_t low, std::int64_t high) {
    bool isNumber = false;
    const std::int64_t value = line.value(name).toLongLong(&isNumber);
    if (!isNumber || value < low || value > high)
        throw UsageError{QObject::tr("--%1 takes a whole number from %2 to %3, not \"%4\"")
                             .arg(name)
                             .arg(low)
                             .arg(high)
                             .arg(line.value(name))};
    return value;
}

double numberOption(const QCommandLineParser& line, const QString& name, double low, double high) {
    bool isNumber = false;
    const double value = line.value(name).toDouble(&isNumber);
    if (!isNumber || !(value >= low && value <= high))
        throw UsageError{QObject::tr("--%1 takes a number from %2 to %3, not \"%4\"")
                             .arg(name)
                             .arg(low)
                             .arg(high)
                             .arg(line.value(name))};
    return value;
}

} // namespace topple
