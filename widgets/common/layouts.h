#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>

namespace topple {

// These functions set widgets up and lay them out.

template <class Object>
Object* named(const QString& name, Object* object) {
    object->setObjectName(name);
    return object;
}

template <class Widget>
Widget* deletedOnClose(Widget* widget) {
    widget->setAttribute(Qt::WA_DeleteOnClose);
    return widget;
}

/// Adds the widgets in order. The one that stretches takes the spare room.
inline QBoxLayout* addWidgets(QBoxLayout* layout, const QWidgetList& widgets, const QWidget* stretching = nullptr) {
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == stretching ? 1 : 0);
    return layout;
}

/// Makes a column without margins or gaps.
inline QVBoxLayout* tightColumnIn(QWidget* parent) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

/// Makes buttons that accept and reject the dialog.
inline QDialogButtonBox* buttonsFor(QDialog* dialog, QDialogButtonBox::StandardButtons which) {
    auto* buttons = new QDialogButtonBox(which);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

} // namespace topple
