#pragma once

#include <QFrame>
#include <QTimer>

#include <functional>

class QLabel;
class QToolButton;

namespace topple {

/// A message that floats over the top of its parent and does not stop the work.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Information, Warning, Error };

    explicit NoticeBar(QWidget* parent);

    /// Shows a message that goes away by itself.
    void flash(Tone tone, const QString& text);
    /// Shows a message until it is dismissed. The details open in a window of their own.
    void post(Tone tone, const QString& text, const QStringList& details = {});
    /// Shows a lasting message with a button, which calls the function and dismisses the message.
    void offer(const QString& text, const QString& button, std::function<void()> accept,
               const QStringList& details = {});
    /// Hides the notice if its text begins so, and leaves any other.
    void withdraw(const QString& beginning);
    QString text() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void place();
    void showDetails();

    QLabel* label_;
    QToolButton* detailsButton_;
    QToolButton* offerButton_;
    std::function<void()> accept_;
    QStringList details_;
    Tone tone_ = Tone::Information;
    QTimer expiry_;
};

} // namespace topple
