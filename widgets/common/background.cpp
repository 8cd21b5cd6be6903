#include "widgets/common/background.h"

#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QScopeGuard>
#include <QTimer>

#include <future>

namespace topple {

void runInBackground(QWidget* window, const QString& label, const std::function<void()>& work) {
    using namespace std::chrono_literals;
    QEventLoop loop;
    std::future<void> result = std::async(std::launch::async, [&] {
        const auto wake =
            qScopeGuard([&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
        work();
    });
    if (result.wait_for(10ms) != std::future_status::ready) {
        QProgressDialog progress({}, {}, 0, 0, window);
        progress.setObjectName("progress");
        progress.setWindowTitle(QObject::tr("Please wait"));
        auto* text = new QLabel(label);
        text->setTextFormat(Qt::PlainText);
        progress.setLabel(text);
        QTimer::singleShot(300ms, &progress, &QWidget::show);

        loop.exec(QEventLoop::ExcludeUserInputEvents);
    }
    result.get();
}

} // namespace topple
