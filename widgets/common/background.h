#pragma once

#include <QString>

#include <atomic>
#include <functional>

class QWidget;

namespace topple {

/// The state that background work shares with its dialog.
struct Progress {
    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;
};

/// Does the work on another thread and returns when it is done, passing on what it throws. Meanwhile the window goes on
/// painting but takes no input, and shows the label with a progress bar. With a Progress, the work can be cancelled.
void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work,
                     Progress* progress = nullptr);

} // namespace topple
