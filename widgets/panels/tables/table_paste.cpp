#include "widgets/panels/tables/table_paste.h"

#include "model/workspace/qt_text.h"
#include "widgets/values/value_text.h"

#include <numeric>

namespace topple {
namespace {

struct PasteRefusal {
    QString reason;
};

constexpr int kIdColumn = 0;
constexpr int kNoColumn = -1;

class PastePlan {
public:
    PastePlan(const ItemTableModel& model, std::vector<QStringList> lines, const PasteTarget& target)
        : model_(model), source_(sourceOf(model.workspace(), model.when())), lines_(std::move(lines)), target_(target),
          width_(std::size_t(std::ranges::max(lines_, {}, &QStringList::size).size())) {}

    std::vector<FieldEntry> entries() {
        if (!takeHeadings())
            placeColumns();
        if (std::ranges::count(columns_, kIdColumn) > 0)
            putById();
        else if (lines_.size() == 1 && width_ == 1 && firstLine_ == 1 && !selectsWholeRows())
            fillSelection();
        else
            putByPlace();
        // Typing a limit or a motor's speed switches it on, so the switches come last.
        std::ranges::stable_partition(entries_,
                                      [](const FieldEntry& entry) { return entry.field->kind() != ValueKind::Flag; });
        return std::move(entries_);
    }

private:
    bool selectsWholeRows() const { return std::ranges::count(target_.selected.columns, kIdColumn) > 0; }

    /// A body may be named "mass", so a line counts as headings only if half of its cells are. A single cell must be
    /// the heading of its own column.
    bool takeHeadings() {
        const QStringList headings = lines_.front();
        std::vector<int> columns(width_, kNoColumn);
        std::ranges::transform(headings, columns.begin(),
                               [this](const QString& text) { return columnCalled(model_, text); });
        const std::size_t known = width_ - std::size_t(std::ranges::count(columns, kNoColumn));
        const bool standsOverItsColumn = columns.front() == kIdColumn || columns.front() == target_.currentColumn;
        if (lines_.size() < 2 || !(standsOverItsColumn || (known >= 2 && 2 * known >= width_)))
            return false;
        for (qsizetype i = 0; i < headings.size(); ++i) {
            const int column = columns[std::size_t(i)];
            if (column == kNoColumn && !headings[i].trimmed().isEmpty())
                throw PasteRefusal{tr("this table has no column “%1”").arg(headings[i].left(40))};
            if (column != kNoColumn && std::ranges::count(columns, column) > 1)
                throw PasteRefusal{tr("the column “%1” appears twice").arg(headings[i].left(40))};
        }
        columns_ = std::move(columns);
        lines_.erase(lines_.begin());
        ++firstLine_;
        return true;
    }

    void placeColumns() {
        const std::vector<int>& shown = target_.shownColumns;
        columns_ = target_.selected.columns;
        if (columns_.empty())
            throw PasteRefusal{tr("select the cell to begin at, or copy the headings too")};
        if (width_ == 1 && selectsWholeRows()) {
            columns_ = {target_.currentColumn};
            if (!model_.fieldAt(columns_.front()).write)
                throw PasteRefusal{tr("this column cannot be edited")};
        } else if (width_ != columns_.size()) {
            columns_.assign(std::ranges::find(shown, columns_.front()), shown.end());
        }
        if (width_ > columns_.size())
            refuseMisfit();
        columns_.resize(width_);
    }

    [[noreturn]] void refuseMisfit() const {
        throw PasteRefusal{tr("%1 × %2 cells do not fit from here").arg(lines_.size()).arg(width_)};
    }

    QString cellOf(const QStringList& line, int column) const {
        return line.value(std::ranges::find(columns_, column) - columns_.begin()).trimmed();
    }

    /// Returns nothing if the scene has no such item.
    std::optional<ItemRef> itemOf(const QStringList& line) const {
        const Scene& scene = source_.design;
        const bool ofShapes = model_.kind() == ItemKind::Shape;
        const Field& idField = model_.fieldAt(kIdColumn);
        const Typed<Value> id = typedValue(cellOf(line, kIdColumn), idField.variants.front(), scene);
        if (!id.refusal.isEmpty() || id.value == Value())
            return std::nullopt;
        ItemRef item(model_.kind(), std::uint32_t(std::get<std::int64_t>(id.value)));
        const Body* body = ofShapes ? scene.bodies.find(item.body()) : nullptr;
        if (body && body->shapes.size() > 1) {
            const QString place = cellOf(line, columnCalled(model_, "number"));
            if (place.isEmpty())
                throw PasteRefusal{
                    tr("%1 has several shapes, so copy the Shape column too").arg(toQt(describe(*body)))};
            item.index = place.toUInt() - 1;
        }
        return idField.infoFor(scene, item) ? std::optional(item) : std::nullopt;
    }

    void putById() {
        std::set<ItemRef> seen;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (lines_[i].join(QString()).trimmed().isEmpty())
                continue;
            const std::optional<ItemRef> item = itemOf(lines_[i]);
            if (!item || !seen.insert(*item).second) {
                throw PasteRefusal{
                    (item ? tr("line %1 repeats the id “%2”") : tr("line %1 has the id “%2”, which nothing here has"))
                        .arg(QString::number(firstLine_ + i), cellOf(lines_[i], kIdColumn).left(40))};
            }
            putLine(*item, lines_[i]);
        }
    }

    void fillSelection() {
        for (const auto& [row, column] : target_.cells)
            put(model_.itemAt(row), column, lines_.front().front());
    }

    void putByPlace() {
        std::vector<int> rows = target_.selected.rows;
        const int top = rows.empty() ? 0 : rows.front();
        if (rows.empty() || (lines_.size() > 1 && lines_.size() != rows.size())) {
            if (lines_.size() > std::size_t(model_.rowCount() - top))
                refuseMisfit();
            rows.resize(lines_.size());
            std::iota(rows.begin(), rows.end(), top);
        }
        for (std::size_t i = 0; i < rows.size(); ++i)
            putLine(model_.itemAt(rows[i]), lines_[i % lines_.size()]);
    }

    void putLine(ItemRef item, const QStringList& cells) {
        for (qsizetype i = 0; i < cells.size(); ++i) {
            if (const int column = columns_[std::size_t(i)]; column != kNoColumn)
                put(item, column, cells[i]);
        }
    }

    void put(ItemRef item, int column, const QString& text) {
        const Field& field = model_.fieldAt(column);
        const bool isSwitch = model_.kind() == ItemKind::Joint && field.kind() == ValueKind::Flag;
        // Text that a cell already holds must not turn an automatic value into an override.
        if (isSwitch || text != fieldText(field, source_, item, Digits::Exact))
            entries_.push_back({&field, item, text});
    }

    const ItemTableModel& model_;
    const FieldSource source_;
    std::vector<QStringList> lines_;
    const PasteTarget& target_;
    std::size_t width_;
    std::size_t firstLine_ = 1; ///< Lines of the pasted text are counted from 1.
    std::vector<int> columns_;  ///< The table's column for each cell of a line.
    std::vector<FieldEntry> entries_;
};

} // namespace

int columnCalled(const ItemTableModel& model, const QString& heading) {
    for (int column = 0; column < model.columnCount(); ++column) {
        const Field& field = model.fieldAt(column);
        if (QStringList{headingOf(field, model.workspace().design().view), toQt(field.label), toQt(field.key)}.contains(
                heading.trimmed(), Qt::CaseInsensitive))
            return column;
    }
    return kNoColumn;
}

Typed<std::vector<FieldEntry>> entriesToPaste(const ItemTableModel& model, std::vector<QStringList> lines,
                                              const PasteTarget& target) {
    if (lines.empty())
        return {};
    try {
        return {PastePlan(model, std::move(lines), target).entries()};
    } catch (const PasteRefusal& refusal) {
        return {.refusal = tr("Nothing was pasted: %1").arg(refusal.reason)};
    }
}

} // namespace topple
