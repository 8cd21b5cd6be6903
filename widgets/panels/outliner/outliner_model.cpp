#include "widgets/panels/outliner/outliner_model.h"

#include "model/edit/arrange/organising.h"
#include "model/fields/field.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QIcon>

namespace topple {
namespace {

QString shownNameOf(const Scene& scene, ItemRef ref) {
    return toQt(displayNameOf(ref, scene)).left(200).simplified();
}

QString rowTextOf(const Scene& scene, ItemRef ref) {
    if (ref.kind != ItemKind::Joint)
        return shownNameOf(scene, ref);
    const auto [a, b] = scene.bodiesOf(*scene.find<Joint>(ref));
    return tr("%1: %2 – %3").arg(shownNameOf(scene, ref), shownNameOf(scene, a), shownNameOf(scene, b));
}

QString iconNameOf(const Scene& scene, ItemRef ref) {
    QString name;
    withKind<Kinds>(ref.kind, [&]<class Item>() {
        [[maybe_unused]] const Item& item = *scene.find<Item>(ref);
        if constexpr (HasShapes<Item>)
            name = toQt(item.shapes.size() != 1                   ? "merge"
                        : item.shapes[0].type == ShapeType::Chain ? "tool-terrain"
                                                                  : "tool-" + typeNameOf(item.shapes[0]));
        else if constexpr (Traits<Item>::info.icon != nullptr)
            name = Traits<Item>::info.icon;
        else
            name = toQt("tool-" + typeLabelOf(item));
    });
    return name;
}

bool EditorMetadata::* flagOfColumn(int column) {
    return column == OutlinerModel::Hidden ? &EditorMetadata::hidden : &EditorMetadata::locked;
}

} // namespace

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& index) const {
    return indexOfNode(nodeAt(index).parent);
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > Name ? 0 : int(nodeAt(parent).children.size());
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    if (index.column() != Name) // A click there leaves the selection alone.
        return index.isValid() ? Qt::ItemIsEnabled : Qt::ItemIsDropEnabled;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled |
           Qt::ItemIsDropEnabled;
}

bool OutlinerModel::isSet(const QModelIndex& index) const {
    const Node& node = nodeAt(index);
    const auto has = [&](int child) {
        return workspace_.design().metadata.of(nodes_[child].item).*flagOfColumn(index.column());
    };
    return node.group.isEmpty() ? has(int(index.internalId())) : std::ranges::all_of(node.children, has);
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Scene& scene = workspace_.design();
    const Node& node = nodeAt(index);
    const bool isGroup = !node.group.isEmpty();
    if (!index.isValid() || (!isGroup && !scene.contains(node.item)))
        return {};
    if (index.column() != Name) {
        const bool hides = index.column() == Hidden;
        if (role == Qt::DecorationRole) {
            const QIcon icon =
                themedIcon(isSet(index) ? (hides ? "hidden" : "locked") : (hides ? "shown" : "unlocked"));
            return isSet(index) ? icon : QIcon(icon.pixmap(QSize(32, 32), QIcon::Disabled));
        }
        if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole)
            return isSet(index) ? (hides ? tr("Show") : tr("Unlock"))
                                : (hides ? tr("Hide; it still acts") : tr("Lock against clicks and cuts"));
        return {};
    }
    const QString& prefab =
        toQt(scene.metadata.of(isGroup ? nodes_[node.children.front()].item : node.item).prefab.name);
    switch (role) {
    case Qt::DisplayRole: return isGroup ? node.group.simplified() : rowTextOf(scene, node.item);
    case Qt::EditRole: return isGroup ? node.group : toQt(scene.nameOf(node.item));
    case Qt::DecorationRole:
        return themedIcon(!isGroup ? iconNameOf(scene, node.item) : prefab.isEmpty() ? "group" : "prefab");
    case Qt::ForegroundRole: return isSet(index.siblingAtColumn(Hidden)) ? QVariant(theme().muted) : QVariant();
    case Qt::ToolTipRole:
        return literalToolTip(prefab.isEmpty() ? data(index, Qt::DisplayRole).toString()
                                               : tr("Linked to the other copies of “%1”").arg(prefab));
    default: return {};
    }
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Node node = nodeAt(index);
    const QString name = value.toString().trimmed();
    if (node.group.isEmpty() && !workspace_.design().contains(node.item))
        return false;
    return workspace_.edit(tr("Rename"), [&](Draft& draft) {
        if (node.group.isEmpty())
            findField(node.item.kind, "name")->write(draft, node.item, toStd(name), When::Now);
        else
            setGroup(draft, membersOf(draft.scene, toStd(node.group)), toStd(name));
    });
}

ItemRefs OutlinerModel::itemsAt(const QModelIndex& index) const {
    const Node& node = nodeAt(index);
    if (!node.group.isEmpty())
        return membersOf(workspace_.design(), toStd(node.group));
    return workspace_.design().contains(node.item) ? ItemRefs{node.item} : ItemRefs();
}

void OutlinerModel::toggle(const QModelIndex& index) {
    const bool value = !isSet(index);
    const QString title =
        index.column() == Hidden ? (value ? tr("Hide") : tr("Show")) : (value ? tr("Lock") : tr("Unlock"));
    workspace_.edit(title, [&](Draft& draft) { setFlag(draft, itemsAt(index), flagOfColumn(index.column()), value); });
}

bool OutlinerModel::isOutdated(const QString& search) const {
    const Scene& design = workspace_.design();
    const Patch patch = patchBetween(listed_, design);
    const auto placeOf = [](const EditorMetadata& itemMetadata) {
        return std::tie(itemMetadata.group, itemMetadata.order, itemMetadata.prefab.name);
    };
    bool outdated = search != search_ || std::ranges::any_of(patch.metadata, [&](ItemRef item) {
                        return placeOf(listed_.metadata.of(item)) != placeOf(design.metadata.of(item));
                    });
    Kinds::forEach([&]<class Item>() {
        for (const auto& [slot, before, after] : ofKind<Item>(patch))
            outdated |= !before || !after || carrierOf(*before) != carrierOf(*after) ||
                        (!search.isEmpty() && before->name != after->name);
    });
    return outdated;
}

int OutlinerModel::addNode(int parent, Node node) {
    node.parent = parent;
    node.row = int(nodes_[parent].children.size());
    nodes_[parent].children.push_back(int(nodes_.size()));
    nodes_.push_back(std::move(node));
    return nodes_[parent].children.back();
}

int OutlinerModel::nodeFor(ItemRef item) {
    if (const auto known = items_.find(item); known != items_.end())
        return known->second;
    const QString group = toQt(listed_.metadata.of(item).group);
    const BodyId carrier = listed_.carrierOf(item);
    int parent = kRoot;
    if (carrier != kWorld && (group.isEmpty() || group == toQt(listed_.metadata.of(carrier).group)))
        parent = nodeFor(carrier);
    else if (!group.isEmpty())
        parent = groups_.contains(group) ? groups_.at(group) : groups_[group] = addNode(kRoot, {.group = group});
    return items_[item] = addNode(parent, {item});
}

void OutlinerModel::rebuild(const QString& search) {
    beginResetModel();
    listed_ = workspace_.design();
    search_ = search;
    nodes_.assign(1, {});
    items_.clear();
    groups_.clear();
    const QStringList words = search.simplified().split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](ItemRef item) {
        const EditorMetadata& itemMetadata = listed_.metadata.of(item);
        const QString text = QStringList{rowTextOf(listed_, item), toQt(infoOf(item.kind).plural()),
                                         toQt(itemMetadata.group), toQt(itemMetadata.prefab.name)}
                                 .join(' ');
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    ItemRefs items = stackOf(listed_);
    std::ranges::reverse(items);
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : Traits<Item>::info.hasDrawOrder ? Table<Item>() : ofKind<Item>(listed_))
            items.emplace_back(item.id);
    });
    for (const ItemRef item : items) {
        if (words.isEmpty() || matches(item))
            nodeFor(item);
    }
    endResetModel();
}

} // namespace topple
