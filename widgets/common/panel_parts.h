#pragma once

#include "model/fields/field.h"
#include "model/workspace/workspace.h"
#include "widgets/common/plain_text.h"

#include <QTimer>

class QHBoxLayout;
class QListWidget;
class QScrollArea;
class QTableView;
class QToolButton;

// Small things that several panels are built from.

namespace topple {

/// A timer that calls the function once, that long after it was last started.
class Delay : public QTimer {
public:
    Delay(int milliseconds, const std::function<void()>& expire) {
        setSingleShot(true);
        setInterval(milliseconds);
        callOnTimeout(expire);
    }
};

/// Refreshes a widget at once when asked, but at most once an interval; the last request is never lost.
class RefreshThrottle {
public:
    RefreshThrottle(int milliseconds, std::function<void()> refresh);
    /// Requests a refresh for each new frame, while the widget is visible.
    void follow(const Workspace& workspace, const QWidget* widget);
    void request();

private:
    std::function<void()> refresh_;
    Delay pause_;
    bool pending_ = false;
};

/// A label of plain text in one of the theme's colours. Text that does not fit is elided, or wrapped if word wrap is
/// on.
class NoteLabel : public QLabel {
public:
    enum class Tone : std::uint8_t { Muted, Error };

    explicit NoteLabel(const QString& name = {}, bool wraps = false);
    void setNote(const QString& text, Tone tone = Tone::Muted);
    /// From now on it takes room only while it has a text.
    void hideWhileEmpty() { hidesWhileEmpty_ = true, setNote(text(), tone_); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_ = Tone::Muted;
    bool hidesWhileEmpty_ = false;
};

/// Two joined buttons, named "now" and "start".
class WhenSwitch : public QWidget {
    Q_OBJECT

public:
    explicit WhenSwitch(QWidget* parent = nullptr);

Q_SIGNALS:
    void switched(topple::When when);
};

/// Makes a flat button with its text beside its icon. With a menu set, a click opens that.
QToolButton* panelButton(const QString& name, const QString& icon, const QString& text, const QString& tip = {});

/// Lays the panel out as a bar of controls, which is returned, above its content.
QHBoxLayout* layOutPanel(QWidget* panel, QWidget* content);

/// Lays the panel out as buttons above a hint and a list of thumbnails.
void layOutGallery(QWidget* panel, const QList<QAction*>& actions, QLabel* hint, QListWidget* list, QSize thumbnail);

/// Lets the page scroll within the panel.
QScrollArea* layOutScrolling(QWidget* panel, QWidget* page);

/// Gives the table low rows, and no frame or row numbers.
void makeCompact(QTableView* table);

/// Asks where to save, and writes the bytes there. Returns why that failed, or an empty string.
QString exportThroughDialog(QWidget* parent, const QString& suggestedName, const std::function<QByteArray()>& bytes);

} // namespace topple
