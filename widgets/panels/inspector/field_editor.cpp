#include "widgets/panels/inspector/field_editor.h"

#include "model/edit/collision/collision_rules.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/key_names.h"
#include "widgets/common/panel_parts.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace topple {
namespace {

/// After a click, takes the next key that is pressed, even one that is a shortcut of the window.
class KeyCaptureButton : public QPushButton {
public:
    explicit KeyCaptureButton(ValueEdit::Submit submit) : submit_(std::move(submit)) {
        setCheckable(true);
        setToolTip(tr("Click, then press a key. Backspace removes it, Escape keeps it"));
        connect(this, &QPushButton::toggled, this, [this](bool waiting) {
            if (waiting)
                setFocus();
            showName(name_);
        });
    }

    void showName(const QString& name) {
        name_ = name;
        setText(isChecked() ? tr("Press a key…") : name.isEmpty() ? tr("None") : literalMenuText(name));
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::FocusOut)
            setChecked(false);
        if (!isChecked() || (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress))
            return QPushButton::event(event);
        event->accept();
        const int key = static_cast<QKeyEvent*>(event)->key();
        const QString name = nameOfKey(*static_cast<QKeyEvent*>(event));
        if (event->type() == QEvent::ShortcutOverride || name.isEmpty())
            return true;
        setChecked(false);
        if (key != Qt::Key_Escape)
            submit_(key == Qt::Key_Backspace || key == Qt::Key_Delete ? QString() : name);
        return true;
    }

private:
    ValueEdit::Submit submit_;
    QString name_;
};

/// An editor for several lines of text, which submits them when it loses the focus.
class ParagraphEdit : public QPlainTextEdit {
public:
    /// Text that is also submitted while it is typed gets into the backup.
    ParagraphEdit(ValueEdit::Submit submit, bool submitsWhileTyped) : submit_(std::move(submit)) {
        connect(this, &QPlainTextEdit::modificationChanged, this, [this, submitsWhileTyped](bool isModified) {
            if (isModified && submitsWhileTyped)
                typing_.start();
        });
        setTabChangesFocus(true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(fontMetrics().lineSpacing() * 5 + 10);
    }

    void follow(const QString& text) {
        if (!document()->isModified() && text != toPlainText())
            setPlainText(text);
    }

protected:
    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        if (event->reason() != Qt::ActiveWindowFocusReason)
            submitText();
    }

private:
    void submitText() {
        if (document()->isModified() && submit_(toPlainText()))
            document()->setModified(false);
    }

    Delay typing_{2000, [this] { submitText(); }};
    ValueEdit::Submit submit_;
};

FieldEditor paragraphFieldEditor(const Field& field, const ValueEdit::Submit& submit) {
    auto* edit = new ParagraphEdit(submit, !field.variants.front().isCode);
    return {edit, [edit](const SharedValue& shared) {
                edit->setPlaceholderText(shared.mixed ? tr("Mixed") : QString());
                edit->follow(shared.mixed ? QString() : toQt(std::get<std::string>(shared.value)));
            }};
}

void showInValueEdit(ValueEdit* edit, const Field& field, const SharedValue& shared, const Scene& scene) {
    // A body that rests reads "0", not "0.000"; one that moves keeps its count of decimals.
    const Digits digits = field.live && shared.value != Value(0.0F) ? Digits::Steady : Digits::Brief;
    const QString text = shared.mixed ? tr("Mixed") : valueText(shared.value, *shared.info, scene, digits);
    const QString whenEmpty = field.isAutomatic                   ? tr("Automatic")
                              : field.kind() == ValueKind::Number ? tr("None")
                                                                  : QString();
    const auto* number = std::get_if<float>(&shared.value);
    edit->setPlaceholderText(shared.mixed                    ? text
                             : number && std::isnan(*number) ? "NaN"
                             : shared.info->optional         ? whenEmpty
                                                             : QString());
    edit->follow(shared.mixed ? QString() : text, field.live);
    if (QFont font = edit->font(); font.italic() != shared.automatic) {
        font.setItalic(shared.automatic);
        edit->setFont(font);
    }
}

FieldEditor typedFieldEditor(const Field& field, const Workspace& workspace, const ValueEdit::Submit& submit) {
    auto* edit = new ValueEdit(submit);
    return {edit, [edit, &field, &workspace](const SharedValue& shared) {
                constexpr qsizetype kDigitsBesideAuto = 6;
                showInValueEdit(edit, field, shared, workspace.design());
                const QString unit = toQt(ShownUnit(*shared.info, workspace.design().view).symbol);
                const bool saysAuto = shared.automatic && edit->text().size() <= kDigitsBesideAuto;
                edit->setSuffix(field.key.ends_with(".x") || field.key.ends_with(".y") ? toQt(field.key).right(1)
                                : saysAuto ? tr("%1 (auto)").arg(unit).trimmed()
                                           : unit);
            }};
}

FieldEditor readingFieldEditor(const Field& field, const Workspace& workspace) {
    auto* label = new NoteLabel;
    label->setContentsMargins(4, 2, 0, 2);
    return {label, [label, &field, &workspace](const SharedValue& shared) {
                const auto* number = std::get_if<float>(&shared.value);
                label->setNote(shared.mixed ? tr("Mixed")
                               : number     ? shownAmount(*number, {*shared.info, workspace.design().view},
                                                      field.live ? Digits::Steady : Digits::Brief)
                                            : valueText(shared.value, *shared.info, workspace.design()));
            }};
}

FieldEditor flagFieldEditor(const ValueEdit::Submit& submit) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, box,
                     [box, submit] { submit(box->checkState() == Qt::Unchecked ? "false" : "true"); });
    return {box, [box](const SharedValue& shared) {
                box->setCheckState(shared.mixed                   ? Qt::PartiallyChecked
                                   : std::get<bool>(shared.value) ? Qt::Checked
                                                                  : Qt::Unchecked);
                box->setTristate(shared.mixed);
            }};
}

/// Leaves the wheel to the inspector, so that scrolling past it changes nothing.
class WheelProofComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

FieldEditor choiceFieldEditor(const Field& field, const ValueEdit::Submit& submit) {
    QComboBox* list = newInspectorList();
    list->addItems(choiceNames(field.variants.front()));
    list->setPlaceholderText(tr("Mixed"));
    QObject::connect(list, &QComboBox::textActivated, list, submit);
    return {list, [list](const SharedValue& shared) {
                list->setCurrentIndex(shared.mixed ? -1 : int(std::get<std::int64_t>(shared.value)));
            }};
}

FieldEditor keyFieldEditor(const ValueEdit::Submit& submit) {
    auto* button = new KeyCaptureButton(submit);
    return {button, [button](const SharedValue& shared) {
                button->showName(shared.mixed ? tr("Mixed") : toQt(std::get<std::string>(shared.value)));
            }};
}

FieldEditor colourFieldEditor(const Field& field, const Workspace& workspace, const ValueEdit::Submit& submit) {
    auto* edit = new ValueEdit(submit);
    QAction* pick = edit->addAction(QIcon(), QLineEdit::TrailingPosition);
    pick->setToolTip(tr("Choose a colour"));
    QObject::connect(pick, &QAction::triggered, edit, [edit, pick, submit] {
        const QColor chosen =
            QColorDialog::getColor(pick->data().value<QColor>(), edit, {}, QColorDialog::ShowAlphaChannel);
        if (chosen.isValid())
            submit(toQt(fromQColor(chosen).text()));
    });
    return {edit, [edit, pick, &field, &workspace](const SharedValue& shared) {
                showInValueEdit(edit, field, shared, workspace.design());
                const auto* own = std::get_if<Color>(&shared.value);
                const QColor first = own ? toQColor(*own) : theme().foreground;
                pick->setData(first);
                pick->setIcon(swatchIcon(shared.mixed ? Qt::transparent : first));
            }};
}

void fillLayerPicker(QMenu* menu, const Scene& scene, std::uint32_t bits, const ValueEdit::Submit& submit) {
    const auto add = [&](const QString& text, std::uint32_t result) {
        return menu->addAction(text, menu, [submit, result] { submit("0x" + QString::number(result, 16)); });
    };
    const int count = LayerMatrix(scene).layerCount(scene);
    for (int layer = 0; layer < count; ++layer)
        checkable(add(literalMenuText(toQt(layerName(scene, layer))), bits ^ (1U << layer)), (bits >> layer) & 1U);
    menu->addSeparator();
    add(tr("All"), UINT32_MAX);
    add(tr("None"), 0);
}

FieldEditor layersFieldEditor(const Workspace& workspace, const ValueEdit::Submit& submit) {
    auto* button = new QPushButton;
    button->setMenu(freshMenu(button, [button, &workspace, submit](QMenu* menu) {
        fillLayerPicker(menu, workspace.design(), button->property("bits").toUInt(), submit);
    }));
    return {button, [button, &workspace](const SharedValue& shared) {
                const QString text =
                    shared.mixed ? tr("Mixed") : valueText(shared.value, *shared.info, workspace.design());
                button->setProperty("bits", shared.mixed ? 0U : uint(std::get<std::int64_t>(shared.value)));
                button->setText(literalMenuText(button->fontMetrics().elidedText(text, Qt::ElideRight, 110)));
                button->setToolTip(literalToolTip(text));
            }};
}

} // namespace

QComboBox* newInspectorList() {
    auto* list = new WheelProofComboBox;
    list->setFocusPolicy(Qt::StrongFocus);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return list;
}

SharedValue SharedValue::of(const Field& field, const FieldSource& source, std::span<const ItemRef> items) {
    SharedValue shared;
    for (const ItemRef item : items) {
        if (!field.mattersFor(source.design, item))
            continue;
        const PropertyInfo* info = field.infoFor(source.design, item);
        const bool automatic = field.isAutomatic && field.isAutomatic(source.design, item);
        if (!shared.info) {
            shared = {info, field.read(source, item), false, automatic};
        } else if (info->unit != shared.info->unit || field.read(source, item) != shared.value) {
            shared.mixed = true;
            break;
        }
        shared.automatic &= automatic;
    }
    return shared;
}

FieldEditor FieldEditor::create(const Field& field, const Workspace& workspace, const ValueEdit::Submit& submit) {
    if (!field.write)
        return readingFieldEditor(field, workspace);
    if (field.variants.front().multiline)
        return paragraphFieldEditor(field, submit);
    switch (field.kind()) {
    case ValueKind::Flag: return flagFieldEditor(submit);
    case ValueKind::Choice: return choiceFieldEditor(field, submit);
    case ValueKind::Key: return keyFieldEditor(submit);
    case ValueKind::Colour: return colourFieldEditor(field, workspace, submit);
    case ValueKind::Bits: return layersFieldEditor(workspace, submit);
    case ValueKind::Integer:
    case ValueKind::Number:
    case ValueKind::Vector:
    case ValueKind::Text:
    case ValueKind::Outline:
    case ValueKind::Reference: break;
    }
    return typedFieldEditor(field, workspace, submit);
}

} // namespace topple
