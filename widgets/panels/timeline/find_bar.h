#pragma once

#include "model/history/search/step_search.h"

#include <QWidget>

class QLineEdit;

namespace topple {

class NoteLabel;
class Workspace;

/// Takes the playhead to the step at which a condition becomes true, or at which something odd happens.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(Workspace& workspace, QWidget* parent = nullptr);

    /// Shows the bar, and gives its field the focus.
    void open();

private:
    void findCondition(bool fromStart);
    void find(StepTest& test, bool fromStart, const QString& whenNone);
    void compareWithStepBefore();

    Workspace& workspace_;
    QLineEdit* condition_;
    NoteLabel* result_;
    bool isSearching_ = false;
    bool isNewText_ = true;
};

} // namespace topple
