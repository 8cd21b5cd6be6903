#pragma once

#include "widgets/common/panel_parts.h"
#include "widgets/panels/inspector/field_editor.h"

class QGridLayout;

namespace topple {

/// A titled part of the inspector: a grid of labels and editors, with room for a refusal under each row.
class InspectorSection : public QWidget {
public:
    /// A click on the title folds it, which is remembered.
    InspectorSection(Workspace& workspace, ItemKind kind, const QString& title, bool foldedAtFirst);

    ItemKind kind() const { return kind_; }
    /// Discards anything half typed for the items that were shown so far.
    void setItems(std::vector<ItemRef> items);
    /// Hides the section if it has nothing to show.
    virtual void showValues() = 0;
    /// Updates only the values that change as the scene runs.
    virtual void showLiveValues() {}
    void addToTitle(QWidget* widget);
    void unfold();

protected:
    QString editorName(const QString& key) const;
    /// Shows the refusal under that row of the grid. An empty refusal hides it and returns true.
    bool report(const QString& refusal, int row);
    void hideRefusalOnDiscard(ValueEdit* edit);
    /// Each row takes two lines of the grid; the second is for a refusal.
    static int lineOf(int row) { return 2 * row; }

    Workspace& workspace_;
    std::vector<ItemRef> items_;
    QWidget* contents_;
    QGridLayout* grid_;

private:
    ItemKind kind_;
    QHBoxLayout* titleBar_;
    QToolButton* heading_;
    NoteLabel* refusal_ = new NoteLabel("refusal", true);
};

/// Editors for some fields of the items. The coordinates of a vector share a row.
class FieldSection : public InspectorSection {
public:
    FieldSection(Workspace& workspace, ItemKind kind, const Section& section);

    void addField(const Field& field);
    /// Adds a row that is shown whenever the section is.
    void addWidget(const QString& label, QWidget* widget);
    void setWhen(When when);
    void showValues() override;
    void showLiveValues() override;

private:
    struct Entry {
        const Field* field = nullptr;
        QLabel* label = nullptr;
        FieldEditor editor;
        int row = 0;
        QToolButton* revert = nullptr; ///< It is made when the field first has an override.
    };

    void showUnitOf(const Entry& entry);
    QLabel* addLabel(const QString& text, QWidget* buddy);
    /// The parts of prefabs that have an override of the field, each with its key.
    std::vector<std::pair<ItemRef, std::string>> overridesOf(const Field& field) const;
    void markOverride(Entry& entry, bool isShown);
    bool submit(const Field& field, const QString& text, int row);

    std::vector<Entry> entries_;
    int rowCount_ = 0;
    When when_ = When::Now;
};

/// Makes the section that edits the items' custom properties.
InspectorSection* newCustomSection(Workspace& workspace, ItemKind kind, const QString& title);

} // namespace topple
