#include "widgets/common/menu_search.h"

#include "io/tr.h"
#include "widgets/common/key_names.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/word_search.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QWidgetAction>

namespace topple {
namespace {

constexpr qsizetype kMostMatches = 10;

QString synonymsOfQuantity(QString key) {
    static const QHash<QString, QString> synonyms{{"position.y", tr("height altitude")},
                                                  {"position.x", tr("distance displacement")},
                                                  {"kineticEnergy", tr("KE")},
                                                  {"potentialEnergy", tr("PE GPE")},
                                                  {"angularVelocity", tr("rotation omega")},
                                                  {"mass", tr("weight")},
                                                  {"shape.restitution", tr("bounciness elasticity")},
                                                  {"stiffness", tr("spring constant")}};
    return synonyms.value(key.remove("control."));
}

/// The search field of a menu. It gets what is typed even while the pointer has moved the focus to an entry.
class MenuSearchField : public QLineEdit {
public:
    MenuSearchField(QMenu& menu, QAction& end, QList<QAction*> likely, const QList<ChoiceGroup>& groups)
        : menu_(menu), end_(end), likely_(std::move(likely)), all_(likely_) {
        for (const ChoiceGroup& group : groups)
            all_ << group.actions;
        nothing_->setEnabled(false);
        menu.insertAction(&end, nothing_);
        setObjectName("search");
        setPlaceholderText(tr("Type to search"));
        setMinimumWidth(240);
        menu.installEventFilter(this);
        connect(this, &QLineEdit::textChanged, this, &MenuSearchField::showMatches);
        showMatches();
    }

protected:
    bool eventFilter(QObject* /*menu*/, QEvent* event) override {
        if (event->type() == QEvent::Show)
            setFocus();
        auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
        if (!key || hasFocus() || key->text().isEmpty() ||
            (!key->text()[0].isPrint() && key->key() != Qt::Key_Backspace))
            return false;
        setFocus();
        QLineEdit::keyPressEvent(key);
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (isEnter(event->key()) && !shown_.isEmpty()) {
            shown_.front()->trigger();
            while (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

private:
    void showMatches() {
        for (QAction* action : std::exchange(shown_, {}))
            menu_.removeAction(action);
        QStringList texts;
        for (const QAction* action : std::as_const(all_))
            texts << action->iconText() + ' ' + action->objectName() + ' ' + synonymsOfQuantity(action->objectName());
        for (const qsizetype index : searchFor(text(), texts)) {
            if (shown_.size() < kMostMatches && !shown_.contains(all_[index]))
                shown_ << all_[index];
        }
        if (text().trimmed().isEmpty())
            shown_ = likely_;
        nothing_->setVisible(shown_.isEmpty());
        menu_.insertActions(&end_, shown_);
    }

    QMenu& menu_;
    QAction& end_;
    QList<QAction*> likely_;
    QList<QAction*> all_;
    QList<QAction*> shown_;
    QAction* nothing_ = new QAction(tr("Nothing has this name"), this);
};

} // namespace

void fillWithSearch(QMenu& menu, const QList<QAction*>& likely, const QList<ChoiceGroup>& groups) {
    auto* search = new QWidgetAction(&menu);
    QAction* end = menu.addSeparator();
    search->setDefaultWidget(new MenuSearchField(menu, *end, likely, groups));
    menu.insertAction(menu.actions().constFirst(), search);
    for (const ChoiceGroup& group : groups) {
        if (!group.actions.isEmpty())
            menu.addMenu(literalMenuText(group.title))->addActions(group.actions);
    }
}

QList<QAction*> actionsNamed(const QList<QAction*>& actions, const QString& prefix, const QStringList& keys) {
    QList<QAction*> found;
    for (const QString& key : keys) {
        if (const auto action = std::ranges::find(actions, prefix + key, &QObject::objectName); action != actions.end())
            found << *action;
    }
    return found;
}

} // namespace topple
