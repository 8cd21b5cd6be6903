#include "widgets/panels/inspector/inspector.h"

#include "model/edit/collision/collision_verdict.h"
#include "model/edit/shapes/materials.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/inspector/field_section.h"
#include "widgets/panels/inspector/prefab_bar.h"
#include "widgets/panels/inspector/selection_text.h"

#include <QApplication>
#include <QComboBox>
#include <QPushButton>
#include <QScrollArea>

namespace topple {
namespace {

/// More items than this are read one section at a time, so that the window stays fluid.
constexpr std::size_t kMaxItemsInspectedAtOnce = 200;

} // namespace

Inspector::Inspector(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    auto* page = new QWidget;
    column_ = new QVBoxLayout(page);
    column_->setContentsMargins(6, 6, 6, 6);
    column_->setSpacing(0);

    QFont font = title_->font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 1.15);
    title_->setFont(font);
    title_->setMinimumWidth(1);
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (QLabel* label : std::initializer_list<QLabel*>{title_, summary_, prefab_, collision_})
        label->setContentsMargins(4, 0, 0, 3);
    column_->addLayout(addWidgets(new QHBoxLayout, {title_, summary_}, summary_));
    prefabBar_ = new PrefabBar(workspace, [this] { showHeading(); });
    addWidgets(column_, {prefab_, prefabBar_, collision_});
    toTemplate_ = named("toTemplate", new QPushButton(tr("Select Template")));
    column_->addWidget(toTemplate_, 0, Qt::AlignLeft);
    connect(toTemplate_, &QPushButton::clicked, this, [this] {
        Selected templateIds;
        for (const BodyId id : workspace_.selected().spawned)
            templateIds.add(workspace_.frame()->world->templateOf(id));
        workspace_.selection().set(std::move(templateIds));
    });
    addSections({ItemKind::World});
    addSections({ItemKind::Body, ItemKind::Shape});
    DrawnKinds::forEach([this]<class Item>() { addSections({kKindOf<Item>}); });
    addBodyChoices();
    column_->addStretch(1);

    layOutScrolling(this, page)->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);

    connect(&workspace.selection(), &Selection::changed, this, &Inspector::takeSelection);
    // An edit may also change which shapes the selected bodies have.
    connect(&workspace.document(), &Document::changed, this, &Inspector::takeSelection);
    connect(&workspace, &Workspace::frameChanged, this, [this] {
        if (isVisible())
            (isSelectionLarge() ? slowFrames_ : frames_).request();
    });
    gradual_.setInterval(10);
    gradual_.callOnTimeout(this, &Inspector::showNextSection);
    takeSelection();
}

void Inspector::addSection(InspectorSection* section) {
    sections_.push_back(section);
    column_->addWidget(section);
}

void Inspector::addSections(const std::vector<ItemKind>& kinds) {
    std::vector<const Field*> fields;
    for (const ItemKind kind : kinds) {
        for (const Field& field : fieldsOf(kind)) {
            if (field.variants.front().section.title)
                fields.push_back(&field);
        }
    }
    std::ranges::stable_sort(fields, {}, [](const Field* field) {
        return std::pair(field->variants.front().section.place, field->variants.front().placeInSection);
    });
    FieldSection* section = nullptr;
    int place = -1;
    for (const Field* field : fields) {
        if (const Section& own = field->variants.front().section;
            std::exchange(place, own.place) != own.place || !section)
            addSection(section = new FieldSection(workspace_, field->owner, own));
        section->addField(*field);
        sectionOfField_[field] = section;
    }
    for (const ItemKind kind : kinds) {
        const bool isMain = kind == ItemKind::World || kind == ItemKind::Body;
        addSection(
            newCustomSection(workspace_, kind,
                             isMain ? tr("Custom properties")
                                    : tr("%1’s custom properties").arg(withCapital(toQt(infoOf(kind).singular())))));
    }
}

FieldSection& Inspector::sectionWith(ItemKind kind, const QString& key) const {
    return *sectionOfField_.at(findField(kind, toStd(key)));
}

void Inspector::addBodyChoices() {
    FieldSection* motion = &sectionWith(ItemKind::Body, "angle");
    auto* when = new WhenSwitch;
    motion->addToTitle(when);
    connect(when, &WhenSwitch::switched, motion, &FieldSection::setWhen);

    QComboBox* material = newInspectorList();
    material->setObjectName("shape.material");
    material->setPlaceholderText(tr("Choose…"));
    for (const Material& preset : materialPresets())
        material->addItem(toQt(preset.title));
    connect(material, &QComboBox::activated, this, [this, material](int index) {
        workspace_.edit(tr("Set Material"), [&](Draft& draft) {
            applyMaterial(draft, workspace_.selected(), materialPresets().at(std::size_t(index)));
        });
        material->setCurrentIndex(-1);
    });
    sectionWith(ItemKind::Shape, "friction").addWidget(tr("Preset"), material);

    shapeChoice_ = newInspectorList();
    shapeChoice_->setObjectName("shape.choice");
    shapeChoice_->setPlaceholderText(tr("Some shapes"));
    column_->insertWidget(column_->indexOf(collision_), shapeChoice_);
    connect(shapeChoice_, &QComboBox::activated, this, [this](int index) {
        Selected selected = workspace_.selected();
        selected.shapes.clear();
        if (index > 0 && !selected.bodies.empty())
            selected.shapes.insert({*selected.bodies.begin(), std::size_t(index - 1)});
        workspace_.selection().set(std::move(selected));
    });
}

bool Inspector::showsSpawned() const {
    return workspace_.selected().empty() && !workspace_.selected().spawned.empty();
}

void Inspector::takeSelection() {
    Selected shown = workspace_.selected();
    if (std::set<BodyId> spawned = std::exchange(shown.spawned, {}); showsSpawned())
        shown.bodies = std::move(spawned);
    ItemTypes::forEach([&]<class Item>() {
        const bool wanted = kKindOf<Item> != ItemKind::World || shown.empty();
        const ItemRefs items = wanted ? shown.refs(kKindOf<Item>, workspace_.designAndSpawned()) : ItemRefs();
        for (InspectorSection* section : sections_) {
            if (section->kind() == kKindOf<Item>) {
                section->setItems(items);
                section->setEnabled(!showsSpawned());
            }
        }
    });
    showValues();
}

bool Inspector::isSelectionLarge() const {
    return workspace_.selected().size() + workspace_.selected().spawned.size() > kMaxItemsInspectedAtOnce;
}

void Inspector::showValues() {
    showHeading();
    showShapeChoices();

    staleSections_ = sections_.size();
    if (!gradual_.isActive())
        gradual_.start();
    while (staleSections_ > 0 && !isSelectionLarge())
        showNextSection();
}

void Inspector::showNextSection() {
    const QWidget* focused = QApplication::focusWidget();
    sections_[nextSection_]->showValues();
    // Qt hands a hidden editor's focus to the next one, where a tool's key would be typed into some value.
    if (focused != QApplication::focusWidget())
        setFocus();
    nextSection_ = (nextSection_ + 1) % sections_.size();
    if (--staleSections_ == 0)
        gradual_.stop();
}

void Inspector::showLiveValues() {
    const std::shared_ptr<const WorldState>& world = workspace_.frame()->world;
    if (std::exchange(shownWorld_, world).lock() == world)
        return;
    if (isSelectionLarge())
        return showValues();
    for (InspectorSection* section : sections_)
        section->showLiveValues();
}

void Inspector::showEvent(QShowEvent*) {
    showLiveValues();
}

void Inspector::showHeading() {
    const Scene& scene = workspace_.design();
    const Selected& selected = workspace_.selected();
    const Body* first = selected.bodies.empty() ? nullptr : scene.bodies.find(*selected.bodies.begin());
    const Body* last = selected.bodies.empty() ? nullptr : scene.bodies.find(*selected.bodies.rbegin());
    const SelectionText text = textOfSelection(workspace_);
    title_->setText(text.title);
    for (const auto& [label, note] : {std::pair{summary_, text.summary}, {prefab_, text.prefab}}) {
        label->setNote(note);
        label->setHidden(note.isEmpty());
    }
    prefabBar_->showSelection(text.hasOtherCopies);
    toTemplate_->setVisible(showsSpawned());

    const bool isPair = selected.bodies.size() == 2 && first && last;
    const CollisionVerdict verdict = isPair ? collisionVerdict(scene, *first, *last) : CollisionVerdict();
    collision_->setNote(
        toQt(isPair && verdict.collide ? verdict.sentence + ' ' + materialsBetween(*first, *last) : verdict.sentence));
    collision_->setVisible(isPair);
}

void Inspector::showShapeChoices() {
    const Selected& selected = workspace_.selected();
    const Body* body =
        selected.bodies.size() == 1 ? workspace_.design().bodies.find(*selected.bodies.begin()) : nullptr;
    shapeChoice_->setVisible(body && body->shapes.size() > 1);
    if (!body || body->shapes.size() <= 1)
        return;
    QStringList choices{tr("All %1 shapes").arg(body->shapes.size())};
    for (const Shape& shape : body->shapes)
        choices << tr("Shape %1: %2")
                       .arg(QString::number(choices.size()), toQt(shape.name.empty() ? typeNameOf(shape) : shape.name));
    shapeChoice_->clear();
    shapeChoice_->addItems(choices);
    shapeChoice_->setCurrentIndex(selected.shapes.empty()       ? 0
                                  : selected.shapes.size() == 1 ? int(selected.shapes.begin()->index) + 1
                                                                : -1);
}

} // namespace topple
