#pragma once

#include "widgets/common/panel_parts.h"

#include <QTableView>

class QMenu;

namespace topple {

class ItemTableModel;
class ItemTableView;

/// A live, editable table of the items of one kind, with its filter, column chooser and export.
class TablePanel : public QWidget {
    Q_OBJECT

public:
    TablePanel(Workspace& workspace, ItemKind kind, QWidget* parent = nullptr);

    QTableView* view() const;
    /// Returns the column of a key such as "mass" or "position.x", hidden or not, or -1 if there is none.
    int columnOf(const QString& key) const;
    /// Repaints the cells on screen if the workspace has a newer world, and sorts anew when time has come to a
    /// stop. The panel does this by itself.
    void refresh();
    /// Returns the rows and columns that are shown.
    QByteArray csv() const;
    /// Returns whether the first line of the CSV has only headings of this table.
    bool fitsCsv(const QByteArray& bytes) const;
    /// Sets the cells that differ, as one undo step, or returns why not.
    QString applyCsv(const QByteArray& bytes);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showColumns(const QStringList& keys);
    void fillColumnMenu(QMenu* menu);
    void rememberColumns();
    void showSummary();
    void showRefusal(const QString& refusal);

    Workspace& workspace_;
    ItemTableModel* model_;
    ItemTableView* view_;
    NoteLabel* note_ = new NoteLabel("note");
    std::weak_ptr<const WorldState> shownWorld_;
    /// The scene's number and the step at which the rows were last sorted.
    std::pair<std::uint64_t, std::int64_t> arrangedAt_;
    RefreshThrottle frames_{66, [this] { refresh(); }};
};

} // namespace topple
