#pragma once

#include <QSyntaxHighlighter>

namespace topple {

class LuaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    /// A block's state is that of a long string or comment left open: twice its level, and 1 more for a comment.
    void highlightBlock(const QString& line) override;
};

} // namespace topple
