#include "widgets/common/background.h"

#include "widgets/common/plain_text.h"

#include <QEventLoop>
#include <QProgressBar>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QTimer>

#include <future>

namespace topple {

void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work, Progress* progress) {
    using namespace std::chrono_literals;
    QEventLoop loop;
    std::future<void> result = std::async(std::launch::async, [&] {
        const auto wake =
            qScopeGuard([&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
        work();
    });
    if (!progress && result.wait_for(10ms) == std::future_status::ready)
        return result.get();

    constexpr int kWhole = 1000;
    QProgressDialog dialog({}, progress ? tr("Cancel") : QString(), 0, progress ? kWhole : 0, window);
    dialog.setObjectName("progress");
    dialog.setWindowTitle(tr("Please wait"));
    dialog.setLabel(plainLabel("message"));
    dialog.setLabelText(label);
    QTimer poll;
    if (progress) {
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.setAutoReset(false);
        QObject::connect(&dialog, &QProgressDialog::canceled, [&] { progress->cancelled = true; });
        // The value is set on the bar, as the dialog's own setValue() would run the event loop.
        poll.callOnTimeout([&] { dialog.findChild<QProgressBar*>()->setValue(int(kWhole * progress->share)); });
        poll.start(50);
        dialog.show();
    }
    QTimer::singleShot(300ms, &dialog, [&] { dialog.setVisible(!dialog.wasCanceled()); });
    loop.exec(progress ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents);
    result.get();
}

} // namespace topple
