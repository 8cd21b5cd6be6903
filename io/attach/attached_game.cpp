#include "io/attach/attached_game.h"

#include "model/workspace/qt_text.h"

#include <QUrlQuery>

namespace topple {
namespace {

/// The address of another Topple says which units it sends.
RowUnits rowUnitsOf(const QUrl& url, double pixelsPerMetre) {
    const QUrlQuery query(url);
    const bool isMetric = query.queryItemValue("units") == "si";
    return {isMetric ? std::nullopt : std::optional(pixelsPerMetre),
            placeNamed(query.queryItemValue("place")).value_or(isMetric ? Place::Origin : Place::Centre)};
}

} // namespace

AttachedGame::AttachedGame(const AttachOptions& options)
    : link_(options.address), feed_(options.design, rowUnitsOf(link_.url(), options.pixelsPerMetre)) {
    connect(&link_, &GameLink::received, this, &AttachedGame::take);
    connect(&link_, &GameLink::connected, this, &AttachedGame::statusChanged);
    connect(&link_, &GameLink::lost, this, [this](const QString& reason) {
        feed_.noteLoss();
        Q_EMIT warned(tr("no connection to %1: %2. Topple keeps trying").arg(link_.name(), reason));
        Q_EMIT statusChanged();
    });
    connect(&link_, &GameLink::refusedPage, this, [this](const QString& origin) {
        warnOnce(tr("a page from \"%1\" was refused. Serve the game from localhost").arg(origin));
    });
}

void AttachedGame::warnOnce(const QString& text) {
    constexpr qsizetype kMostWarnings = 50;
    if (warnings_.contains(text) || warnings_.size() == kMostWarnings)
        return;
    warnings_.insert(text);
    Q_EMIT warned(text);
}

void AttachedGame::take(const QByteArray& message, bool isText) {
    Report report;
    RecordedFramePtr frame;
    const Strings failure = failureOf([&] { frame = feed_.take(message, isText, report); });
    if (!failure.empty()) {
        feed_.noteGap();
        return warnOnce(tr("a frame was refused, and the recording goes on: %1").arg(toQt(failure.front())));
    }
    for (const QString& line : toQt(report.lines()))
        warnOnce(line);
    frame ? Q_EMIT frameArrived(frame) : Q_EMIT statusChanged();
}

} // namespace topple
