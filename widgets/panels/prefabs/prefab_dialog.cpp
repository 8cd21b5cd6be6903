#include "widgets/panels/prefabs/prefab_dialog.h"

#include "model/scene/properties/traits.h"
#include "widgets/common/form_dialog.h"
#include "widgets/panels/prefabs/prefab_library.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

namespace topple {

std::optional<PrefabChoice> askForPrefab(QWidget* parent, const QString& name, const Bounds& bounds, Vec2 origin) {
    FormDialog dialog(parent, QObject::tr("Make Prefab"));
    auto* title = dialog.add(QObject::tr("&Name"), "name", new QLineEdit(name));
    title->setMaxLength(60);
    title->selectAll();
    auto* preset = dialog.add(QObject::tr("&Pivot"), "pivot", new QComboBox);
    preset->setToolTip(QObject::tr("The point that lands where you click"));
    preset->addItems({QObject::tr("Centre"), QObject::tr("Middle of the bottom"), QObject::tr("Bottom left corner"),
                      QObject::tr("First body's origin")});
    QDoubleSpinBox* x = dialog.addNumber("&x", "x", -kWorldLimit, kWorldLimit, " m");
    QDoubleSpinBox* y = dialog.addNumber("&y", "y", -kWorldLimit, kWorldLimit, " m");
    const auto takePreset = [=](int index) {
        const Vec2 point =
            std::array{bounds.center(), Vec2{bounds.center().x, bounds.low.y}, bounds.low, origin}.at(index);
        x->setValue(point.x);
        y->setValue(point.y);
    };
    QObject::connect(preset, &QComboBox::currentIndexChanged, &dialog, takePreset);
    takePreset(0);
    QLabel* note = dialog.add({}, "note", new QLabel);
    const auto showNote = [note](const QString& text) {
        note->setText(library::namesakeOf(text.trimmed()) ? QObject::tr("Your library has a prefab of this name.")
                                                          : QObject::tr("It is also kept in your library."));
    };
    QObject::connect(title, &QLineEdit::textChanged, &dialog, showNote);
    showNote(name);
    if (!dialog.ask(QObject::tr("Make")))
        return std::nullopt;
    return PrefabChoice{title->text().trimmed(), {float(x->value()), float(y->value())}};
}

bool askToReplacePrefab(QWidget* parent, const QString& name) {
    QMessageBox question(QMessageBox::Warning, QObject::tr("Replace Prefab"), {}, QMessageBox::Yes | QMessageBox::No,
                         parent);
    question.setTextFormat(Qt::PlainText);
    question.setText(QObject::tr("Replace “%1” in your library? This cannot be undone.").arg(name));
    question.setInformativeText(QObject::tr("This scene keeps its own prefab either way."));
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

} // namespace topple
