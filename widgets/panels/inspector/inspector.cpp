#include "widgets/panels/inspector/inspector.h"

#include "model/edit/collision_verdict.h"
#include "model/edit/materials.h"
#include "model/scene/properties.h"
#include "widgets/panels/inspector/custom_section.h"
#include "widgets/panels/values/field_lists.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>

namespace topple {
namespace {

/// More items than this are read one section at a time, so that the window stays fluid.
constexpr std::size_t kMaxItemsInspectedAtOnce = 200;

struct AccuracyPreset {
    const char* name;
    int stepsPerSecond;
    int subSteps;
};

constexpr std::array kAccuracyPresets{
    AccuracyPreset{QT_TRANSLATE_NOOP("topple::Inspector", "Game (fastest)"), 60, 1},
    AccuracyPreset{QT_TRANSLATE_NOOP("topple::Inspector", "Fine (stiffer joints)"), 60, 8},
    AccuracyPreset{QT_TRANSLATE_NOOP("topple::Inspector", "Lesson (keeps energy)"), 60, 80},
};

QString withCapital(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace

Inspector::Inspector(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    auto* page = new QWidget;
    column_ = new QVBoxLayout(page);
    column_->setContentsMargins(10, 8, 8, 10);
    column_->setSpacing(2);

    QFont font = title_->font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 1.15);
    title_->setFont(font);
    title_->setTextFormat(Qt::PlainText);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setObjectName("title");
    summary_->setObjectName("summary");
    collision_->setObjectName("collision");
    collision_->setWordWrap(true);
    column_->addWidget(title_);
    column_->addWidget(summary_);
    column_->addWidget(collision_);
    addWorldSections();
    addBodySections();
    addJointSections();
    column_->addStretch(1);

    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(page);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(scroller);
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

FieldSection* Inspector::addFieldSection(ItemKind kind, const QString& title, const QString& keys) {
    auto* section = new FieldSection(workspace_, kind, title);
    addSection(section);
    for (const QString& key : keys.split(' ', Qt::SkipEmptyParts)) {
        for (const Field& field : fieldsOf(kind)) {
            if (field.key.section('.', 0, 0) == key && placed_.insert(&field).second)
                section->addField(field);
        }
    }
    return section;
}

void Inspector::addOtherFields(FieldSection* section) {
    for (const Field& field : fieldsOf(section->kind())) {
        if (field.write && placed_.insert(&field).second)
            section->addField(field);
    }
}

void Inspector::addReadings(FieldSection* section) {
    for (const Field& field : fieldsOf(section->kind())) {
        if (field.live && !field.write)
            section->addField(field);
    }
}

void Inspector::addWorldSections() {
    FieldSection* scene = addFieldSection(ItemKind::World, tr("Scene"));
    for (const Field& field : captionFields())
        scene->addField(field);
    FieldSection* physics = addFieldSection(ItemKind::World, tr("Physics"), "gravity");
    accuracy_ = newInspectorList();
    accuracy_->setObjectName("world.accuracy");
    accuracy_->setPlaceholderText(tr("Custom"));
    for (const AccuracyPreset& preset : kAccuracyPresets)
        accuracy_->addItem(tr(preset.name));
    connect(accuracy_, &QComboBox::activated, this, &Inspector::setAccuracy);
    physics->addWidget(tr("Accuracy"), accuracy_);
    addOtherFields(addFieldSection(ItemKind::World, tr("Solver")));
    addSection(new CustomSection(workspace_, ItemKind::World, tr("Custom properties")));
}

void Inspector::addBodySections() {
    addFieldSection(ItemKind::Body, tr("Body"), "name type mass color");

    FieldSection* motion =
        addFieldSection(ItemKind::Body, tr("Motion"), "position angle linearVelocity angularVelocity awake");
    auto* when = new WhenSwitch;
    motion->addToTitle(when);
    connect(when, &WhenSwitch::switched, motion, &FieldSection::setWhen);

    QComboBox* material = newInspectorList();
    material->setObjectName("shape.material");
    material->setPlaceholderText(tr("Choose…"));
    for (const Material& preset : materialPresets())
        material->addItem(preset.title);
    connect(material, &QComboBox::activated, this, [this, material](int index) {
        workspace_.edit(tr("Set Material"), [&](Draft& draft) {
            applyMaterial(draft, workspace_.selected(), materialPresets().at(std::size_t(index)));
        });
        material->setCurrentIndex(-1);
    });
    addFieldSection(ItemKind::Shape, tr("Material"), "density friction restitution restitutionThreshold")
        ->addWidget(tr("Preset"), material);
    addFieldSection(ItemKind::Shape, tr("Collision"), "category mask group sensor");
    FieldSection* shape = addFieldSection(ItemKind::Shape, tr("Shape"), "type points");
    addOtherFields(shape);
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

    addOtherFields(addFieldSection(ItemKind::Body, tr("Behaviour")));
    addSection(new CustomSection(workspace_, ItemKind::Body, tr("Custom properties")));
    addSection(new CustomSection(workspace_, ItemKind::Shape, tr("Shape’s custom properties")));
    addReadings(addFieldSection(ItemKind::Body, tr("Readings")));
}

void Inspector::addJointSections() {
    FieldSection* joint = addFieldSection(ItemKind::Joint, tr("Joint"), "name bodyA bodyB joint1 joint2 length");
    for (const Field& field : pendulumFields())
        joint->addField(field);
    addFieldSection(ItemKind::Joint, tr("Spring"), "frequency dampingRatio");
    addFieldSection(ItemKind::Joint, tr("Motor"),
                    "enableMotor motorSpeed maxMotorTorque maxMotorForce forwardKey reverseKey brakeWhenIdle");
    addFieldSection(ItemKind::Joint, tr("Limits"), "enableLimit lowerLimit upperLimit minLength maxLength");
    addOtherFields(addFieldSection(ItemKind::Joint, tr("Attachment")));
    addReadings(addFieldSection(ItemKind::Joint, tr("Readings")));
    addSection(new CustomSection(workspace_, ItemKind::Joint, tr("Joint’s custom properties")));
}

void Inspector::setAccuracy(int preset) {
    const AccuracyPreset& chosen = kAccuracyPresets.at(std::size_t(preset));
    workspace_.edit(tr("Set Accuracy"), [&](Draft& draft) {
        draft.scene.world.stepsPerSecond = chosen.stepsPerSecond;
        draft.scene.world.subSteps = chosen.subSteps;
    });
}

void Inspector::takeSelection() {
    for (const ItemKind kind : {ItemKind::World, ItemKind::Body, ItemKind::Shape, ItemKind::Joint}) {
        const bool wanted = kind != ItemKind::World || workspace_.selected().empty();
        const std::vector<ItemRef> items = wanted ? selectedItemRefs(workspace_, kind) : std::vector<ItemRef>();
        for (InspectorSection* section : sections_) {
            if (section->kind() == kind)
                section->setItems(items);
        }
    }
    showValues();
}

bool Inspector::isSelectionLarge() const {
    return workspace_.selected().bodies.size() + workspace_.selected().joints.size() > kMaxItemsInspectedAtOnce;
}

void Inspector::showValues() {
    showHeading();
    showShapeChoices();
    const World& world = workspace_.design().world;
    const auto* preset = std::ranges::find_if(kAccuracyPresets, [&](const AccuracyPreset& each) {
        return each.stepsPerSecond == world.stepsPerSecond && each.subSteps == world.subSteps;
    });
    accuracy_->setCurrentIndex(preset == kAccuracyPresets.end() ? -1 : int(preset - kAccuracyPresets.begin()));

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
    const Joint* joint = selected.joints.empty() ? nullptr : scene.joints.find(*selected.joints.begin());

    QStringList parts;
    if (first)
        parts << (selected.bodies.size() == 1 ? tr("body %1").arg(number(first->id))
                                              : tr("%L1 bodies").arg(selected.bodies.size()));
    if (joint) {
        parts << (selected.joints.size() == 1 ? tr("%1 joint %2").arg(nameOf(joint->type)).arg(number(joint->id))
                                              : tr("%L1 joints").arg(selected.joints.size()));
    }
    title_->setText(parts.isEmpty() ? tr("World") : withCapital(parts.join(", ")));
    summary_->setNote(selected.empty() ? tr("Select something to inspect it") : selectedMassText(workspace_));
    summary_->setVisible(selected.empty() || selected.bodies.size() > 1);

    const bool isPair = selected.bodies.size() == 2 && first && last;
    collision_->setNote(isPair ? collisionVerdict(scene, *first, *last).sentence : QString());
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
                       .arg(QString::number(choices.size()), shape.name.isEmpty() ? nameOf(shape.type) : shape.name);
    shapeChoice_->clear();
    shapeChoice_->addItems(choices);
    shapeChoice_->setCurrentIndex(selected.shapes.empty()       ? 0
                                  : selected.shapes.size() == 1 ? int(selected.shapes.begin()->index) + 1
                                                                : -1);
}

} // namespace topple
