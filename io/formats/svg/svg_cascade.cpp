#include "io/formats/svg/svg_cascade.h"

#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_properties.h"
#include "io/formats/svg/svg_selectors.h"
#include "model/core/text.h"
#include "model/workspace/qt_text.h"

#include <algorithm>

namespace topple::svg {
namespace {

/// The cost is counted in tests of a simple selector.
constexpr qsizetype kMaxCascadeCost = 40'000'000;
constexpr qsizetype kCostOfADeclaration = 8;
constexpr qsizetype kCostOfASelector = 150;
constexpr int kMaxRuleDepth = 4;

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

/// Whether a list of media queries holds for a light screen of any size.
bool holdsOnScreen(QStringView queries) {
    static const QStringList always{"all", "screen", "onlyscreen", "notprint", "(prefers-color-scheme:light)"};
    return queries.trimmed().isEmpty() || std::ranges::any_of(css::splitOutside(queries, u","), [](QStringView query) {
               return always.contains(query.toString().toLower().remove(' '));
           });
}

/// Whether the tag takes that property from an attribute of the same name.
bool isPresentationAttribute(const QString& name) {
    static const QStringList others{"transform", "translate", "rotate", "scale", "transform-box", "marker",
                                    "d",         "x",         "y",      "width", "height",        "cx",
                                    "cy",        "r",         "rx",     "ry"};
    return !others.contains(name);
}

class Cascade {
public:
    Cascade(const Tree& tree, Report& report) : report_(report), matcher_(tree, allowance_) {
        for (const Element& element : tree.elements()) {
            if (element.tag == "style" && (element["type"].isEmpty() || element["type"].toLower() == "text/css") &&
                holdsOnScreen(element["media"]))
                readRules(withoutComments(element.text), element, 0);
        }
    }

    Attributes winnersFor(const Element& element) {
        Attributes winners;
        for (auto entry = element.attributes.begin(); entry != element.attributes.end(); ++entry) {
            if (StyleProperty::named(entry.key()) && isPresentationAttribute(entry.key()))
                declare(entry.key(), entry.value(), element, winners);
        }
        std::vector<const Rule*> matching;
        for (const QString& key : rules_.isEmpty() ? QStringList() : matcher_.keysOf(element)) {
            const auto found = rules_.constFind(key);
            if (found == rules_.cend())
                continue;
            for (const Rule& rule : *found) {
                if (matcher_.matches(rule.selector, element))
                    matching.push_back(&rule);
            }
        }
        std::ranges::sort(matching, {},
                          [](const Rule* rule) { return std::pair(rule->selector.specificity, rule->rank); });
        const Block own = blockOf(withoutComments(element["style"]), element);
        for (const Attributes Block::* part : {&Block::normal, &Block::important}) {
            for (const Rule* rule : matching) {
                allowance_.spend(kCostOfADeclaration * (rule->block.*part).size());
                winners.insert(rule->block.*part);
            }
            winners.insert(own.*part);
        }
        return winners;
    }

private:
    struct Block {
        Attributes normal;
        Attributes important;
    };
    struct Rule {
        Selector selector;
        qsizetype rank = 0;
        Block block;
    };

    void declare(const QString& name, const QString& value, const Element& element, Attributes& declarations) {
        const StyleProperty* property = StyleProperty::named(name);
        if (!property || value.isEmpty())
            return;
        if (const QString text = property->understood(value); !text.isEmpty())
            declarations[name] = text;
        else if (!name.startsWith("--"))
            reportIgnored(element, name, value, report_);
    }

    Block blockOf(QStringView text, const Element& element) {
        Block block;
        for (const QStringView declaration : css::splitOutside(text, u";")) {
            const qsizetype colon = declaration.indexOf(':');
            if (declaration.contains('{'))
                reportRule(element);
            if (colon <= 0)
                continue;
            const QString name = declaration.left(colon).trimmed().toString();
            const QStringView value = declaration.mid(colon + 1);
            const qsizetype mark = value.lastIndexOf('!');
            const bool isImportant =
                mark >= 0 && value.mid(mark + 1).trimmed().compare(u"important", Qt::CaseInsensitive) == 0;
            declare(name.startsWith("--") ? name : name.toLower(),
                    (isImportant ? value.left(mark) : value).trimmed().toString(), element,
                    isImportant ? block.important : block.normal);
        }
        return block;
    }

    void readRules(QStringView text, const Element& sheet, int depth) {
        while (!(text = text.trimmed()).isEmpty()) {
            const qsizetype open = css::findOutside(text, text.startsWith('@') ? u"{;" : u"{");
            const QStringView prelude = text.left(open).trimmed();
            const bool hasBlock = open < text.size() && text[open] == '{';
            text = text.mid(std::min(open + 1, text.size()));
            const QStringView block = text.left(hasBlock ? css::findOutside(text, u"}") : 0);
            text = text.mid(std::min(block.size() + hasBlock, text.size()));
            if (!prelude.startsWith('@'))
                addRule(prelude, blockOf(block, sheet), sheet);
            else if (prelude.startsWith(u"@media") && holdsOnScreen(prelude.mid(6)) && depth < kMaxRuleDepth)
                readRules(block, sheet, depth + 1);
            else if (hasBlock && block.contains('{') && !prelude.contains(u"print") && !prelude.contains(u"dark"))
                reportRule(sheet);
        }
    }

    void addRule(QStringView selectors, const Block& block, const Element& sheet) {
        if (block.normal.isEmpty() && block.important.isEmpty())
            return;
        ++rank_;
        for (const QStringView text : css::splitOutside(selectors, u",")) {
            allowance_.spend(kCostOfASelector + 5 * text.size());
            if (std::optional<Selector> selector = Selector::parse(text)) {
                const QString key = selector->key();
                rules_[key].push_back({std::move(*selector), rank_, block});
            } else {
                reportRule(sheet);
            }
        }
    }

    void reportRule(const Element& sheet) {
        report_.add(sheet.place(), "a style rule that is not understood was ignored");
    }

    Report& report_;
    Allowance allowance_{kMaxCascadeCost, "the style sheets have too many rules to apply in reasonable time"};
    SelectorMatcher matcher_;
    QHash<QString, std::vector<Rule>> rules_; ///< By the key of their selector.
    qsizetype rank_ = 0;
};

} // namespace

std::vector<Attributes> cascadeOf(const Tree& tree, Report& report) {
    Cascade cascade(tree, report);
    std::vector<Attributes> all;
    all.reserve(tree.elements().size());
    for (const Element& element : tree.elements())
        all.push_back(cascade.winnersFor(element));
    return all;
}

void reportIgnored(const Element& element, const QString& name, const QString& value, Report& report) {
    report.add(fmt::format("{} {}=\"{}\"", element.place(), toStd(name), toStd(value.left(40))),
               "the value is not understood, and was ignored");
}

} // namespace topple::svg
