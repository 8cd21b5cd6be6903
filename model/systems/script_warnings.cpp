#include "model/systems/script_warnings.h"

#include "model/core/text.h"
#include "model/core/typos.h"
#include "model/fields/members.h"
#include "model/run/keys.h"
#include "model/systems/script_api.h"

#include <map>

namespace topple {
namespace {

const Strings kHandlerNames{"onStart", "onKey", "onPointer", "onLaunch", "onStep", "onContact", "onSeparate"};
constexpr std::size_t kMostWarningsOfAScript = 10;

bool isLowerCaseLetter(char character) {
    return character >= 'a' && character <= 'z';
}

struct SourceToken {
    std::string text;
    int line = 0;

    bool isName() const {
        return !text.empty() && (isLowerCaseLetter(char(text.front() | 0x20)) || text.front() == '_');
    }
    bool isQuoted() const { return text.size() > 1 && (text.front() == '"' || text.front() == '\''); }
    std::string unquoted() const { return isQuoted() ? text.substr(1, text.size() - 2) : text; }
};

/// The tokens of a source without comments and spaces, and with two empty ones at each end.
std::vector<SourceToken> tokensOf(const std::string& source) {

    std::vector<SourceToken> tokens(2);
    int line = 1;
    for (std::string_view rest = source; !rest.empty();) {
        const bool isDouble = rest.starts_with("..") || rest.starts_with("==") || rest.starts_with("::");
        const std::string_view token = rest.substr(0, isDouble ? 2 : script::lengthOfToken(rest));
        if (!token.starts_with("--") && token.front() > ' ')
            tokens.push_back({validUtf8(token), line});
        line += int(std::ranges::count(token, '\n'));
        rest.remove_prefix(token.size());
    }
    tokens.resize(tokens.size() + 2);
    return tokens;
}

/// The first of the names that this one may be a misspelling of, also in snake case.
std::string nearestName(const std::string& name, const auto& names) {
    constexpr std::size_t kShortest = 5; // Too many short words are one letter apart.
    const std::string typed = replaced(lowerCase(name), "_", "");
    const auto found = std::ranges::find_if(names, [&](const std::string& each) {
        const std::string known = replaced(lowerCase(each), "_", "");
        return std::max(typed.size(), known.size()) < kShortest ? typed == known : differByATypo(typed, known);
    });
    return found == names.end() ? std::string() : *found;
}

/// Why a function of that name is probably a mistake if nothing calls it; empty for one that may be a spare helper.
std::string doubtAboutHandler(const std::string& name, bool isLocal) {
    static const Strings ofOtherEngines{"init", "load", "setup", "tick", "update"};
    if (std::ranges::count(kHandlerNames, name) > 0)
        return isLocal ? fmt::format("{} is never called, as a handler cannot be local", name) : std::string();
    for (const std::string& spelling : {name, "on" + name}) {
        if (const std::string meant = nearestName(spelling, kHandlerNames); !meant.empty())
            return fmt::format("{} is never called; the handler is named {}", name, meant);
    }
    if (const std::string lower = lowerCase(name);
        lower.starts_with("on") || std::ranges::count(ofOtherEngines, lower) > 0)
        return fmt::format("{} is never called; the handlers are {}", firstCharacters(name, 40),
                           joined(kHandlerNames, ", "));
    return {};
}

const std::set<std::string>& allMemberNames() {
    static const std::set<std::string> names = [] {
        std::set<std::string> all{"exists", "template", "picture"};
        ItemTypes::forEach([&]<class Item>() {
            if (isScriptable(kKindOf<Item>))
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
    SourceCheck(const Script& script, const std::set<std::string>& namesInScene, const Strings& keys)
        : script_(script), tokens_(tokensOf(script.source)), namesInScene_(namesInScene), keys_(keys) {
        for (std::size_t i = 2; i + 2 < tokens_.size(); ++i) {
            ++uses_[tokens_[i].text];
            if (!followsDot(i) || tokens_[i + 1].text == "=" || tokens_[i + 1].text == "," ||
                (i > 2 && tokens_[i - 3].text == "function"))
                mayBeOwn_.insert(tokens_[i].unquoted());
        }
    }

    void addTo(std::vector<Warning>& warnings) {
        std::set<std::string> causes;
        for (std::size_t i = 2; i + 2 < tokens_.size() && causes.size() < kMostWarningsOfAScript; ++i) {
            const std::string cause = tokens_[i].isQuoted()  ? doubtAboutKeyAt(i) + doubtAboutItemAt(i)
                                      : !tokens_[i].isName() ? std::string()
                                      : followsDot(i)        ? doubtAboutMemberAt(i)
                                                             : doubtAboutFunctionAt(i);
            if (!cause.empty() && causes.insert(cause).second)
                warnings.push_back({{placeInScript(script_, tokens_[i].line), cause}});
        }
    }

private:
    bool followsDot(std::size_t i) const { return tokens_[i - 1].text == "." || tokens_[i - 1].text == ":"; }

    std::string doubtAboutFunctionAt(std::size_t i) const {
        const bool isDeclared = tokens_[i - 1].text == "function" && tokens_[i + 1].text == "(";
        const bool isAssigned = tokens_[i + 1].text == "=" && tokens_[i + 2].text == "function" &&
                                tokens_[i - 1].text != "{" && tokens_[i - 1].text != ",";
        if ((!isDeclared && !isAssigned) || uses_.at(tokens_[i].text) > 1)
            return {};
        return doubtAboutHandler(tokens_[i].text, tokens_[i - (isDeclared ? 2 : 1)].text == "local");
    }

    /// A key of the script's own tables may be computed, so only a name that is close to a member's is doubted.
    std::string doubtAboutMemberAt(std::size_t i) {
        const std::string& name = tokens_[i].text;
        if (const std::string& owner = tokens_[i - 2].text;
            owner == "math" || owner == "string" || owner == "table" || owner == "utf8" ||
            allMemberNames().contains(name) || namesInScene_.contains(name) ||
            !mayBeOwn_.insert(name).second) // Each name is checked once.
            return {};
        const std::string meant = nearestName(name, allMemberNames());
        return meant.empty() ? meant : fmt::format("no item has a member {}; did you mean {}?", name, meant);
    }

    /// The names of keys begin with a capital, and only a button can hold another.
    std::string doubtAboutKeyAt(std::size_t i) const {
        const std::string key = tokens_[i].unquoted();
        if (tokens_[i - 2].text != "keyDown" || tokens_[i + 1].text != ")" || key.empty() ||
            !isLowerCaseLetter(key.front()) || std::ranges::count(keys_, key) > 0 || namesInScene_.contains(key))
            return {};
        return fmt::format("no key is named \"{}\"; their names begin with a capital, as \"A\" and \"Up\" do",
                           firstCharacters(key, 40));
    }

    /// A script may rename items, or look for one that only some levels have, so only a near miss is doubted.
    std::string doubtAboutItemAt(std::size_t i) {
        constexpr int kMostSearches = 100; // Each goes through all the names of the scene.
        bool findsItems = tokens_[i - 2].text == "bodies";
        Kinds::forEach([&]<class Item>() { findsItems |= tokens_[i - 2].text == Traits<Item>::info.one; });
        const std::string name = tokens_[i].unquoted();
        if (!findsItems || tokens_[i + 1].text != ")" || namesInScene_.contains(name) || ++searches_ > kMostSearches)
            return {};
        const auto meant = std::ranges::find_if(
            namesInScene_, [&](const std::string& each) { return !each.empty() && differByATypo(name, each); });
        return meant == namesInScene_.end() ? std::string()
                                            : fmt::format(R"(no item is named "{}"; did you mean "{}"?)",
                                                          firstCharacters(name, 40), firstCharacters(*meant, 40));
    }

    const Script& script_;
    std::vector<SourceToken> tokens_;
    const std::set<std::string>& namesInScene_;
    const Strings& keys_;
    std::map<std::string, int> uses_;
    int searches_ = 0;
    std::set<std::string> mayBeOwn_; ///< The names that it may give to the keys of its tables.
};

} // namespace

std::vector<Warning> scriptWarningsOf(const Scene& scene) {
    std::vector<Warning> warnings;
    if (!ofKind<Script>(scene).empty()) {
        std::set<std::string> names = customNamesOf(scene);
        Kinds::forEach([&]<class Item>() {
            for (const Item& item : ofKind<Item>(scene))
                names.insert(item.name);
        });
        const Strings keys = keysOf(scene);
        for (const Script& script : ofKind<Script>(scene)) {
            if (script.enabled)
                SourceCheck(script, names, keys).addTo(warnings);
        }
    }
    return warnings;
}

} // namespace topple
