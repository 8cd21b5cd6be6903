#include "widgets/panels/timeline/events_panel.h"

#include "model/run/population.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/panel_parts.h"
#include "widgets/style/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace topple {
namespace {

constexpr std::size_t kMostEventsListed = 5000;

template <class... Types>
std::uint32_t bitsOfEvents(Types... types) {
    return ((1U << int(types)) | ...);
}

class EventTable : public QAbstractTableModel {
public:
    EventTable(const Workspace& workspace, QObject* parent) : QAbstractTableModel(parent), workspace_(workspace) {}

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(entries_.size()); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 3; }
    const Journal::Entry& entryAt(int row) const { return entries_.at(std::size_t(row)); }

    void show(std::vector<Journal::Entry> entries) {
        beginResetModel();
        entries_ = std::move(entries);
        endResetModel();
    }

    QVariant headerData(int section, Qt::Orientation, int role) const override {
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? QStringList{tr("Time (s)"), tr("Step"), tr("Event")}.value(section)
                                       : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const auto& [step, event] = entryAt(index.row());
        if (role == Qt::ForegroundRole && step > workspace_.frame()->step)
            return theme().muted;
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(index.column());
        if (role != Qt::DisplayRole)
            return {};
        return index.column() == 0   ? QLocale().toString(workspace_.design().timeAt(step), 'f', 2)
               : index.column() == 1 ? QString::number(step)
                                     : textOf(event);
    }

private:
    static int alignmentOf(int column) { return Qt::AlignVCenter | (column < 2 ? Qt::AlignHCenter : Qt::AlignLeft); }

    QString nameOf(ItemRef item, BodyId templateId = kWorld) const {
        const Scene& scene = workspace_.design();
        if (templateId != kWorld)
            return tr("%1 (copy %2)").arg(nameOf(templateId), QString::number(item.id % kSpawnedIdCount + 1));
        const QString name = toQt(scene.nameOf(item)).simplified().left(60);
        return name.isEmpty() ? toQt(infoOf(item.kind).singular() + ' ') + QString::number(item.id) : name;
    }

    QString textOf(const RunEvent& event) const {
        const QString a = nameOf(BodyId{event.a}, event.templateIds[0]);
        const QString b = nameOf(BodyId{event.b}, event.templateIds[1]);
        switch (event.type) {
        case RunEvent::Type::Contact:
            return event.sensor
                       ? tr("Sensor: %1 and %2 overlap").arg(a, b)
                       : tr("%1 and %2 touch, with %3 N·s").arg(a, b, QLocale().toString(event.impulse, 'g', 3));
        case RunEvent::Type::Separate:
            return (event.sensor ? tr("Sensor: %1 and %2 part") : tr("%1 and %2 part")).arg(a, b);
        case RunEvent::Type::Spawn: return tr("%1 appears").arg(a);
        case RunEvent::Type::Remove: return tr("%1 leaves").arg(a);
        case RunEvent::Type::Break: return tr("%1 breaks").arg(nameOf(JointId{event.a}));
        case RunEvent::Type::Print: break;
        }
        return nameOf(ScriptId{event.a}) + ": " + toQt(event.text).simplified();
    }

    const Workspace& workspace_;
    std::vector<Journal::Entry> entries_;
};

/// Lists what happened in the run, step by step. A click goes to that step and selects the items involved.
class EventsPanel : public QWidget {
public:
    explicit EventsPanel(Workspace& workspace, QWidget* parent = nullptr)
        : QWidget(parent), workspace_(workspace), model_(new EventTable(workspace, this)),
          view_(named("events", new QTableView)), filter_(named("eventFilter", new QComboBox)) {
        using enum RunEvent::Type;
        view_->setModel(model_);
        makeCompact(view_);
        view_->setSelectionBehavior(QAbstractItemView::SelectRows);
        view_->setSelectionMode(QAbstractItemView::SingleSelection);
        view_->horizontalHeader()->setDefaultSectionSize(80);
        view_->horizontalHeader()->setStretchLastSection(true);
        for (const auto signal : {&QTableView::pressed, &QTableView::activated})
            connect(view_, signal, this, [this](const QModelIndex& index) { goTo(index.row()); });

        filter_->setAccessibleName(tr("Events shown"));
        filter_->addItem(tr("All but partings"), ~bitsOfEvents(Separate));
        filter_->addItem(tr("Contacts and partings"), bitsOfEvents(Contact, Separate));
        filter_->addItem(tr("Sensors"), Journal::kSensors);
        filter_->addItem(tr("Spawns and removals"), bitsOfEvents(Spawn, Remove));
        filter_->addItem(tr("Breaks"), bitsOfEvents(Break));
        connect(filter_, &QComboBox::currentIndexChanged, this, [this] {
            revision_.reset();
            refresh();
        });
        addWidgets(layOutPanel(this, view_), {filter_, note_}, note_);
        frames_.follow(workspace, this);
    }

protected:
    void showEvent(QShowEvent*) override {
        workspace_.simulation().setContactsLogged(true);
        refresh();
    }

    void hideEvent(QHideEvent*) override { workspace_.simulation().setContactsLogged(false); }

private:
    void refresh() {
        const Journal& journal = workspace_.simulation().journal();
        view_->viewport()->update();
        if (const std::uint64_t revision = journal.revision(); std::exchange(revision_, revision) == revision)
            return;
        const bool wasAtEnd = view_->verticalScrollBar()->value() == view_->verticalScrollBar()->maximum();
        model_->show(journal.read(filter_->currentData().toUInt(), kMostEventsListed));
        if (wasAtEnd)
            view_->scrollToBottom();
        const auto count = std::size_t(model_->rowCount());
        note_->setNote(count == 0                   ? tr("Nothing has happened yet")
                       : count == kMostEventsListed ? tr("The last %L1. Click one to go there").arg(count)
                                                    : tr("Click one to go there"));
    }

    void goTo(int row) {
        const auto [step, event] = model_->entryAt(row);
        workspace_.simulation().seek(step);
        Selected involved;
        if (event.type == RunEvent::Type::Break)
            involved.add(JointId{event.a});
        else if (event.type != RunEvent::Type::Print)
            involved.add(BodyId{event.a});
        if (event.type <= RunEvent::Type::Separate)
            involved.add(BodyId{event.b});
        workspace_.selection().set(std::move(involved));
    }

    Workspace& workspace_;
    EventTable* model_;
    QTableView* view_;
    QComboBox* filter_;
    NoteLabel* note_ = new NoteLabel;
    std::optional<std::uint64_t> revision_;
    RefreshThrottle frames_{200, [this] { refresh(); }};
};

} // namespace

QWidget* newEventsPanel(Workspace& workspace) {
    return new EventsPanel(workspace);
}

} // namespace topple
