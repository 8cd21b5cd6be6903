#include "io/formats/base/csv.h"
#include "io/formats/state/state_records.h"
#include "model/core/text.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple {
namespace {

constexpr qsizetype kMostBytesToHeadings = 1024;

/// Returns the headings, or none for another line, such as a title above them.
QStringList headingsIn(const QStringList& cells) {
    static const QRegularExpression gaps(R"([\s_-])");
    QStringList headings;
    for (const QString& cell : cells)
        headings << cell.toLower().remove(gaps);
    return headings.contains("step") && (headings.contains("id") || headings.contains("name")) ? headings
                                                                                               : QStringList();
}

void reportUnknown(const QStringList& cells, const QStringList& headings, const std::string& place, Report& report) {
    static const QStringList known{
        "", "step", "time", "id", "name", "x", "y", "angle", "vx", "vy", "angularvelocity", "awake"};
    for (qsizetype column = 0; column < headings.size(); ++column) {
        if (!known.contains(headings[column]))
            report.add(place, fmt::format("a trajectory has no column \"{}\", so it was left out",
                                          toStd(cells[column].left(40))));
        else if (!headings[column].isEmpty() && headings.indexOf(headings[column]) < column)
            throw FileError(place, fmt::format("has the heading \"{}\" twice", toStd(cells[column].left(40))));
    }
}

} // namespace

bool isTrajectory(const QByteArray& bytes) {
    const QByteArray start = bytes.left(kMostBytesToHeadings);
    bool hasHeadings = false;
    if (!start.trimmed().startsWith('{') && !start.trimmed().startsWith('['))
        forEachCsvLine(start, [&](const QStringList& cells) { hasHeadings |= !headingsIn(cells).isEmpty(); });
    return hasHeadings;
}

StateRecords readTrajectory(const QByteArray& bytes, Report& report) {
    QStringList headings;
    StateRecords records;
    std::optional<double> lastStep;
    qsizetype line = 0;
    forEachCsvLine(bytes, [&](const QStringList& cells) {
        const std::string place = fmt::format("line {}", ++line);
        if (cells.join(QString()).trimmed().isEmpty())
            return;
        if (headings.isEmpty()) {
            headings = headingsIn(cells);
            reportUnknown(cells, headings, place, report);
            return;
        }
        if (cells.size() != headings.size())
            throw FileError(place,
                            fmt::format("has {} cells, and the headings have {}", cells.size(), headings.size()));
        const auto textOf = [&](const char* heading) { return cells.value(headings.indexOf(heading)).trimmed(); };
        const auto numberOf = [&](const char* heading) -> std::optional<double> {
            if (!headings.contains(heading))
                return std::nullopt;
            bool isNumber = false;
            const double number = textOf(heading).replace(',', '.').toDouble(&isNumber);
            if (!isNumber || !(std::abs(number) < 1e30))
                throw FileError(
                    place, fmt::format("{} must be a number, not \"{}\"", heading, toStd(textOf(heading).left(40))));
            return number;
        };
        const std::optional<double> step = numberOf("step");
        if (step < lastStep)
            return;
        if (std::exchange(lastStep, step) != step && !std::exchange(records, {}).empty())
            report.addMinor({}, "the trajectory has several steps, of which the last was taken");
        PartialMotion motion{numberOf("x"),  numberOf("y"),  numberOf("angle"),
                             numberOf("vx"), numberOf("vy"), numberOf("angularvelocity")};
        if (const std::optional<double> awake = numberOf("awake"))
            motion.awake = *awake != 0;
        static const QRegularExpression zeroDecimals(R"([.,]0+$)");
        records.push_back({place, textOf("id").remove(zeroDecimals), textOf("name"), motion});
    });
    if (records.empty())
        throw FileError({}, "the trajectory has no rows");
    return records;
}

} // namespace topple
