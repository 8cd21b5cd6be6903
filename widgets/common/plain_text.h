#pragma once

#include "io/tr.h"
#include "widgets/common/layouts.h"

#include <QLabel>
#include <QMessageBox>

// These functions keep Qt from reading users' text as markup.

namespace topple {

/// Escapes text for a menu or a button, in which & would mark a shortcut.
inline QString literalMenuText(const QString& text, qsizetype longest = 60) {
    return text.simplified().left(longest).replace('&', "&&");
}

inline QString literalToolTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.left(1000).toHtmlEscaped() + "</qt>";
}

inline QLabel* plainLabel(const QString& name, bool wraps = false, Qt::Alignment alignment = Qt::AlignLeft) {
    auto* label = named(name, new QLabel);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wraps);
    label->setAlignment(alignment | Qt::AlignVCenter);
    return label;
}

/// A message box that never reads its text as markup.
class PlainMessageBox : public QMessageBox {
public:
    /// A list with more lines than this goes under the details.
    static constexpr qsizetype kShownLines = 6;

    PlainMessageBox(QWidget* parent, const QString& title, const QString& text, StandardButtons buttons)
        : QMessageBox(QMessageBox::Warning, title, {}, buttons, parent) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

} // namespace topple
