#include "io/formats/svg/svg_tree.h"

#include "io/file_error.h"
#include "io/formats/json/text_repair.h"

#include <QObject>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>

namespace topple::svg {
namespace {

constexpr qsizetype kMaxSvgBytes = qsizetype{32} << 20;
constexpr std::size_t kMaxElements = 200'000;
constexpr std::size_t kMaxDepth = 64;
/// Qt lets each grow to 4,096 characters.
constexpr qsizetype kMaxEntityUses = 10'000;
constexpr qsizetype kMaxClasses = 16;

/// The markup from its first tag on, and the count of lines before that.
std::pair<QString, qint64> markupOf(const QByteArray& bytes) {
    const bool isLatin = bytes.left(100).toLower().contains("encoding=\"iso-8859-1\"");
    const QString text = isLatin ? QString::fromLatin1(bytes) : QString::fromUtf8(decodeText(bytes).utf8);
    const qsizetype start = std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) - text.begin();
    return {text.mid(start), text.left(start).count('\n')};
}

QString tagOf(const QXmlStreamReader& xml) {
    const QStringView name = xml.qualifiedName();
    return (name.startsWith(u"svg:") ? name.mid(4) : name).toString();
}

/// Those that matter here.
Attributes declarationsOf(QStringView text) {
    static const QStringList known = QString("fill fill-rule fill-opacity stroke stroke-opacity opacity color display "
                                             "visibility stop-color stop-opacity clip-path mask transform")
                                         .split(' ');
    Attributes declarations;
    for (const QStringView declaration : text.tokenize(u';')) {
        const qsizetype colon = declaration.indexOf(':');
        if (const QString name = declaration.left(colon).trimmed().toString().toLower();
            colon > 0 && known.contains(name))
            declarations[name] = declaration.mid(colon + 1).toString().remove("!important").trimmed();
    }
    return declarations;
}

QString withoutComments(const QString& sheet) {
    QString text;
    for (qsizetype from = 0; from >= 0;) {
        const qsizetype open = sheet.indexOf("/*", from);
        text += QStringView(sheet).mid(from, open < 0 ? -1 : open - from);
        const qsizetype close = open < 0 ? -1 : sheet.indexOf("*/", open + 2);
        from = close < 0 ? -1 : close + 2;
    }
    return text;
}

} // namespace

QString Element::place() const {
    return QObject::tr("line %1, <%2>").arg(QString::number(line), tag.left(40));
}

bool Tree::isSvg(const QByteArray& bytes) {
    constexpr qsizetype kHeadSize = 64 << 10;
    QXmlStreamReader xml(markupOf(bytes.left(kHeadSize)).first);
    xml.setNamespaceProcessing(false);
    // One whose first tag is broken is still to be refused as SVG.
    return xml.readNextStartElement() ? tagOf(xml) == "svg"
                                      : bytes.trimmed().startsWith('<') && bytes.left(kHeadSize).contains("<svg");
}

Tree::Tree(const QByteArray& bytes) {
    if (bytes.size() > kMaxSvgBytes)
        throw FileError({}, QObject::tr("an SVG file may have at most 32 MiB"));
    const auto [markup, skippedLines] = markupOf(bytes);
    QXmlStreamReader xml(markup);
    xml.setNamespaceProcessing(false);
    std::vector<std::size_t> open;
    QString sheet;
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isDTD() && !xml.entityDeclarations().isEmpty() && markup.count('&') > kMaxEntityUses) {
            xml.raiseError(QObject::tr("entities may be used at most 10,000 times"));
        } else if (xml.isStartElement() && (elements_.size() == kMaxElements || open.size() == kMaxDepth)) {
            xml.raiseError(QObject::tr("an SVG file may have at most 200,000 elements, 64 deep"));
        } else if (xml.isStartElement()) {
            if (!open.empty())
                elements_[open.back()].children.push_back(elements_.size());
            open.push_back(elements_.size());
            Element& element = elements_.emplace_back(Element{tagOf(xml), xml.lineNumber() + skippedLines});
            for (const QXmlStreamAttribute& attribute : xml.attributes())
                element.attributes[attribute.qualifiedName().toString().remove("xlink:")] =
                    attribute.value().trimmed().toString();
            if (const QString id = element["id"]; !id.isEmpty() && !byId_.contains(id))
                byId_[id] = open.back();
        } else if (xml.isEndElement()) {
            open.pop_back();
            if (open.empty())
                break;
        } else if (xml.isCharacters() && !open.empty() && elements_[open.back()].tag == "style") {
            sheet += xml.text();
        }
    }
    if (xml.hasError() || elements_.empty())
        throw FileError(QObject::tr("line %1, column %2").arg(xml.lineNumber() + skippedLines).arg(xml.columnNumber()),
                        xml.errorString());
    applyStyles(sheet);
}

void Tree::applyStyles(const QString& sheet) {
    static const QRegularExpression simple(R"(\A(\*|[.#]?[\w-]+)\z)");
    // For each selector and property: the place of the last rule that sets it, and the value.
    using Ranked = QHash<QString, std::pair<qsizetype, QString>>;
    QHash<QString, Ranked> rules;
    qsizetype rank = 0;
    const QString text = withoutComments(sheet);
    for (const QStringView rule : QStringView(text).tokenize(u'}')) {
        const qsizetype brace = rule.indexOf('{');
        const Attributes declarations = declarationsOf(brace < 0 ? QStringView() : rule.mid(brace + 1));
        if (declarations.isEmpty())
            continue;
        ++rank;
        for (const QStringView selector : rule.left(brace).tokenize(u',')) {
            const QString name = selector.trimmed().toString();
            hasUnreadRules_ |= !simple.match(name).hasMatch();
            for (auto entry = declarations.begin(); entry != declarations.end(); ++entry)
                rules[name][entry.key()] = {rank, entry.value()};
        }
    }
    for (Element& element : elements_) {
        QStringList classes = element["class"].left(2000).simplified().split(' ').mid(0, kMaxClasses);
        for (QString& name : classes)
            name.prepend('.');
        // From the weakest kind of selector to the strongest.
        for (const QStringList& selectors : {QStringList{"*"}, {element.tag}, classes, {'#' + element["id"]}}) {
            QHash<QString, qsizetype> ranks;
            for (const QString& selector : selectors) {
                const Ranked declarations = rules.value(selector);
                for (auto entry = declarations.begin(); entry != declarations.end(); ++entry) {
                    if (entry->first > ranks.value(entry.key()))
                        std::tie(ranks[entry.key()], element.attributes[entry.key()]) = *entry;
                }
            }
        }
        element.attributes.insert(declarationsOf(element["style"]));
    }
}

const Element* Tree::find(const QString& reference) const {
    static const QRegularExpression form(R"re(\A(?:url\(\s*['"]?)?#([^'")\s]+))re");
    const auto found = byId_.find(form.match(reference).captured(1));
    return found == byId_.end() ? nullptr : &elements_[*found];
}

} // namespace topple::svg
