#include "widgets/panels/prefabs/prefab_dialog.h"

#include "model/scene/traits.h"
#include "widgets/common/form_dialog.h"
#include "widgets/panels/prefabs/prefab_library.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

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
    const auto showNote = [note, known = library::names()](const QString& text) {
        note->setText(known.contains(text.trimmed()) ? QObject::tr("It replaces the library's prefab of this name.")
                                                     : QObject::tr("It is also kept in your library."));
    };
    QObject::connect(title, &QLineEdit::textChanged, &dialog, showNote);
    showNote(name);
    if (!dialog.ask(QObject::tr("Make")))
        return std::nullopt;
    return PrefabChoice{title->text().trimmed(), {float(x->value()), float(y->value())}};
}

} // namespace topple
