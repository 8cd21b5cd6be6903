#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace topple {

/// Does the work on another thread and returns when it is done, passing on what it throws. Meanwhile the window
/// goes on painting but takes no input, and after a moment shows the label with a progress bar.
void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work);

} // namespace topple
