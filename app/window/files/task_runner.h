#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace topple {

struct Progress;

/// Runs work that can fail, and tells the user in a message box why it failed.
class TaskRunner {
public:
    explicit TaskRunner(QWidget& window) : window_(window) {}

    /// The parent of all dialogs.
    QWidget& window() const { return window_; }
    /// Whether a task is running in the background.
    bool isBusy() const { return isBusy_; }

    /// Returns false if the work throws, and shows the reason under the title.
    bool run(const QString& failureTitle, const std::function<void()>& work) const;
    /// Does the same on another thread, while the window shows the label and a progress bar.
    bool runInBackground(const QString& label, const QString& failureTitle, const std::function<void()>& work,
                         Progress* progress = nullptr);
    void showError(const QString& title, const QStringList& lines) const;

private:
    QWidget& window_;
    bool isBusy_ = false;
};

} // namespace topple
