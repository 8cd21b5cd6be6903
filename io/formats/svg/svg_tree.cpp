#include "io/formats/svg/svg_tree.h"

#include "io/file_error.h"
#include "io/formats/json/text_decoding.h"
#include "io/tr.h"
#include "model/core/text.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>
#include <QUrl>
#include <QXmlStreamReader>

#include <algorithm>

namespace topple::svg {
namespace {

constexpr qsizetype kMaxSvgBytes = qsizetype{32} << 20;
constexpr std::size_t kMaxElements = 200'000;
constexpr std::size_t kMaxDepth = 64;
/// Qt lets each entity grow to 4,096 characters.
constexpr qsizetype kMaxEntityUses = 10'000;
constexpr QStringView kSvgNamespace = u"http://www.w3.org/2000/svg";

/// The markup from its first tag on, and the count of lines before that.
std::pair<QString, qint64> markupOf(const QByteArray& bytes) {
    const bool isLatin = bytes.left(100).toLower().contains("encoding=\"iso-8859-1\"");
    const QString text = isLatin ? QString::fromLatin1(bytes) : toQt(decodeText(toStd(bytes)).utf8);
    const qsizetype start = std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) - text.begin();
    return {text.mid(start), text.left(start).count('\n')};
}

QString localNameOf(QStringView name) {
    return name.mid(name.indexOf(':') + 1).toString();
}

} // namespace

std::string Element::place() const {
    return fmt::format("line {}, <{}>", line, toStd(tag.left(40)));
}

bool Tree::isSvg(const QByteArray& bytes) {
    constexpr qsizetype kHeadSize = 64 << 10;
    QXmlStreamReader xml(markupOf(bytes.left(kHeadSize)).first);
    xml.setNamespaceProcessing(false);
    // One whose first tag is broken is still to be refused as SVG.
    return xml.readNextStartElement() ? localNameOf(xml.qualifiedName()) == "svg"
                                      : bytes.trimmed().startsWith('<') && bytes.left(kHeadSize).contains("<svg");
}

Tree::Tree(const QByteArray& bytes) {
    if (bytes.size() > kMaxSvgBytes)
        throw FileError({}, "an SVG file may have at most 32 MiB");
    const auto [markup, skippedLines] = markupOf(bytes);
    QXmlStreamReader xml(markup);
    xml.setNamespaceProcessing(false);
    std::vector<std::size_t> open;
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isDTD() && !xml.entityDeclarations().isEmpty() && markup.count('&') > kMaxEntityUses) {
            xml.raiseError(tr("entities may be used at most 10,000 times"));
        } else if (xml.isStartElement() && (elements_.size() == kMaxElements || open.size() == kMaxDepth)) {
            xml.raiseError(tr("an SVG file may have at most 200,000 elements, 64 deep"));
        } else if (xml.isStartElement()) {
            Element& element =
                elements_.emplace_back(Element{.line = xml.lineNumber() + skippedLines, .index = elements_.size()});
            if (!open.empty()) {
                element.parent = open.back();
                elements_[open.back()].children.push_back(element.index);
            }
            open.push_back(element.index);
            for (const QXmlStreamAttribute& attribute : xml.attributes())
                element.attributes[attribute.qualifiedName().toString()] = attribute.value().trimmed().toString();
            if (element.index == 0)
                rootNamespace_ = namespaceOf(xml.qualifiedName(), element);
            resolveNames(element, xml);
            if (const QString id = element["id"]; !id.isEmpty() && !byId_.contains(id))
                byId_[id] = open.back();
        } else if (xml.isEndElement()) {
            open.pop_back();
            if (open.empty())
                break;
        } else if (xml.isCharacters() && !open.empty() && elements_[open.back()].tag == "style") {
            elements_[open.back()].text += xml.text();
        }
    }
    if (xml.hasError() || elements_.empty())
        throw FileError(fmt::format("line {}, column {}", xml.lineNumber() + skippedLines, xml.columnNumber()),
                        toStd(xml.errorString()));
}

QString Tree::namespaceOf(QStringView name, const Element& element) const {
    const qsizetype colon = name.indexOf(':');
    const QString declaration = colon < 0 ? QString("xmlns") : "xmlns:" + name.left(colon).toString();
    for (const Element* scope = &element; scope; scope = parentOf(*scope)) {
        if (scope->attributes.contains(declaration))
            return (*scope)[declaration];
    }
    return name.startsWith(u"svg:") ? kSvgNamespace.toString() : QString();
}

/// Qt would refuse a prefix that is not declared, which is common in markup that was cut out of a page.
void Tree::resolveNames(Element& element, const QXmlStreamReader& xml) const {
    const QString own = namespaceOf(xml.qualifiedName(), element);
    const bool isUndeclared = own.isEmpty() && xml.qualifiedName().contains(':');
    if (&element == &root() || own == kSvgNamespace || (own == rootNamespace_ && !isUndeclared))
        element.tag = localNameOf(xml.qualifiedName());
    else
        element.tag = ':' + localNameOf(xml.qualifiedName());
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        const QStringView name = attribute.qualifiedName();
        if (name.endsWith(u":href") && !element.attributes.contains("href") &&
            (name == u"xlink:href" || namespaceOf(name, element) == "http://www.w3.org/1999/xlink"))
            element.attributes["href"] = element[name.toString()];
        else if ((name.endsWith(u":label") || name.endsWith(u":groupmode")) &&
                 namespaceOf(name, element) == "http://www.inkscape.org/namespaces/inkscape")
            element.attributes["inkscape:" + localNameOf(name)] = element[name.toString()];
    }
}

const Element* Tree::find(const QString& reference) const {
    static const QRegularExpression form(R"re(\A(?i:url\(\s*['"]?)?#([^'")]+))re");
    const auto found = byId_.find(QUrl::fromPercentEncoding(form.match(reference).captured(1).trimmed().toUtf8()));
    return found == byId_.end() ? nullptr : &elements_[*found];
}

QString labelOf(const Element& element) {
    for (const char* key : {"inkscape:label", "data-name"}) {
        if (!element[key].isEmpty())
            return element[key].left(200);
    }
    // Illustrator spells a character that an id cannot have as _x5F_.
    static const QRegularExpression escape("_x([0-9A-F]{2,4})_");
    const QString id = element["id"].left(200);
    QString label;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(id)) {
        label += id.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return label + id.mid(done);
}

bool isNamedGroup(const Element& element) {
    // Inkscape gives such an id to everything.
    static const QRegularExpression automatic(R"(\A(g[\d-]*|layer[ _]?\d+)?\z)",
                                              QRegularExpression::CaseInsensitiveOption);
    return element.tag == "g" && element["inkscape:groupmode"] != "layer" &&
           !automatic.match(labelOf(element)).hasMatch();
}

} // namespace topple::svg
