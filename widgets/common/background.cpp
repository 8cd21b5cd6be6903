#include "widgets/common/background.h"

#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QTimer>

#include <QProgressBar>
#include <future>

namespace topple {

namespace {

std::future<void> startAndWake(QEventLoop& loop, const std::function<void()>& work) {
    return std::async(std::launch::async, [&] {
        const auto wake =
            qScopeGuard([&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
        work();
    });
}

void setUpProgress(QProgressDialog& dialog, const QString& label) {
    dialog.setObjectName("progress");
    dialog.setWindowTitle(QObject::tr("Please wait"));
    auto* text = new QLabel(label);
    text->setTextFormat(Qt::PlainText);
    dialog.setLabel(text);
}

} // namespace

void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work) {
    using namespace std::chrono_literals;
    QEventLoop loop;
    std::future<void> result = startAndWake(loop, work);
    if (result.wait_for(10ms) != std::future_status::ready) {
        QProgressDialog dialog({}, {}, 0, 0, window);
        setUpProgress(dialog, label);
        QTimer::singleShot(300ms, &dialog, &QWidget::show);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
    }
    result.get();
}

void runInBackground(QWidget* window, const QString& label, Progress& progress, const std::function<void()>& work) {
    constexpr int kWhole = 1000;
    QProgressDialog dialog({}, QObject::tr("Cancel"), 0, kWhole, window);
    setUpProgress(dialog, label);
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    QObject::connect(&dialog, &QProgressDialog::canceled, [&] { progress.cancelled = true; });
    QTimer poll;
    // Through the bar, as the dialog's own setValue() would run the event loop.
    poll.callOnTimeout([&] { dialog.findChild<QProgressBar*>()->setValue(int(kWhole * progress.share)); });
    poll.start(50);
    dialog.show();
    QEventLoop loop;
    std::future<void> result = startAndWake(loop, work);
    loop.exec();
    result.get();
}

} // namespace topple
