#pragma once

#include "widgets/common/panel_parts.h"

class QComboBox;
class QPushButton;
class QVBoxLayout;

namespace topple {

class FieldSection;
class InspectorSection;
class PrefabBar;

/// Shows every property of the selection, or of the world when nothing is selected. Editors are named like "body.mass".
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {290, 500}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Adds the sections of a kind and of its parts, which are sorted together.
    void addSections(const std::vector<ItemKind>& kinds);
    void addSection(InspectorSection* section);
    FieldSection& sectionWith(ItemKind kind, const QString& key) const;
    void addBodyChoices();
    /// Spawned bodies are shown only if nothing else is selected.
    bool showsSpawned() const;
    void takeSelection();
    bool isSelectionLarge() const;
    void showValues();
    void showNextSection();
    void showLiveValues();
    void showHeading();
    void showShapeChoices();

    Workspace& workspace_;
    QVBoxLayout* column_ = nullptr;
    QLabel* title_ = plainLabel("title");
    NoteLabel* summary_ = new NoteLabel("summary");
    NoteLabel* prefab_ = new NoteLabel("prefabNote", true);
    NoteLabel* collision_ = new NoteLabel("collision", true);
    PrefabBar* prefabBar_ = nullptr;
    QPushButton* toTemplate_ = nullptr;
    QComboBox* shapeChoice_ = nullptr;
    std::vector<InspectorSection*> sections_;
    std::map<const Field*, FieldSection*> sectionOfField_;
    std::weak_ptr<const WorldState> shownWorld_;
    RefreshThrottle frames_{100, [this] { showLiveValues(); }};
    RefreshThrottle slowFrames_{1000, [this] { showLiveValues(); }};
    QTimer gradual_;
    std::size_t nextSection_ = 0;
    std::size_t staleSections_ = 0;
};

} // namespace topple
