#include "model/run/script_warnings.h"

#include "model/fields/members.h"
#include "model/run/keys.h"
#include "model/run/script_api.h"

#include <map>

namespace topple {
namespace {

const QStringList kHandlerNames{"onStart", "onKey", "onStep", "onContact", "onSeparate"};
constexpr std::size_t kMostWarningsOfAScript = 10;

struct SourceToken {
    QString text;
    int line = 0;

    bool isName() const { return !text.isEmpty() && (text.front().isLetter() || text.front() == '_'); }
    bool isQuoted() const { return text.size() > 1 && (text.front() == '"' || text.front() == '\''); }
    QString unquoted() const { return isQuoted() ? text.mid(1).chopped(1) : text; }
};

/// The tokens of a source without comments and spaces, and with two empty ones at each end.
std::vector<SourceToken> tokensOf(const QString& source) {
    const std::string bytes = source.toStdString();
    std::vector<SourceToken> tokens(2);
    int line = 1;
    for (std::string_view rest = bytes; !rest.empty();) {
        const bool isDouble = rest.starts_with("..") || rest.starts_with("==") || rest.starts_with("::");
        const std::string_view token = rest.substr(0, isDouble ? 2 : script::lengthOfToken(rest));
        if (!token.starts_with("--") && token.front() > ' ')
            tokens.push_back({QString::fromUtf8(token), line});
        line += int(std::ranges::count(token, '\n'));
        rest.remove_prefix(token.size());
    }
    tokens.resize(tokens.size() + 2);
    return tokens;
}

/// Whether they differ only in case and underscores, and by one letter that is missing, wrong or swapped with the next.
bool differByASlip(QString first, QString second) {
    for (QString* name : {&first, &second})
        *name = name->toLower().remove('_');
    const auto [a, b] = std::ranges::mismatch(std::as_const(first), std::as_const(second));
    const QStringView left(a, first.cend());
    const QStringView right(b, second.cend());
    constexpr qsizetype kShortest = 5; // Too many short words are one letter apart.
    return left == right || (std::max(first.size(), second.size()) >= kShortest &&
                             (left.mid(1) == right || left == right.mid(1) || left.mid(1) == right.mid(1) ||
                              (left.size() > 1 && right.size() > 1 && left[0] == right[1] && left[1] == right[0] &&
                               left.mid(2) == right.mid(2))));
}

QString nearestName(const QString& name, const auto& names) {
    const auto found = std::ranges::find_if(names, [&](const QString& each) { return differByASlip(name, each); });
    return found == names.end() ? QString() : *found;
}

/// Why a function of that name is probably a mistake if nothing calls it; empty for one that may be a spare helper.
QString doubtAboutHandler(const QString& name, bool isLocal) {
    static const QStringList ofOtherEngines{"init", "load", "setup", "tick", "update"};
    if (kHandlerNames.contains(name))
        return isLocal ? QObject::tr("%1 is never called, as a handler cannot be local").arg(name) : QString();
    for (const QString& spelling : {name, "on" + name}) {
        if (const QString meant = nearestName(spelling, kHandlerNames); !meant.isEmpty())
            return QObject::tr("%1 is never called; the handler is named %2").arg(name, meant);
    }
    if (name.startsWith("on", Qt::CaseInsensitive) || ofOtherEngines.contains(name, Qt::CaseInsensitive))
        return QObject::tr("%1 is never called; the handlers are %2").arg(name.left(40), kHandlerNames.join(", "));
    return {};
}

const std::set<QString>& allMemberNames() {
    static const std::set<QString> names = [] {
        std::set<QString> all{"exists", "template"};
        ItemTypes::forEach([&]<class Item>() {
            if (Traits<Item>::info.affectsRun)
                all.merge(memberNamesOf(kKindOf<Item>));
        });
        for (const luaL_Reg& method : scriptApi().methods)
            all.insert(method.name);
        return all;
    }();
    return names;
}

class SourceCheck {
public:
    SourceCheck(const Script& script, const std::set<QString>& namesInScene, const QStringList& keys)
        : script_(script), tokens_(tokensOf(script.source)), namesInScene_(namesInScene), keys_(keys) {
        for (std::size_t i = 2; i + 2 < tokens_.size(); ++i) {
            ++uses_[tokens_[i].text];
            if (!followsDot(i) || tokens_[i + 1].text == "=" || tokens_[i + 1].text == "," ||
                (i > 2 && tokens_[i - 3].text == "function"))
                mayBeOwn_.insert(tokens_[i].unquoted());
        }
    }

    void addTo(std::vector<Warning>& warnings) {
        std::set<QString> causes;
        for (std::size_t i = 2; i + 2 < tokens_.size() && causes.size() < kMostWarningsOfAScript; ++i) {
            const QString cause = tokens_[i].isQuoted()  ? doubtAboutKeyAt(i)
                                  : !tokens_[i].isName() ? QString()
                                  : followsDot(i)        ? doubtAboutMemberAt(i)
                                                         : doubtAboutFunctionAt(i);
            if (!cause.isEmpty() && causes.insert(cause).second)
                warnings.push_back({{placeInScript(script_, tokens_[i].line), cause}});
        }
    }

private:
    bool followsDot(std::size_t i) const { return tokens_[i - 1].text == "." || tokens_[i - 1].text == ":"; }

    QString doubtAboutFunctionAt(std::size_t i) const {
        const bool isDeclared = tokens_[i - 1].text == "function" && tokens_[i + 1].text == "(";
        const bool isAssigned = tokens_[i + 1].text == "=" && tokens_[i + 2].text == "function" &&
                                tokens_[i - 1].text != "{" && tokens_[i - 1].text != ",";
        if ((!isDeclared && !isAssigned) || uses_.at(tokens_[i].text) > 1)
            return {};
        return doubtAboutHandler(tokens_[i].text, tokens_[i - (isDeclared ? 2 : 1)].text == "local");
    }

    /// A key of the script's own tables may be computed, so only a name that is close to a member's is doubted.
    QString doubtAboutMemberAt(std::size_t i) {
        const QString& name = tokens_[i].text;
        if (const QString& owner = tokens_[i - 2].text;
            owner == "math" || owner == "string" || owner == "table" || allMemberNames().contains(name) ||
            namesInScene_.contains(name) || !mayBeOwn_.insert(name).second) // Each name is checked once.
            return {};
        const QString meant = nearestName(name, allMemberNames());
        return meant.isEmpty() ? meant : QObject::tr("no item has a member %1; did you mean %2?").arg(name, meant);
    }

    /// The names of keys begin with a capital, and only a button can hold another.
    QString doubtAboutKeyAt(std::size_t i) const {
        const QString key = tokens_[i].unquoted();
        if (tokens_[i - 2].text != "keyDown" || tokens_[i + 1].text != ")" || key.isEmpty() || !key.front().isLower() ||
            keys_.contains(key) || namesInScene_.contains(key))
            return {};
        return QObject::tr("no key is named \"%1\"; their names begin with a capital, as \"A\" and \"Up\" do")
            .arg(key.left(40));
    }

    const Script& script_;
    std::vector<SourceToken> tokens_;
    const std::set<QString>& namesInScene_;
    const QStringList& keys_;
    std::map<QString, int> uses_;
    std::set<QString> mayBeOwn_; ///< The names that it may give to the keys of its tables.
};

} // namespace

std::vector<Warning> warningsWithScriptsOf(const Scene& scene) {
    std::vector<Warning> warnings;
    if (!ofKind<Script>(scene).empty()) {
        std::set<QString> names = customNamesOf(scene);
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(scene))
                names.insert(item.name);
        });
        const QStringList keys = keysOf(scene);
        for (const Script& script : ofKind<Script>(scene)) {
            if (script.enabled)
                SourceCheck(script, names, keys).addTo(warnings);
        }
    }
    std::ranges::move(warningsOf(scene), std::back_inserter(warnings));
    return warnings;
}

} // namespace topple
