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

    /// Goes away by itself.
    void flash(Tone tone, const QString& text);
    /// Stays until it is dismissed. The details open in a window of their own.
    void post(Tone tone, const QString& text, const QStringList& details = {});
    /// Stays too, with a button that calls the function and dismisses it.
    void offer(const QString& text, const QString& button, std::function<void()> accept,
               const QStringList& details = {});
    /// Hides it if it shows an offer.
    void withdrawOffer();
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
