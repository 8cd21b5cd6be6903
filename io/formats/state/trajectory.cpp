#include "io/formats/state/trajectory.h"

#include "io/formats/base/csv.h"
#include "io/formats/json/text_repair.h"

#include <QRegularExpression>

namespace topple {

bool isTrajectory(const QByteArray& bytes) {
    static const QRegularExpression heading(R"(\A\s*"?step"?\s*[,;\t])", QRegularExpression::CaseInsensitiveOption);
    return heading.match(QString::fromUtf8(decodeText(bytes.left(256)).utf8)).hasMatch();
}

StateRecords readTrajectory(const QByteArray& bytes, Report& report) {
    QStringList headings;
    StateRecords records;
    std::optional<double> lastStep;
    qsizetype line = 0;
    forEachCsvLine(bytes, [&](const QStringList& cells) {
        const QString place = QObject::tr("line %1").arg(++line);
        if (cells.join(QString()).trimmed().isEmpty())
            return;
        if (headings.isEmpty()) {
            for (const QString& cell : cells)
                headings << cell.trimmed().toLower();
            return;
        }
        if (cells.size() != headings.size())
            throw FileError(
                place, QObject::tr("has %1 cells, and the headings have %2").arg(cells.size()).arg(headings.size()));
        const auto textOf = [&](const char* heading) { return cells.value(headings.indexOf(heading)).trimmed(); };
        const auto numberOf = [&](const char* heading) -> std::optional<double> {
            if (!headings.contains(heading))
                return std::nullopt;
            bool isNumber = false;
            const double number = textOf(heading).replace(',', '.').toDouble(&isNumber);
            if (!isNumber || !(std::abs(number) < 1e30))
                throw FileError(place,
                                QObject::tr("%1 must be a number, not \"%2\"").arg(heading, textOf(heading).left(40)));
            return number;
        };
        const std::optional<double> step = numberOf("step");
        if (step < lastStep)
            return;
        if (std::exchange(lastStep, step) != step && !std::exchange(records, {}).empty())
            report.addMinor({}, QObject::tr("the trajectory has several steps, of which the last was taken"));
        PartialMotion motion{numberOf("x"),  numberOf("y"),  numberOf("angle"),
                             numberOf("vx"), numberOf("vy"), numberOf("angularvelocity")};
        if (const std::optional<double> awake = numberOf("awake"))
            motion.awake = *awake != 0;
        records.push_back({place, textOf("id"), textOf("name"), motion});
    });
    if (records.empty())
        throw FileError({}, QObject::tr("the trajectory has no rows"));
    return records;
}

} // namespace topple
