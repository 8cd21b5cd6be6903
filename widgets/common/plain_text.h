#pragma once

#include <QLabel>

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
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(wraps);
    label->setAlignment(alignment | Qt::AlignVCenter);
    return label;
}

inline QString withCapital(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace topple
