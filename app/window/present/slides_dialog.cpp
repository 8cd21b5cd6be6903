#include "app/window/present/slides_dialog.h"

#include "app/window/files/document_file.h"
#include "app/window/files/remembered_files.h"
#include "app/window/help/examples_dialog.h"
#include "io/formats/file_access.h"
#include "io/formats/registry.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace topple {
namespace {

/// Edits the scene's list of slides. Each change is an undo step.
class SlidesDialog : public QDialog {
public:
    SlidesDialog(Workspace& workspace, QString folder, QWidget* parent)
        : QDialog(parent), workspace_(workspace), folder_(std::move(folder)), list_(new QListWidget),
          begin_(named("slides.begin", new QComboBox)),
          plays_(named("slides.plays", new QCheckBox(tr("&Plays at once")))) {
        setWindowTitle(tr("Slides"));
        list_->setAccessibleName(windowTitle());
        auto* column = new QVBoxLayout;
        const auto button = [&](const char* name, const QString& text, const std::function<void()>& act) {
            auto* made = named(name, new QPushButton(text));
            made->setAutoDefault(false);
            connect(made, &QPushButton::clicked, this, act);
            column->addWidget(made);
            return made;
        };
        const auto move = [this](int by) {
            change([by](std::vector<Slide>& slides, int row) {
                const int to = std::clamp(row + by, 0, int(slides.size()) - 1);
                std::swap(slides[row], slides[to]);
                return to;
            });
        };
        button("slides.addThis", tr("Add &This Scene"), [this] { add({}); });
        button("slides.addFile", tr("Add &File…"), [this] {
            if (const QString path = askWhatToOpen(*this, tr("Add Slide"), "*.svg"); !path.isEmpty()) {
                rememberAllowed(path);
                add(path);
            }
        });
        button("slides.addExample", tr("Add &Example…"), [this] {
            ExamplesDialog gallery(this);
            connect(&gallery, &ExamplesDialog::chosen, this, &SlidesDialog::add);
            gallery.exec();
        });
        column->addSpacing(12);
        needSlide_ = {
            begin_, plays_, button("slides.up", tr("Move &Up"), [move] { move(-1); }),
            button("slides.down", tr("Move &Down"), [move] { move(1); }),
            button("slides.remove", tr("&Remove"), [this] {
                change([](std::vector<Slide>& slides, int row) { return slides.erase(slides.begin() + row), row; });
            })};
        column->addStretch();

        auto* form = new QFormLayout;
        form->addRow(tr("&Begins at"), begin_);
        form->addRow(QString(), plays_);
        auto* layout = new QGridLayout(this);
        layout->addWidget(
            new QLabel(tr("F11 shows these in turn, with Page Down and Page Up. They are saved with this scene.")), 0,
            0, 1, 2);
        layout->addWidget(list_, 1, 0);
        layout->addLayout(column, 1, 1);
        layout->addLayout(form, 2, 0);
        layout->addWidget(buttonsFor(this, QDialogButtonBox::Close), 3, 0, 1, 2);

        connect(list_, &QListWidget::currentRowChanged, this, &SlidesDialog::showSlide);
        connect(begin_, &QComboBox::activated, this, [this] {
            change([name = begin_->currentData().toString()](std::vector<Slide>& slides, int row) {
                return slides[row].snapshot = toStd(name), row;
            });
        });
        connect(plays_, &QCheckBox::clicked, this, [this](bool plays) {
            change([plays](std::vector<Slide>& slides, int row) { return slides[row].paused = !plays, row; });
        });
        showSlides(0);
    }

private:
    /// Calls change(slides, row), which returns the row to select.
    void change(const std::function<int(std::vector<Slide>&, int)>& change) {
        int row = list_->currentRow();
        workspace_.edit(tr("Change Slides"), [&](Draft& draft) { row = change(draft.scene.view.slides, row); });
        showSlides(row);
    }

    void add(const QString& file) {
        change([&](std::vector<Slide>& slides, int row) {
            return slides.insert(slides.begin() + row + 1, {toStd(file)}), row + 1;
        });
    }

    void showSlides(int row) {
        {
            const QSignalBlocker blocker(list_);
            list_->clear();
            for (const Slide& slide : workspace_.design().view.slides) {
                const QString scene = slide.file.empty() ? tr("This scene") : sceneNameOf(toQt(slide.file));
                list_->addItem(
                    QString("%1.  %2")
                        .arg(list_->count() + 1)
                        .arg(slide.snapshot.empty() ? scene : tr("%1, at “%2”").arg(scene, toQt(slide.snapshot))));
            }
            list_->setCurrentRow(std::min(row, list_->count() - 1));
        }
        showSlide();
    }

    void showSlide() {
        for (QWidget* widget : std::as_const(needSlide_))
            widget->setEnabled(list_->currentRow() >= 0);
        begin_->clear();
        if (list_->currentRow() < 0)
            return;
        const Slide& slide = workspace_.design().view.slides[list_->currentRow()];
        plays_->setChecked(!slide.paused);
        if (!mayReadSlide(toQt(slide.file), folder_, rememberedAccess()))
            return begin_->addItem(tr("The file is not allowed yet"), toQt(slide.snapshot));
        try {
            const std::vector<Snapshot> snapshots =
                slide.file.empty() ? workspace_.document().snapshots() : readSceneFile(toQt(slide.file)).file.snapshots;
            begin_->addItem(slide.file.empty() ? tr("Its start") : tr("Where it was saved"), QString());
            for (const Snapshot& snapshot : snapshots)
                begin_->addItem(toQt(snapshot.name), toQt(snapshot.name));
            begin_->setCurrentIndex(slide.snapshot.empty() ? 0 : begin_->findData(toQt(slide.snapshot)));
        } catch (const FileError&) {
            begin_->addItem(tr("The file cannot be read"), toQt(slide.snapshot));
        }
    }

    Workspace& workspace_;
    QString folder_; ///< The folder of the scene's file.
    QListWidget* list_;
    QComboBox* begin_;
    QCheckBox* plays_;
    QList<QWidget*> needSlide_;
};

} // namespace

void editSlides(Workspace& workspace, const QString& folder, QWidget* parent) {
    SlidesDialog(workspace, folder, parent).exec();
}

} // namespace topple
