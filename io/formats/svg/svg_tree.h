#pragma once

#include <QHash>
#include <QString>

#include <vector>

class QXmlStreamReader;

namespace topple::svg {

using Attributes = QHash<QString, QString>;

struct Element {
    QString tag; ///< Without its prefix. It begins with a colon if the element is of another namespace than SVG's.
    qint64 line = 0;
    std::size_t index = 0;
    std::size_t parent = 0;
    /// The attributes of XLink and Inkscape also stand under "href" and "inkscape:NAME", whatever their prefix.
    Attributes attributes;
    std::vector<std::size_t> children;
    QString text; ///< Only a style sheet has text.

    QString operator[](const QString& name) const { return attributes.value(name); }
    /// Returns the line and the tag, for messages.
    std::string place() const;
};

/// An SVG file's elements, in the order of the file.
class Tree {
public:
    static bool isSvg(const QByteArray& bytes);
    /// Throws FileError.
    explicit Tree(const QByteArray& bytes);

    const std::vector<Element>& elements() const { return elements_; }
    const Element& operator[](std::size_t index) const { return elements_[index]; }
    const Element& root() const { return elements_.front(); }
    /// Returns null for the root.
    const Element* parentOf(const Element& element) const {
        return element.index == 0 ? nullptr : &elements_[element.parent];
    }
    /// Returns the element that "#id" or "url(#id)" refers to, or null.
    const Element* find(const QString& reference) const;

private:
    QString namespaceOf(QStringView name, const Element& element) const;
    void resolveNames(Element& element, const QXmlStreamReader& xml) const;

    std::vector<Element> elements_;
    QHash<QString, std::size_t> byId_;
    QString rootNamespace_; ///< It counts as SVG's, even if it is missing or misspelt.
};

/// What the author called the element, or else its id.
QString labelOf(const Element& element);

/// Whether it is a group that the author named, and no layer.
bool isNamedGroup(const Element& element);

} // namespace topple::svg
