#pragma once

#include <QHash>
#include <QString>

#include <vector>

namespace topple::svg {

using Attributes = QHash<QString, QString>;

struct Element {
    QString tag;
    qint64 line = 0;
    /// With the declarations of its `style` and of the style sheets that apply to it, each under its property's name.
    Attributes attributes;
    std::vector<std::size_t> children;

    QString operator[](const QString& name) const { return attributes.value(name); }
    /// For messages.
    QString place() const;
};

/// An SVG file's elements, with their styles worked out. Of style sheets it knows rules for a tag, a class or an id.
class Tree {
public:
    static bool isSvg(const QByteArray& bytes);
    /// Throws FileError.
    explicit Tree(const QByteArray& bytes);

    const Element& operator[](std::size_t index) const { return elements_[index]; }
    const Element& root() const { return elements_.front(); }
    /// From "#id" or "url(#id)". Null if there is none.
    const Element* find(const QString& reference) const;
    bool hasUnreadRules() const { return hasUnreadRules_; }

private:
    void applyStyles(const QString& sheet);

    std::vector<Element> elements_;
    QHash<QString, std::size_t> byId_;
    bool hasUnreadRules_ = false;
};

} // namespace topple::svg
