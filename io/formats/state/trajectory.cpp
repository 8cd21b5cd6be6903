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

void forEachTrajectoryRow(const QByteArray& bytes, Report& report,
                          const std::function<void(const TrajectoryRow&)>& take) {
    QStringList headings;
    qsizetype line = 0;
    bool hasRows = false;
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
        const auto textOf = [&](QStringView heading) { return cells.value(headings.indexOf(heading)).trimmed(); };
        const auto numberOf = [&](QStringView heading) -> std::optional<double> {
            if (!headings.contains(heading))
                return std::nullopt;
            bool isNumber = false;
            const double number = textOf(heading).replace(',', '.').replace("Infinity", "inf").toDouble(&isNumber);
            if (!isNumber || (heading == u"step" && !(std::abs(number) < 1e14)))
                throw FileError(place, fmt::format("{} must be a number, not \"{}\"", toStd(heading.toString()),
                                                   toStd(textOf(heading).left(40))));
            return std::abs(number) < 1e30 ? number : NAN;
        };
        PartialMotion motion{numberOf(u"x"),  numberOf(u"y"),  numberOf(u"angle"),
                             numberOf(u"vx"), numberOf(u"vy"), numberOf(u"angularvelocity")};
        if (const std::optional<double> awake = numberOf(u"awake"))
            motion.awake = *awake != 0;
        static const QRegularExpression zeroDecimals(R"([.,]0+$)");
        hasRows = true;
        take({numberOf(u"step").value_or(0),
              textOf(u"time").replace(',', '.').toDouble(),
              {place, textOf(u"id").remove(zeroDecimals), textOf(u"name"), motion}});
    });
    if (!hasRows)
        throw FileError({}, "the trajectory has no rows");
}

StateRecords readTrajectory(const QByteArray& bytes, Report& report) {
    StateRecords records;
    std::optional<double> lastStep;
    forEachTrajectoryRow(bytes, report, [&](const TrajectoryRow& row) {
        if (row.step < lastStep)
            return;
        if (std::exchange(lastStep, row.step) != row.step && !std::exchange(records, {}).empty())
            report.addMinor({}, "the trajectory has several steps, of which the last was taken");
        records.push_back(row.record);
    });
    return records;
}

} // namespace topple
