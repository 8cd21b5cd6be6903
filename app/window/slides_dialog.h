#pragma once

#include "model/workspace/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QListWidget;

namespace topple {

class FileController;

/// Edits the scene's list of slides. Each change is an undo step.
class SlidesDialog : public QDialog {
    Q_OBJECT

public:
    SlidesDialog(Workspace& workspace, FileController& files, QWidget* parent);

private:
    /// Calls change(slides, row), which returns the row to select.
    void change(const std::function<int(std::vector<Slide>&, int)>& change);
    void add(const QString& file);
    void showSlides(int row);
    void showSlide();

    Workspace& workspace_;
    QString folder_; ///< Of the scene.
    QListWidget* list_;
    QComboBox* begin_;
    QCheckBox* plays_;
    QList<QWidget*> needSlide_;
};

} // namespace topple
