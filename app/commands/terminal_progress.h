#pragma once

#include "io/platform.h"

#include <QElapsedTimer>
#include <QString>

#include <cstdio>
#include <utility>

namespace topple {

/// Shows how far a command is on one line of standard error, if that is a terminal.
class TerminalProgress {
public:
    /// The noun is what is counted, such as "step".
    TerminalProgress(QString noun, std::int64_t total) : noun_(std::move(noun)), total_(total) { sinceShown_.start(); }
    ~TerminalProgress() { clear(); }

    void show(std::int64_t done) {
        constexpr int kMilliseconds = 250;
        if (!wanted_ || !sinceShown_.hasExpired(kMilliseconds))
            return;
        const QString text = QString("%1 %2 of %3 (%4%)")
                                 .arg(noun_)
                                 .arg(done)
                                 .arg(total_)
                                 .arg(int(100.0 * double(done) / double(total_)));
        std::fprintf(stderr, "\r%s", qUtf8Printable(text));
        shown_ = true;
        sinceShown_.restart();
    }

    void clear() {
        if (std::exchange(shown_, false))
            std::fputs("\r\033[K", stderr);
    }

private:
    QString noun_;
    std::int64_t total_;
    bool wanted_ = platform::errorOutputIsTerminal();
    bool shown_ = false;
    QElapsedTimer sinceShown_;
};

} // namespace topple
