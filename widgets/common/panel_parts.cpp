#include "widgets/common/panel_parts.h"

#include "io/formats/disk.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/save_dialog.h"
#include "widgets/style/theme.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QListWidget>
#include <QPainter>
#include <QScrollArea>
#include <QTableView>
#include <QToolBar>
#include <QToolButton>

namespace topple {

RefreshThrottle::RefreshThrottle(int milliseconds, std::function<void()> refresh)
    : refresh_(std::move(refresh)), pause_(milliseconds, [this] {
          if (std::exchange(pending_, false))
              request();
      }) {}

void RefreshThrottle::follow(const Workspace& workspace, const QWidget* widget) {
    QObject::connect(&workspace, &Workspace::frameChanged, widget, [this, widget] {
        if (widget->isVisible())
            request();
    });
}

void RefreshThrottle::request() {
    pending_ = pause_.isActive();
    if (!pending_) {
        pause_.start();
        refresh_();
    }
}

NoteLabel::NoteLabel(const QString& name, bool wraps) {
    setObjectName(name);
    setWordWrap(wraps);
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void NoteLabel::setNote(const QString& text, Tone tone) {
    if (std::exchange(tone_, tone) != tone)
        update();
    setText(text);
    if (hidesWhileEmpty_)
        setHidden(text.isEmpty());
    setToolTip(wordWrap() ? QString() : literalToolTip(text));
}

void NoteLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setPen(tone_ == Tone::Error ? theme().error : theme().muted);
    const QRect area = contentsRect();
    if (wordWrap())
        painter.drawText(area, int(alignment()) | Qt::TextWordWrap, text());
    else
        painter.drawText(area, int(alignment()), fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

WhenSwitch::WhenSwitch(QWidget* parent) : QWidget(parent) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const auto add = [&](When when, const QString& name, const QString& text, const QString& tip) {
        QToolButton* button = panelButton(name, {}, text, tip);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setChecked(when == When::Now);
        layout->addWidget(button);
        connect(button, &QToolButton::toggled, this, [this, when](bool checked) {
            if (checked)
                Q_EMIT switched(when);
        });
    };
    add(When::Now, "now", tr("Now"), tr("Show and edit the motion at this moment"));
    add(When::Start, "start", tr("Start"), tr("Show and edit the motion that Reset returns to"));
}

QToolButton* panelButton(const QString& name, const QString& icon, const QString& text, const QString& tip) {
    auto* button = named(name, new QToolButton);
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(text.isEmpty() ? tip : text);
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    if (!icon.isEmpty()) {
        button->setIcon(themedIcon(icon));
        button->setIconSize({16, 16});
        button->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    }
    return button;
}

QHBoxLayout* layOutPanel(QWidget* panel, QWidget* content) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 3, 6, 3);
    bar->setSpacing(6);
    QVBoxLayout* layout = tightColumnIn(panel);
    layout->addLayout(bar);
    layout->addWidget(content, 1);
    return bar;
}

void layOutGallery(QWidget* panel, const QList<QAction*>& actions, QLabel* hint, QListWidget* list, QSize thumbnail) {
    auto* buttons = new QToolBar;
    buttons->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->setIconSize({16, 16});
    buttons->addActions(actions);
    hint->setWordWrap(true);
    hint->setForegroundRole(QPalette::PlaceholderText);
    list->setIconSize(thumbnail);
    list->setSpacing(2);
    list->setUniformItemSizes(true);
    auto* layout = new QVBoxLayout(panel);
    layout->setMenuBar(buttons); // A layout's menu bar spans the margins too.
    addWidgets(layout, {hint, list}, list);
}

QScrollArea* layOutScrolling(QWidget* panel, QWidget* page) {
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->addWidget(scroller);
    return scroller;
}

void makeCompact(QTableView* table) {
    table->setFrameShape(QFrame::NoFrame);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 7);
    table->horizontalHeader()->setHighlightSections(false);
}

QString exportThroughDialog(QWidget* parent, const QString& suggestedName, const std::function<QByteArray()>& bytes) {
    const QString suffix = QFileInfo(suggestedName).suffix();
    const QString path = askForSavePath(parent, tr("Export"), suggestedName, suffix.toUpper(), suffix);
    return path.isEmpty() ? QString() : toQt(failureOf([&] { writeFile(path, bytes()); })).join(' ');
}

} // namespace topple
