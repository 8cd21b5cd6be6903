#include "model/workspace/qt_text.h"
#include "widgets/panels/inspector/field_section.h"
#include "widgets/values/custom_text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QHash>
#include <QToolButton>

namespace topple {
namespace {

/// Thousands of items may each have names of their own.
constexpr std::size_t kMaxCustomRows = 200;

/// Shows a row for each custom property that any of the items has. Setting a value gives it to all of them.
class CustomSection : public InspectorSection {
public:
    CustomSection(Workspace& workspace, ItemKind kind, const QString& title)
        : InspectorSection(workspace, kind, title, false) {
        QToolButton* add = panelButton(editorName("custom.add"), "panel-add", {}, tr("Add a custom property"));
        connect(add, &QToolButton::clicked, this, &CustomSection::unfold);
        connect(add, &QToolButton::clicked, this, &CustomSection::addProperty);
        addToTitle(add);
        grid_->setColumnStretch(0, 1);
    }

    void showValues() override {
        Tags found;
        std::vector<std::size_t> agreeing;
        QHash<QString, std::size_t> rowByName;
        withKind(kind(), [&]<class Item>() {
            for (const ItemRef ref : items_) {
                const Item* item = workspace_.designAndSpawned().find<Item>(ref);
                for (const CustomProperty& tag :
                     item ? std::span(item->extras.custom) : std::span<const CustomProperty>()) {
                    if (const auto known = rowByName.constFind(toQt(tag.name)); known != rowByName.cend()) {
                        agreeing[*known] += found[*known].value == tag.value ? 1 : 0;
                    } else if (found.size() < kMaxCustomRows) {
                        rowByName.insert(toQt(tag.name), found.size());
                        found.push_back(tag);
                        agreeing.push_back(1);
                    }
                }
            }
        });
        while (rows_.size() < found.size())
            addRow();
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            // Rows have shifted: what was being typed was meant for another property.
            if (i >= found.size() || i >= shown_.size() || found[i].name != shown_[i].name) {
                row.name->discardTyping();
                row.value->discardTyping();
            }
            for (QWidget* widget : QWidgetList{row.name, row.type, row.value, row.remove})
                widget->setVisible(i < found.size());
            if (i >= found.size())
                continue;
            const bool mixed = agreeing[i] < items_.size();
            row.name->follow(toQt(found[i].name));
            row.type->setCurrentIndex(int(found[i].value.index()));
            row.value->setPlaceholderText(mixed ? tr("Mixed") : QString());
            row.value->follow(mixed ? QString() : customValueText(found[i].value));
        }
        shown_ = std::move(found);
        // Shapes seldom have custom properties, and a second empty list under the body's would only confuse.
        const bool narrowed = kind() != ItemKind::Shape || !workspace_.selected().shapes.empty();
        setVisible(!items_.empty() && (narrowed || !shown_.empty()));
        layout()->activate();
    }

private:
    using Tags = std::vector<CustomProperty>;

    struct Row {
        ValueEdit* name = nullptr;
        QComboBox* type = nullptr;
        ValueEdit* value = nullptr;
        QWidget* remove = nullptr;
    };

    void addRow() {
        const int row = int(rows_.size());
        const QString prefix = editorName(QString("custom.%1.").arg(row));
        auto* name = new ValueEdit([this, row](const QString& text) { return rename(row, text.trimmed()); });
        name->setObjectName(prefix + "name");
        auto* value = new ValueEdit([this, row](const QString& text) { return setValue(row, text); });
        value->setObjectName(prefix + "value");
        hideRefusalOnDiscard(name);
        hideRefusalOnDiscard(value);

        QComboBox* type = newInspectorList();
        type->setObjectName(prefix + "type");
        type->addItems({tr("flag"), tr("integer"), tr("number"), tr("text"), tr("vector"), tr("colour")});
        connect(type, &QComboBox::activated, this, [this, row](int index) { setType(row, std::size_t(index)); });

        QToolButton* remove = panelButton(prefix + "remove", "panel-remove", {}, tr("Remove this property"));
        connect(remove, &QToolButton::clicked, this, [this, row] {
            changeAll(tr("Remove Property"), row, [gone = toQt(shown_[std::size_t(row)].name)](Tags& tags) {
                std::erase_if(tags, [&](const CustomProperty& tag) { return toQt(tag.name) == gone; });
            });
        });

        int column = 0;
        for (QWidget* widget : QWidgetList{name, value, type, remove})
            grid_->addWidget(widget, lineOf(row), column++);
        rows_.push_back({name, type, value, remove});
    }

    /// Calls change() on the properties of each item, as one undo step.
    bool changeAll(const QString& title, int row, const std::function<void(Tags&)>& change) {
        const auto problem = workspace_.tryEdit(title, [&](Draft& draft) {
            withKind(kind(), [&]<class Item>() {
                for (const ItemRef ref : items_)
                    draft.change<Item>(ref, [&](Item& item) { change(item.extras.custom); });
            });
        });
        showValues();
        return report(problem ? toQt(problem->text()) : QString(), row);
    }

    void addProperty() {
        QString name = tr("tag");
        for (int count = 2; std::ranges::count(shown_, toStd(name), &CustomProperty::name) > 0; ++count)
            name = tr("tag %1").arg(count);
        typeChosenFor_.clear();
        changeAll(tr("Add Property"), 0, [&](Tags& tags) { putCustomProperty(tags, {toStd(name), std::string()}); });
        const auto row = std::size_t(std::ranges::find(shown_, toStd(name), &CustomProperty::name) - shown_.begin());
        if (row < shown_.size())
            rows_[row].name->setFocus(Qt::TabFocusReason);
    }

    bool rename(int row, const QString& name) {
        const QString old = toQt(shown_[std::size_t(row)].name);
        if (name.isEmpty())
            return report(tr("A property needs a name"), row);
        if (name != old && std::ranges::count(shown_, toStd(name), &CustomProperty::name) > 0)
            return report(tr("There is already a property named “%1”").arg(name), row);
        if (typeChosenFor_ == old)
            typeChosenFor_ = name;
        return changeAll(tr("Rename Property"), row, [&](Tags& tags) {
            if (const auto found = std::ranges::find(tags, toStd(old), &CustomProperty::name); found != tags.end())
                found->name = toStd(name);
        });
    }

    void setType(int row, std::size_t type) {
        typeChosenFor_ = toQt(shown_[std::size_t(row)].name);
        changeAll(tr("Set Property Type"), row, [type, name = toQt(shown_[std::size_t(row)].name)](Tags& tags) {
            const auto found = std::ranges::find(tags, toStd(name), &CustomProperty::name);
            if (found == tags.end() || found->value.index() == type)
                return;
            const Typed<CustomValue> converted =
                typedCustomValue(customValueText(found->value), kBlankCustomValues[type]);
            found->value = converted.refusal.isEmpty() ? converted.value : kBlankCustomValues[type];
        });
    }

    bool setValue(int row, const QString& text) {
        const CustomProperty tag = shown_[std::size_t(row)];
        Typed<CustomValue> typed = typedCustomValue(text, tag.value);
        if (tag.value == CustomValue(std::string()) && toQt(tag.name) != typeChosenFor_) {
            if (const Typed<CustomValue> spelled = typedCustomValue(text, blankSpelledLike(text));
                spelled.refusal.isEmpty())
                typed = spelled;
        }
        if (!typed.refusal.isEmpty())
            return report(toQt(tag.name + ": ") + typed.refusal, row);
        return changeAll(tr("Set Property"), row, [&](Tags& tags) {
            const auto own = std::ranges::find(tags, tag.name, &CustomProperty::name);
            if (!isRelative(text) || std::holds_alternative<std::string>(tag.value))
                putCustomProperty(tags, {tag.name, typed.value});
            else if (own != tags.end() && own->value.index() == tag.value.index())
                own->value = typedCustomValue(text, own->value).value;
        });
    }

    /// The user chose this property's type. Any other blank text takes the type of its first value.
    QString typeChosenFor_;
    Tags shown_;
    std::vector<Row> rows_;
};

} // namespace

InspectorSection* newCustomSection(Workspace& workspace, ItemKind kind, const QString& title) {
    return new CustomSection(workspace, kind, title);
}

} // namespace topple
