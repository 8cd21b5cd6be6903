#include "widgets/panels/script/script_panel.h"

#include "model/systems/scripts.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/recipes.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/script/source_edit.h"

#include <QCheckBox>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace topple {
namespace {

constexpr std::size_t kMostLinesOfOutput = 200;

QPlainTextEdit* readOnlyText(const char* name, const QString& placeholder) {
    auto* text = named(name, new QPlainTextEdit);
    text->setAccessibleName(placeholder);
    text->setPlaceholderText(placeholder);
    text->setReadOnly(true);
    text->setFrameShape(QFrame::NoFrame);
    text->setMinimumHeight(text->fontMetrics().height() * 2);
    return text;
}

} // namespace

ScriptPanel::ScriptPanel(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    createBar();
    connect(source_->document(), &QTextDocument::contentsChange, this, [this] { typing_.start(); });
    connect(source_, &QPlainTextEdit::modificationChanged, apply_, &QWidget::setEnabled);
    connect(source_, &QPlainTextEdit::modificationChanged, this, &ScriptPanel::announceTyping);
    connect(source_, &QPlainTextEdit::textChanged, this, &ScriptPanel::announceTyping);
    connect(source_, &SourceEdit::finished, this, &ScriptPanel::apply);
    connect(&workspace.document(), &Document::changed, this, [this](const Patch& patch) {
        if (!ofKind<Script>(patch).empty())
            showScripts();
    });
    connect(&workspace.document(), &Document::opened, this, [this] { choose({}); });
    frames_.follow(workspace, this);
    connect(&workspace.simulation(), &Simulation::scriptFailed, this,
            [this](ScriptId id, int line, const QString& reason) {
                if (source_->document()->isModified())
                    return;
                choose(id);
                Q_EMIT wantsAttention();
                source_->showLine(line);
                showProblem(line, reason);
            });
    showScripts();
}

void ScriptPanel::createBar() {
    auto* recipes = new QMenu(this);
    for (const Recipe& recipe : allRecipes()) {
        recipes->addAction(recipe.title, this, [this, &recipe] {
            apply();
            ScriptId id{};
            if (workspace_.edit(tr("Add Script"), [&](Draft& draft) {
                    id = draft.add(recipe.scriptFor(draft.scene, workspace_.selected()));
                }))
                choose(id);
        });
    }
    QToolButton* add =
        panelButton("addScript", "panel-add", tr("Script"), tr("Begin with a recipe, for the selected body"));
    add->setMenu(recipes);

    scripts_ = named("scripts", new QComboBox);
    scripts_->setAccessibleName(tr("Script"));
    scripts_->setFixedWidth(170);
    connect(scripts_, &QComboBox::activated, this, [this] {
        const ScriptId id{scripts_->currentData().toUInt()};
        apply();
        choose(id);
    });
    enabled_ = new QCheckBox(tr("On"));
    connect(enabled_, &QCheckBox::clicked, this,
            [this](bool on) { change(tr("Switch Script"), [on](Script& script) { script.enabled = on; }); });
    apply_ = panelButton("applyScript", "play", tr("Apply"), tr("Applies the script to the run (Ctrl+Enter)"));
    apply_->setEnabled(false);
    connect(apply_, &QToolButton::clicked, this, &ScriptPanel::apply);
    QToolButton* rename = panelButton("renameScript", "tool-label", tr("Rename"));
    connect(rename, &QToolButton::clicked, this, [this] {
        bool accepted = false;
        const QString name = QInputDialog::getText(this, tr("Rename Script"), tr("Name:"), QLineEdit::Normal,
                                                   toQt(script()->name), &accepted);
        if (accepted)
            change(tr("Rename Script"), [&](Script& script) { script.name = toStd(name); });
    });
    QToolButton* remove = panelButton("removeScript", "panel-remove", tr("Remove"));
    connect(remove, &QToolButton::clicked, this, [this] {
        apply();
        workspace_.edit(tr("Remove Script"), [this](Draft& draft) { draft.remove({id_}); });
    });

    addWidgets(layOutPanel(this, createContent()), {add, scripts_, enabled_, apply_, note_, rename, remove}, note_);
    needScript_ = {scripts_, enabled_, apply_, rename, remove};
}

QWidget* ScriptPanel::createContent() {
    source_ = named("source", new SourceEdit);
    source_->setAccessibleName(tr("Script text"));
    shown_ = readOnlyText("shownValues", tr("Values from show()"));
    output_ = readOnlyText("scriptOutput", tr("Output from print()"));
    auto* results = new QSplitter(Qt::Vertical);
    results->addWidget(shown_);
    results->addWidget(output_);
    auto* sides = new QSplitter;
    sides->addWidget(source_);
    sides->addWidget(results);
    sides->setSizes({3000, 1000});
    auto* none = new QLabel(
        tr("Scripts keep score, steer and react. Select a body, then choose a recipe from the Script button."));
    none->setAlignment(Qt::AlignCenter);
    none->setWordWrap(true);
    none->setEnabled(false);
    pages_ = new QStackedWidget;
    pages_->addWidget(none);
    pages_->addWidget(sides);
    return pages_;
}

void ScriptPanel::showEvent(QShowEvent*) {
    showRun();
}

void ScriptPanel::choose(ScriptId id) {
    id_ = id;
    source_->document()->setModified(false);
    showScripts();
}

void ScriptPanel::showScripts() {
    const Table<Script>& all = ofKind<Script>(workspace_.design());
    if (!script()) {
        id_ = all.empty() ? ScriptId{} : all.begin()->id;
        source_->document()->setModified(false);
    }
    scripts_->clear();
    for (const Script& each : all)
        scripts_->addItem(each.name.empty() ? toQt(describe(each)) : toQt(each.name).simplified().left(60),
                          number(each.id));
    scripts_->setCurrentIndex(scripts_->findData(number(id_)));
    for (QWidget* widget : needScript_)
        widget->setVisible(!all.empty());
    pages_->setCurrentIndex(all.empty() ? 0 : 1);
    enabled_->setChecked(script() && script()->enabled);
    if (const QString text = script() ? toQt(script()->source) : QString();
        !source_->document()->isModified() && text != source_->toPlainText())
        source_->setPlainText(text);
    check();
}

void ScriptPanel::change(const QString& title, const std::function<void(Script&)>& edit) {
    workspace_.edit(title, [&](Draft& draft) { draft.change(id_, edit); });
}

void ScriptPanel::apply() {
    if (!source_->document()->isModified() || !script())
        return;
    change(tr("Edit Script"), [text = source_->toPlainText()](Script& script) { script.source = toStd(text); });
    source_->document()->setModified(toQt(script()->source) != source_->toPlainText());
}

void ScriptPanel::check() {
    Script typed = script() ? *script() : Script();
    typed.source = toStd(source_->toPlainText());
    const std::optional<Halt> problem = problemOfScript(typed);
    problem ? showProblem(problem->line, toQt(problem->reason)) : showProblem(0, {});
}

void ScriptPanel::announceTyping() {
    std::optional<Script> typed;
    if (script() && source_->document()->isModified() && source_->toPlainText() != toQt(script()->source))
        typed.emplace(*script()).source = toStd(source_->toPlainText());
    Q_EMIT typingChanged(typed ? &*typed : nullptr);
}

void ScriptPanel::showProblem(int line, const QString& reason) {
    typing_.stop();
    const QString cause = script() ? reason.mid(toQt(describe(*script())).size()).section(": ", 1) : reason;
    source_->markError(line, cause);
    note_->setNote(line > 0 ? tr("Line %1: %2").arg(QString::number(line), cause) : cause, NoteLabel::Tone::Error);
}

void ScriptPanel::showRun() {
    const Frame& frame = *workspace_.frame();
    const auto show = [](QPlainTextEdit& edit, const QStringList& lines) {
        const QString text = lines.join('\n');
        const bool differs = text != edit.toPlainText();
        if (differs)
            edit.setPlainText(text);
        return differs;
    };
    QStringList values;
    for (const ShownValue& value : frame.world->values)
        values << toQt(value.name + " = " + value.text());
    const int scrolled = shown_->verticalScrollBar()->value();
    if (show(*shown_, values))
        shown_->verticalScrollBar()->setValue(scrolled);
    QStringList printed;
    for (const auto& [step, event] :
         workspace_.simulation().journal().read(1U << int(RunEvent::Type::Print), kMostLinesOfOutput)) {
        if (step <= frame.step)
            printed << tr("%L1 s  %2").arg(frame.world->scene.timeAt(step), 0, 'f', 2).arg(toQt(event.text));
    }
    if (show(*output_, printed))
        output_->moveCursor(QTextCursor::End);
}

} // namespace topple
