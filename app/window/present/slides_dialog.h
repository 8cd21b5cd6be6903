#pragma once

#include "model/workspace/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QListWidget;

namespace topple {

/// Edits the scene's list of slides. Each change is an undo step.
class SlidesDialog : public QDialog {
    Q_OBJECT

public:
    SlidesDialog(Workspace& workspace, QString folder, QWidget* parent);

private:
    /// Calls change(slides, row), which returns the row to select.
    void change(const std::function<int(std::vector<Slide>&, int)>& change);
    void add(const QString& file);
    void showSlides(int row);
    void showSlide();

    Workspace& workspace_;
    QString folder_; ///< The folder of the scene's file.
    QListWidget* list_;
    QComboBox* begin_;
    QCheckBox* plays_;
    QList<QWidget*> needSlide_;
};

} // namespace topple
