#pragma once

#include "widgets/panels/values/panel_parts.h"

class QComboBox;
class QVBoxLayout;

namespace topple {

class FieldSection;
class InspectorSection;

/// Every property of what is selected, or of the world when nothing is. Editors are named like "body.mass".
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {290, 500}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addWorldSections();
    void addBodySections();
    void addJointSections();
    void addSection(InspectorSection* section);
    FieldSection* addFieldSection(ItemKind kind, const QString& title, const QString& keys = {});
    /// The properties that no section has taken, so that a new one shows without being listed here.
    void addOtherFields(FieldSection* section);
    void addReadings(FieldSection* section);

    void takeSelection();
    bool isSelectionLarge() const;
    void showValues();
    void showNextSection();
    void showLiveValues();
    void showHeading();
    void showShapeChoices();
    void setAccuracy(int preset);

    Workspace& workspace_;
    QVBoxLayout* column_ = nullptr;
    QLabel* title_ = new QLabel;
    NoteLabel* summary_ = new NoteLabel;
    NoteLabel* collision_ = new NoteLabel;
    QComboBox* accuracy_ = nullptr;
    QComboBox* shapeChoice_ = nullptr;
    std::vector<InspectorSection*> sections_;
    std::set<const Field*> placed_;
    std::weak_ptr<const WorldState> shownWorld_;
    RefreshThrottle frames_{100, [this] { showLiveValues(); }};
    RefreshThrottle slowFrames_{1000, [this] { showLiveValues(); }};
    QTimer gradual_;
    std::size_t nextSection_ = 0;
    std::size_t staleSections_ = 0;
};

} // namespace topple
