#include "app/window/files/task_runner.h"

#include "io/file_error.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/background.h"
#include "widgets/common/plain_text.h"

#include <QScopedValueRollback>

namespace topple {

bool TaskRunner::run(const QString& failureTitle, const std::function<void()>& work) const {
    const QStringList failure = toQt(failureOf(work));
    if (!failure.isEmpty())
        showError(failureTitle, failure);
    return failure.isEmpty();
}

bool TaskRunner::runInBackground(const QString& label, const QString& failureTitle, const std::function<void()>& work,
                                 Progress* progress) {
    const QScopedValueRollback busy(isBusy_, true);
    return run(failureTitle, [&] { topple::runInBackground(&window_, label, work, progress); });
}

void TaskRunner::showError(const QString& title, const QStringList& lines) const {
    constexpr qsizetype kShownLines = PlainMessageBox::kShownLines;
    auto* box =
        new PlainMessageBox(&window_, title, title + "\n\n" + lines.mid(0, kShownLines).join('\n'), QMessageBox::Ok);
    if (lines.size() > kShownLines)
        box->setDetailedText(lines.join('\n'));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace topple
