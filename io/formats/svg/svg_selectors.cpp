#include "io/formats/svg/svg_selectors.h"

#include "io/formats/foreign/css_values.h"

#include <QRegularExpression>

#include <algorithm>

namespace topple::svg {
namespace {

using Condition = Selector::Condition;

/// This also bounds the depth to which selectors nest.
constexpr qsizetype kLongestSelector = 500;

/// Takes the name off the front of the text, and resolves its escapes.
QString takeIdentifier(QStringView& text) {
    QString name;
    while (!text.isEmpty()) {
        qsizetype size = 1;
        if (text.front() == '\\' && text.size() > 1) {
            while (size < std::min<qsizetype>(7, text.size()) &&
                   QStringView(u"0123456789abcdefABCDEF").contains(text[size]))
                ++size;
            name += size > 1 ? QChar(text.mid(1, size - 1).toUShort(nullptr, 16)) : text[1];
            size += size == 1 || (size < text.size() && text[size].isSpace());
        } else if (text.front().isLetterOrNumber() || text.front() == '-' || text.front() == '_' ||
                   text.front().unicode() > 127) {
            name += text.front();
        } else {
            break;
        }
        text = text.mid(size);
    }
    return name;
}

/// Takes the opening bracket, what it holds, and the closing one.
QStringView takeBracketed(QStringView& text, QStringView closer) {
    const QStringView inside = text.mid(1, css::findOutside(text.mid(1), closer));
    text = text.mid(std::min(inside.size() + 2, text.size()));
    return inside.trimmed();
}

std::optional<Condition> attributeCondition(QStringView text) {
    static const QRegularExpression form(
        R"re(\A(?:([\w*-]*)\|(?!=))?([^\s~|^$*=]+)\s*(?:([~|^$*]?=)\s*(?|"([^"]*)"|'([^']*)'|([^\s"']+))\s*([isIS])?)?\z)re");
    const QRegularExpressionMatch match = form.match(text.toString());
    if (!match.hasMatch())
        return std::nullopt;
    const QString prefix = match.captured(1);
    return Condition{.kind = Condition::Kind::Attribute,
                     .name = (prefix.isEmpty() || prefix == "*" ? QString() : prefix + ':') + match.captured(2),
                     .comparison = match.captured(3).isEmpty() ? QChar() : match.captured(3).at(0),
                     .value = match.captured(4),
                     .sensitivity = match.captured(5).toLower() == "i" ? Qt::CaseInsensitive : Qt::CaseSensitive};
}

bool addPositionCondition(const QString& name, QStringView argument, std::vector<Condition>& conditions) {
    static const QRegularExpression names(R"(\A(first|last|only|nth|nth-last)-(child|of-type)\z)");
    static const QRegularExpression series(R"(\A(?:([+-]?)(\d{0,6})(n))?([+-]?\d{1,6})?\z)");
    const QString which = names.match(name).captured(1);
    Condition condition{
        .kind = Condition::Kind::Position, .fromEnd = which.endsWith("last"), .ofType = name.endsWith("type")};
    if (which.startsWith("nth")) {
        const QString text = argument.toString().toLower().remove(' ').replace("odd", "2n+1").replace("even", "2n");
        const QRegularExpressionMatch match = series.match(text);
        if (text.isEmpty() || !match.hasMatch())
            return false;
        condition.first = match.captured(4).toInt();
        if (!match.captured(3).isEmpty())
            condition.step = (match.captured(1) + (match.captured(2).isEmpty() ? "1" : match.captured(2))).toInt();
    }
    conditions.push_back(condition);
    if (which == "only")
        conditions.emplace_back(condition).fromEnd = true;
    return !which.isEmpty();
}

/// Takes what follows the colon.
bool addPseudoClass(QStringView& text, Selector& selector) {
    static const QStringList ofInteraction{"hover",         "active", "focus",  "focus-within",
                                           "focus-visible", "target", "visited"};
    std::vector<Condition>& conditions = selector.compounds.back().conditions;
    const QString name = takeIdentifier(text).toLower();
    const QStringView argument = text.startsWith('(') ? takeBracketed(text, u")") : QStringView();
    if (name != "not" && name != "is" && name != "where") {
        ++selector.specificity[1];
        if (name != "root" && !ofInteraction.contains(name))
            return addPositionCondition(name, argument, conditions);
        conditions.push_back({.kind = name == "root" ? Condition::Kind::Root : Condition::Kind::Never});
        return true;
    }
    Condition condition{.kind = name == "not" ? Condition::Kind::NoneOf : Condition::Kind::AnyOf};
    std::array<int, 3> greatest{};
    for (const QStringView part : css::splitOutside(argument, u",")) {
        std::optional<Selector> inner = Selector::parse(part);
        if (!inner)
            return false;
        greatest = std::max(greatest, inner->specificity);
        condition.list.push_back(std::move(*inner));
    }
    for (std::size_t i = 0; i < 3 && name != "where"; ++i)
        selector.specificity[i] += greatest[i];
    conditions.push_back(std::move(condition));
    return true;
}

/// Takes one simple selector off the front of the text, into the last compound.
bool addSimpleSelector(QStringView& text, Selector& selector) {
    std::vector<Condition>& conditions = selector.compounds.back().conditions;
    const QChar mark = text.front();
    if (mark == '[') {
        const std::optional<Condition> condition = attributeCondition(takeBracketed(text, u"]"));
        conditions.push_back(condition.value_or(Condition()));
        ++selector.specificity[1];
        return condition.has_value();
    }
    if (QStringView(u":*#.|").contains(mark))
        text = text.mid(1);
    if (mark == ':')
        return addPseudoClass(text, selector);
    if (mark == '*')
        return true;
    const QString name = takeIdentifier(text);
    if (text.startsWith('|')) // It was the prefix of a namespace.
        return true;
    using enum Condition::Kind;
    conditions.push_back({.kind = mark == '#' ? Id : mark == '.' ? Class : Tag, .name = name});
    ++selector.specificity[mark == '#' ? 0 : mark == '.' ? 1 : 2];
    return !name.isEmpty();
}

bool attributeAgrees(const QString& text, const Condition& condition) {
    const QString& value = condition.value;
    const Qt::CaseSensitivity sensitivity = condition.sensitivity;
    switch (condition.comparison.toLatin1()) {
    case '=': return text.compare(value, sensitivity) == 0;
    case '~': return !value.isEmpty() && text.simplified().split(' ').contains(value, sensitivity);
    case '|': return (text + '-').startsWith(value + '-', sensitivity);
    case '^': return !value.isEmpty() && text.startsWith(value, sensitivity);
    case '$': return !value.isEmpty() && text.endsWith(value, sensitivity);
    case '*': return !value.isEmpty() && text.contains(value, sensitivity);
    default: return true;
    }
}

} // namespace

std::optional<Selector> Selector::parse(QStringView text) {
    if (text.isEmpty() || text.size() > kLongestSelector)
        return std::nullopt;
    Selector selector{.compounds = {Compound()}};
    while (addSimpleSelector(text, selector)) {
        const bool isSpaced = !text.isEmpty() && text.front().isSpace();
        text = text.trimmed();
        if (text.isEmpty())
            return selector;
        if (QStringView(u">+~").contains(text.front())) {
            selector.compounds.push_back({text.front()});
            text = text.mid(1).trimmed();
        } else if (isSpaced) {
            selector.compounds.push_back({' '});
        }
        if (text.isEmpty())
            break;
    }
    return std::nullopt;
}

QString Selector::key() const {
    const std::vector<Condition>& conditions = compounds.back().conditions;
    using enum Condition::Kind;
    for (const auto& [kind, mark] : {std::pair(Id, "#"), std::pair(Class, "."), std::pair(Tag, "")}) {
        if (const auto found = std::ranges::find(conditions, kind, &Condition::kind); found != conditions.end())
            return mark + found->name;
    }
    return "*";
}

SelectorMatcher::SelectorMatcher(const Tree& tree, Allowance& allowance)
    : tree_(tree), allowance_(allowance), facts_(tree.elements().size()) {
    for (const Element& element : tree.elements()) {
        const QString classes = element["class"].simplified();
        allowance_.spend(4 * classes.count(' '));
        facts_[element.index].classes = classes.split(' ', Qt::SkipEmptyParts);
        QHash<QString, int> counts;
        for (int position = 0; const std::size_t child : element.children)
            facts_[child].position = {position++, counts[tree[child].tag]++};
        for (const std::size_t child : element.children)
            facts_[child].siblings = {int(element.children.size()), counts[tree[child].tag]};
    }
}

QStringList SelectorMatcher::keysOf(const Element& element) const {
    QStringList keys{"*", element.tag, '#' + element["id"]};
    for (const QString& name : facts_[element.index].classes)
        keys << '.' + name;
    return keys;
}

bool SelectorMatcher::matches(const Selector& selector, const Element& element) {
    return matchesUpTo(selector, selector.compounds.size() - 1, element);
}

bool SelectorMatcher::matchesUpTo(const Selector& selector, std::size_t last, const Element& element) {
    allowance_.spend(1);
    const auto& [combinator, conditions] = selector.compounds[last];
    for (const Condition& condition : conditions) {
        if (!holds(condition, element))
            return false;
    }
    if (last == 0)
        return true;
    const bool goesUp = combinator == ' ' || combinator == '>';
    const auto before = [&](const Element& other) -> const Element* {
        const int position = facts_[other.index].position[0];
        if (goesUp)
            return tree_.parentOf(other);
        return position == 0 ? nullptr : &tree_[tree_[other.parent].children[position - 1]];
    };
    for (const Element* other = before(element); other; other = before(*other)) {
        if (matchesUpTo(selector, last - 1, *other))
            return true;
        if (combinator == '>' || combinator == '+')
            break;
    }
    return false;
}

bool SelectorMatcher::holds(const Condition& condition, const Element& element) {
    const Facts& facts = facts_[element.index];
    allowance_.spend(1);
    using enum Condition::Kind;
    switch (condition.kind) {
    case Tag: return element.tag == condition.name;
    case Id: return element[QStringLiteral("id")] == condition.name;
    case Class: allowance_.spend(facts.classes.size() / 4); return facts.classes.contains(condition.name);
    case Attribute:
        allowance_.spend(2 + element[condition.name].size() / 4);
        return element.attributes.contains(condition.name) && attributeAgrees(element[condition.name], condition);
    case Root: return element.index == 0;
    case Position: {
        const int position = facts.position[condition.ofType];
        const int past =
            (condition.fromEnd ? facts.siblings[condition.ofType] - position : position + 1) - condition.first;
        return condition.step == 0 ? past == 0 : past % condition.step == 0 && past / condition.step >= 0;
    }
    case AnyOf:
    case NoneOf:
        return std::ranges::any_of(condition.list, [&](const Selector& inner) { return matches(inner, element); }) ==
               (condition.kind == AnyOf);
    case Never: break;
    }
    return false;
}

} // namespace topple::svg
