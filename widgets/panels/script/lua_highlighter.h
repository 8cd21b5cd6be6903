#pragma once

#include <QSyntaxHighlighter>

namespace topple {

class LuaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    /// A block's state tells of a long string or comment that is left open: it is twice the level, plus 1 for a
    /// comment.
    void highlightBlock(const QString& line) override;
};

} // namespace topple
