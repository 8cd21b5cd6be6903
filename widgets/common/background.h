#pragma once

#include <QString>

#include <atomic>
#include <functional>

class QWidget;

namespace topple {

/// Does the work on another thread and returns when it is done, passing on what it throws. Meanwhile the window
/// goes on painting but takes no input, and after a moment shows the label with a progress bar.
void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work);

/// Between such work and its dialog.
struct Progress {
    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;
};

/// The same for work that says how far it is, and ends early if it is cancelled.
void runInBackground(QWidget* window, const QString& label, Progress& progress, const std::function<void()>& work);

} // namespace topple
