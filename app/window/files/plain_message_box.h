#pragma once

#include <QMessageBox>

namespace topple {

/// A message box that never reads its text as markup.
class PlainMessageBox : public QMessageBox {
public:
    /// A list with more lines than this goes under the details.
    static constexpr qsizetype kShownLines = 6;

    PlainMessageBox(QWidget& parent, const QString& title, const QString& text, StandardButtons buttons)
        : QMessageBox(QMessageBox::Warning, title, {}, buttons, &parent) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

} // namespace topple
