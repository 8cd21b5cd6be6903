#include "tests/app/editor_driver.h"

#include "widgets/common/folding_tabs.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/inspector/field_section.h"
#include "widgets/panels/timeline/scrubber.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QTest>
#include <QToolButton>

namespace topple::test {

EditorDriver::EditorDriver() {
    window.setWindowState({});
    window.resize(1280, 720);
    window.show();
    regainFocus();
    window.findChild<FoldingTabs*>()->setFolded(false);
    window.file().newScene();
    frame();
}

EditorDriver::BackupSweep::~BackupSweep() {
    while (const auto abandoned = RecoveryFile::findAbandoned())
        abandoned->remove();
}

void EditorDriver::regainFocus() {
    if (QApplication::activeWindow() == &window)
        return;
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

const Frame& EditorDriver::frame() {
    workspace().settle();
    QApplication::processEvents();
    return *workspace().frame();
}

Motion EditorDriver::motion(BodyId id) {
    return *frame().world->motionOf(id);
}

QString EditorDriver::notice() const {
    return child<NoticeBar>("notice")->text();
}

void EditorDriver::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    regainFocus();
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    frame();
}

void EditorDriver::trigger(const QString& action) {
    auto* found = child<QAction>(action);
    QVERIFY2(found && found->isEnabled(), qPrintable(action));
    found->trigger();
    frame();
}

void EditorDriver::chooseTool(const QString& name) {
    regainFocus();
    auto* tool = child<QAction>("tool." + name);
    for (QToolButton* button : child<QWidget>("tools")->findChildren<QToolButton*>()) {
        if (button->property("tool").value<QAction*>() == tool)
            QTest::mouseClick(button, Qt::LeftButton);
        else if (button->menu() && button->menu()->actions().contains(tool))
            tool->trigger();
    }
    QCOMPARE(canvas.input().tool().name, name);
}

void EditorDriver::drag(const Points& path, Qt::KeyboardModifiers modifiers) {
    const auto at = [this](Vec2 point) { return canvas.toScreen(point).toPoint(); };
    QTest::mousePress(&canvas, Qt::LeftButton, modifiers, at(path.front()));
    for (const Vec2 point : path) {
        QTest::mouseMove(&canvas, at(point));
        frame();
    }
    QTest::mouseRelease(&canvas, Qt::LeftButton, modifiers, at(path.back()));
    frame();
}

BodyId EditorDriver::draw(const QString& tool, const Points& path) {
    chooseTool(tool);
    drag(path);
    return workspace().selected().bodies.empty() ? kWorld : selectedBody();
}

void EditorDriver::drop(const QString& path, Vec2 at) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    const QPointF place = canvas.mapTo(&window, canvas.toScreen(at));
    QDragEnterEvent enter(place.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent event(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &event);
    QTest::qWait(1);
    frame();
}

void EditorDriver::step(int steps) {
    workspace().simulation().stepBy(steps);
    frame();
}

void EditorDriver::scrubTo(std::int64_t step) {
    auto* scrubber = child<Scrubber>("timeline");
    QTest::mouseClick(scrubber, Qt::LeftButton, {}, QPoint(qRound(scrubber->xOf(step)), scrubber->height() / 2));
    frame();
}

void EditorDriver::typeInInspector(const QString& editor, const QString& text) {
    regainFocus();
    auto* field = child<QLineEdit>(editor);
    if (auto* section = field ? dynamic_cast<InspectorSection*>(field->parentWidget()->parentWidget()) : nullptr)
        section->unfold();
    QVERIFY2(field && field->isVisible(), qPrintable(editor));
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    frame();
}

TablePanel& EditorDriver::showTable(ItemKind kind) {
    key(kind == ItemKind::Body ? Qt::Key_1 : kind == ItemKind::Shape ? Qt::Key_2 : Qt::Key_3, Qt::ControlModifier);
    return **std::ranges::find_if(std::as_const(tables_), &QWidget::isVisible);
}

void EditorDriver::typeInCell(TablePanel& table, int row, const QString& column, const QString& text) {
    QTableView* view = table.view();
    const QModelIndex cell = view->model()->index(row, table.columnOf(column));
    view->scrollTo(cell);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(cell).center());
    view->setFocus();
    key(Qt::Key_F2);
    auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    QVERIFY(field);
    field->selectAll();
    QTest::keyClicks(field, text);
    key(Qt::Key_Return);
    frame();
    canvas.setFocus();
}

template <class Dialog, class Handle>
void EditorDriver::whenShown(const Handle& handle) {
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, poll, [poll, handle] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            poll->stop();
            handle(*dialog);
        }
    });
    poll->start(5);
}

void EditorDriver::willPickFile(const QString& path) {
    whenShown<QFileDialog>([path](QFileDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void EditorDriver::willFillIn(const std::function<void(QDialog&)>& fill) {
    whenShown<QDialog>([fill](QDialog& dialog) {
        fill(dialog);
        dialog.accept();
    });
}

void EditorDriver::exportAs(const QString& purpose, const QString& path, const std::map<QString, double>& options) {
    willFillIn([&](QDialog& dialog) {
        auto* purposes = dialog.findChild<QListWidget*>("purpose");
        for (int row = 0; row < purposes->count(); ++row) {
            if (purposes->item(row)->data(Qt::UserRole) == purpose)
                purposes->setCurrentRow(row);
        }
        for (const auto& [name, value] : options) {
            auto* option = dialog.findChild<QWidget*>(name);
            QVERIFY2(option && option->isVisible(), qPrintable(name));
            option->setProperty(qobject_cast<QComboBox*>(option) ? "currentIndex" : "value", value);
        }
        willPickFile(path);
    });
    trigger("file.export");
}

void EditorDriver::willAnswer(QMessageBox::StandardButton button) {
    whenShown<QMessageBox>([this, button](QMessageBox& box) {
        lastQuestion = box.text();
        QTest::mouseClick(box.button(button), Qt::LeftButton);
    });
}

void EditorDriver::screenshot(const QString& name) {
    if (const QString target = qEnvironmentVariable("TOPPLE_SCREENSHOTS"); !target.isEmpty()) {
        child<NoticeBar>("notice")->hide();
        QTest::qWait(400); // For the panels that refresh at a slower pace.
        QVERIFY(window.grab().save(target + '/' + name + ".png"));
    }
}

} // namespace topple::test
