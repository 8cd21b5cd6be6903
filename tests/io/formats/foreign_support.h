#pragma once

#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/paths.h"

namespace topple::test {

inline QByteArray foreignFixture(const QString& name) {
    return readFile(sourcePath("tests/fixtures/" + name));
}

inline bool notes(const Report& report, const QString& text) {
    return toQt(report.lines()).join('\n').contains(text);
}

inline bool closeTo(double actual, double expected, double tolerance = 1e-4) {
    return std::abs(actual - expected) <= tolerance;
}

inline bool closeTo(Vec2 actual, Vec2 expected, double tolerance = 1e-4) {
    return distance(actual, expected) <= tolerance;
}

struct Exported {
    QByteArray bytes;
    Report report;
};

inline Exported exportedAs(const QString& format, const Scene& scene) {
    Exported result;
    result.bytes = findFormat(format)->write({scene}, {}, result.report);
    return result;
}

/// The message of the FileError that the action throws, or an empty string.
template <class Action>
QString fileErrorOf(const Action& action) {
    try {
        action();
    } catch (const FileError& error) {
        return toQt(error.lines()).join('\n');
    }
    return {};
}

inline QString readingErrorOf(const QByteArray& bytes) {
    return fileErrorOf([&] { readScene(bytes); });
}

} // namespace topple::test
