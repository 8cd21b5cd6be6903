#include "widgets/panels/inspector/field_section.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/edit/arrange/overrides.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/style/theme.h"

#include <QGridLayout>
#include <QPlainTextEdit>
#include <QSettings>
#include <QToolButton>

namespace topple {
namespace {

constexpr int kInspectorLabelWidth = 112;

} // namespace

InspectorSection::InspectorSection(Workspace& workspace, ItemKind kind, const QString& title, bool foldedAtFirst)
    : workspace_(workspace), contents_(new QWidget), grid_(new QGridLayout(contents_)), kind_(kind),
      titleBar_(new QHBoxLayout), heading_(panelButton("heading", "folded", title)) {
    QFont font = heading_->font();
    font.setWeight(QFont::DemiBold);
    heading_->setFont(font);
    heading_->setIconSize({12, 12});
    heading_->setFixedHeight(fontMetrics().height() + 7);
    titleBar_->addWidget(heading_);
    titleBar_->addStretch();
    const QString setting = QString("folded/%1.%2").arg(infoOf(kind).one, title);
    const auto fold = [this](bool folded) {
        contents_->setHidden(folded);
        heading_->setIcon(themedIcon(folded ? "folded" : "unfolded"));
    };
    connect(heading_, &QToolButton::clicked, this, [this, fold, setting] {
        fold(!contents_->isHidden());
        QSettings().setValue(setting, contents_->isHidden());
        showValues();
    });
    grid_->setContentsMargins(4, 1, 0, 2);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(2);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnStretch(2, 1);
    refusal_->setParent(contents_);
    refusal_->hide();

    QVBoxLayout* layout = tightColumnIn(this);
    layout->addLayout(titleBar_);
    layout->addWidget(contents_);
    fold(QSettings().value(setting, foldedAtFirst).toBool());
}

void InspectorSection::unfold() {
    if (contents_->isHidden())
        heading_->click();
}

QString InspectorSection::editorName(const QString& key) const {
    return infoOf(kind_).one + ('.' + key);
}

void InspectorSection::addToTitle(QWidget* widget) {
    widget->setFixedHeight(heading_->height());
    titleBar_->addWidget(widget);
}

void InspectorSection::setItems(std::vector<ItemRef> items) {
    if (items == items_)
        return;
    for (ValueEdit* edit : findChildren<ValueEdit*>())
        edit->discardTyping();
    for (QPlainTextEdit* edit : findChildren<QPlainTextEdit*>())
        edit->document()->setModified(false);
    refusal_->hide();
    items_ = std::move(items);
}

bool InspectorSection::report(const QString& refusal, int row) {
    grid_->removeWidget(refusal_);
    grid_->addWidget(refusal_, lineOf(row) + 1, 0, 1, -1);
    refusal_->setNote(refusal, NoteLabel::Tone::Error);
    refusal_->setVisible(!refusal.isEmpty());
    return refusal.isEmpty();
}

void InspectorSection::hideRefusalOnDiscard(ValueEdit* edit) {
    connect(edit, &ValueEdit::discarded, refusal_, &QWidget::hide);
}

FieldSection::FieldSection(Workspace& workspace, ItemKind kind, const Section& section)
    : InspectorSection(workspace, kind, section.title, section.folded) {
    grid_->setColumnMinimumWidth(0, kInspectorLabelWidth);
}

QLabel* FieldSection::addLabel(const QString& text, QWidget* buddy) {
    auto* label = new QLabel(text);
    label->setBuddy(buddy);
    label->setWordWrap(true);
    label->setFixedWidth(kInspectorLabelWidth);
    grid_->addWidget(label, lineOf(rowCount_++), 0);
    return label;
}

void FieldSection::addWidget(const QString& label, QWidget* widget) {
    addLabel(label, widget);
    grid_->addWidget(widget, lineOf(rowCount_ - 1), 1, 1, 2);
}

void FieldSection::addField(const Field& field) {
    const bool isX = field.write && field.key.ends_with(".x");
    const bool isY = field.write && field.key.ends_with(".y");
    const int row = isY ? rowCount_ - 1 : rowCount_;
    const FieldEditor editor = FieldEditor::create(
        field, workspace_, [this, &field, row](const QString& text) { return submit(field, text, row); });
    const PropertyInfo& info = field.variants.front();
    editor.widget->setObjectName(editorName(toQt(field.key)));
    if (auto* edit = qobject_cast<ValueEdit*>(editor.widget))
        hideRefusalOnDiscard(edit);

    QLabel* label = isY ? entries_.back().label : addLabel(toQt(field.label), editor.widget);
    label->setToolTip(toQt(info.help));
    if (editor.widget->toolTip().isEmpty())
        editor.widget->setToolTip(toQt(info.help));
    grid_->addWidget(editor.widget, lineOf(row), isY ? 2 : 1, 1, isX || isY ? 1 : 2);
    showUnitOf(entries_.emplace_back(&field, label, editor, row));
}

void FieldSection::showUnitOf(const Entry& entry) {
    const Field& field = *entry.field;
    const View& view = workspace_.design().view;
    entry.editor.widget->setAccessibleName(headingOf(field, view));
    if (field.write && field.key.ends_with(".x"))
        entry.label->setText(
            labelWithSymbol(toQt(field.label).chopped(2), toQt(ShownUnit(field.variants.front(), view).symbol)));
}

void FieldSection::setWhen(When when) {
    when_ = when;
    showValues();
}

bool FieldSection::submit(const Field& field, const QString& text, int row) {
    std::vector<FieldEntry> entries;
    entries.reserve(items_.size());
    for (const ItemRef item : items_)
        entries.push_back({&field, item, text});
    const QString refusal = enterFields(workspace_, entries, when_);
    showValues();
    return report(refusal, row);
}

std::vector<std::pair<ItemRef, std::string>> FieldSection::overridesOf(const Field& field) const {
    std::vector<std::pair<ItemRef, std::string>> found;
    for (const ItemRef item : items_) {
        const ItemRef part = item.kind == ItemKind::Shape ? ItemRef(item.body()) : item;
        const PrefabLink& link = workspace_.design().metadata.of(part).prefab;
        // A body's angle has the key of its shapes' angle.
        const std::string key = link.overrides.empty() ? "" : overrideOfField(link, field.key);
        if (!key.empty() && (!field.motionPart || key == kPlaceOverride))
            found.emplace_back(part, key);
    }
    return found;
}

void FieldSection::markOverride(Entry& entry, bool isShown) {
    const bool isOverridden = isShown && !entry.field->key.ends_with(".y") && !overridesOf(*entry.field).empty();
    if (!entry.revert && !isOverridden)
        return;
    if (!entry.revert) {
        entry.revert = panelButton(editorName(toQt(entry.field->key) + ".revert"), "reset", {},
                                   tr("This copy has its own value. Revert to that of the other copies"));
        entry.revert->setToolButtonStyle(Qt::ToolButtonIconOnly);
        entry.revert->setIconSize({12, 12});
        entry.revert->setFixedWidth(18);
        grid_->addWidget(entry.revert, lineOf(entry.row), 3);
        connect(entry.revert, &QToolButton::clicked, this, [this, field = entry.field] {
            workspace_.edit(tr("Revert %1").arg(toQt(field->label)), [&](Draft& draft) {
                for (const auto& [part, key] : overridesOf(*field))
                    revertOverride(draft, part, key);
            });
        });
    }
    QFont font = entry.label->font();
    font.setBold(isOverridden);
    entry.label->setFont(font);
    entry.revert->setVisible(isOverridden);
}

void FieldSection::showValues() {
    const FieldSource source = sourceOf(workspace_, when_);
    bool anyShown = false;
    for (Entry& entry : entries_) {
        const SharedValue shared = SharedValue::of(*entry.field, source, items_);
        if (shared.info) {
            entry.editor.show(shared);
            showUnitOf(entry);
        }
        entry.label->setVisible(shared.info != nullptr);
        entry.editor.widget->setVisible(shared.info != nullptr);
        markOverride(entry, shared.info != nullptr);
        anyShown |= shared.info != nullptr;
    }
    setVisible(anyShown);
    layout()->activate(); // Otherwise the gaps of rows that were just hidden are painted once.
}

void FieldSection::showLiveValues() {
    const FieldSource source = sourceOf(workspace_, when_);
    for (const Entry& entry : entries_) {
        if (!entry.field->live || contents_->isHidden())
            continue;
        if (const SharedValue shared = SharedValue::of(*entry.field, source, items_); shared.info)
            entry.editor.show(shared);
    }
}

} // namespace topple
