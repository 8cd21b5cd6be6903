#include "io/formats/scene_diff.h"

#include "io/formats/json/json.h"
#include "io/formats/line_diff.h"
#include "io/formats/pixel_json.h"
#include "io/formats/topple/scene_file.h"
#include "io/tr.h"
#include "model/scene/state/world_state.h"
#include "model/workspace/qt_text.h"

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

// Both scenes are compared as Topple would save them, so whatever a file can hold is covered.

namespace topple {
namespace {

constexpr qsizetype kLongestDiffValue = 80;

/// The part of a long text that begins at that index, with dots for the rest.
QString excerptFrom(const QString& text, qsizetype first = 0) {
    const auto whole = [&text](qsizetype at) { return at < text.size() && text[at].isLowSurrogate() ? at - 1 : at; };
    const qsizetype end = whole(first + kLongestDiffValue);
    return (first > 0 ? "..." : "") + text.left(end).mid(whole(first)) + (end < text.size() ? "..." : "");
}

QString changeOfText(const QString& place, const QString& before, const QString& after) {
    constexpr qsizetype kContext = 20;
    const qsizetype alike = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype first =
        std::max(before.size(), after.size()) <= kLongestDiffValue ? 0 : std::max<qsizetype>(alike - kContext, 0);
    return tr("changed %1: %2 -> %3").arg(place, excerptFrom(before, first), excerptFrom(after, first));
}

QString asJsonString(const QString& text) {
    return toQt(JsonValue(toStd(text)).compactText());
}

class Comparison {
public:
    explicit Comparison(double tolerance) : tolerance_(tolerance) {}

    void compare(const QString& place, const Json& a, const Json& b) {
        if (a.isObject() && b.isObject())
            compareObjects(place, a, b);
        else if (const auto kind = kindListedIn(a, b))
            compareItems(place.startsWith("body ") ? QString() : place.chopped(qsizetype(qstrlen(kind->many))),
                         toQt(kind->singular()), a, b);
        else if (a.key() == "source" && place.startsWith("script ") && a.isArray() && b.isArray())
            compareLines(place, linesOf(a), linesOf(b));
        else if (a.isArray() && b.isArray() && a.size() == b.size() && a.size() > 0 && !(*a.begin()).isNumber())
            compareElements(place, a, b);
        else if (a.isString() && b.isString() &&
                 std::ranges::count(a.text(), '\n') + std::ranges::count(b.text(), '\n') > 0)
            compareLines(place, toQt(a.toString()).split('\n'), toQt(b.toString()).split('\n'));
        else if (a.type() == b.type() && (!a.isArray() || a.size() == b.size()) && !same(a, b))
            lines << changeOfText(place, QString::fromStdString(a.serialized()),
                                  QString::fromStdString(b.serialized()));
        else if (!same(a, b))
            lines << tr("changed %1: %2 -> %3").arg(place, shown(a), shown(b));
    }

    QStringList lines;

private:
    static Json missing() {
        static const JsonDocument nothing("{}");
        return nothing.root()["missing"];
    }

    /// A list that is left out is an empty one.
    static std::optional<KindInfo> kindListedIn(const Json& a, const Json& b) {
        const auto listsItems = [](const Json& list) {
            return !list.exists() || (list.isArray() && std::ranges::all_of(list.elements(), [](const Json& item) {
                                          return item["id"].isInteger();
                                      }));
        };
        std::optional<KindInfo> kind;
        Kinds::forEach([&]<class Item>() {
            if ((a.exists() ? a : b).key() == Traits<Item>::info.many && listsItems(a) && listsItems(b))
                kind = Traits<Item>::info;
        });
        return kind;
    }

    static QStringList linesOf(const Json& list) {
        QStringList texts;
        for (const Json& line : list)
            texts << toQt(line.text());
        return texts;
    }

    static bool isLong(const Json& json) { return std::ssize(json.serialized()) > kLongestDiffValue; }

    static QString shown(const Json& json) {
        if (json.isArray() && isLong(json))
            return tr("(a list of %1)").arg(json.size());
        return json.exists() ? excerptFrom(QString::fromStdString(json.serialized())) : tr("(not set)");
    }

    /// Returns whether the key holds an id, a filter or a count, to which no tolerance applies.
    static bool isCounted(std::string_view key) {
        static const std::set<std::string_view> keys = [] {
            std::set<std::string_view> all{"step", "follow", "brokenJoints", "removed"};
            ItemTypes::forEach([&]<class Item>() {
                all.insert(Traits<Item>::info.one); // The subject of a plot.
                for (const PropertyInfo& property : propertiesOf<Item>()) {
                    if (property.kind == ValueKind::Integer || property.kind == ValueKind::Bits ||
                        property.kind == ValueKind::Reference)
                        all.insert(property.key);
                }
            });
            return all;
        }();
        return keys.contains(key);
    }

    bool same(const Json& a, const Json& b) const {
        if (a.type() != b.type())
            return false;
        if (a.isArray() && !isCounted(a.key()))
            return std::ranges::equal(a.elements(), b.elements(),
                                      [this](const Json& x, const Json& y) { return same(x, y); });
        if (a.isNumber() && tolerance_ > 0 && !a.isLongInteger() && !isCounted(a.key()))
            return std::abs(a.toDouble() - b.toDouble()) <= tolerance_;
        return a.serialized() == b.serialized() || (a.isNumber() && a.toDouble() == 0 && b.toDouble() == 0);
    }

    void compareObjects(const QString& place, const Json& a, const Json& b) {
        const auto within = [&](std::string_view key) {
            const QString name = QString::fromUtf8(key);
            return place.isEmpty() || place.endsWith(' ') ? place + name : place + '.' + name;
        };
        std::unordered_map<std::string_view, Json> unmatched;
        for (const Json& member : b)
            unmatched.emplace(member.key(), member);
        for (const Json& member : a) {
            const auto match = unmatched.extract(member.key());
            compare(within(member.key()), member, match ? match.mapped() : missing());
        }
        for (const Json& member : b) {
            if (unmatched.contains(member.key()))
                compare(within(member.key()), missing(), member);
        }
    }

    /// A removed line has its old number, and the others have their new one.
    void compareLines(const QString& place, const QStringList& a, const QStringList& b) {
        const auto at = [&place](qsizetype index) { return tr("%1, line %2").arg(place, QString::number(index + 1)); };
        for (const auto& [firstRemoved, removed, firstAdded, added] : hunksBetween(a, b)) {
            for (qsizetype i = 0; i < std::max(removed, added); ++i) {
                const QString old = asJsonString(a.value(firstRemoved + i));
                const QString now = asJsonString(b.value(firstAdded + i));
                if (i >= added)
                    lines << tr("removed %1: %2").arg(at(firstRemoved + i), excerptFrom(old));
                else if (i >= removed)
                    lines << tr("added %1: %2").arg(at(firstAdded + i), excerptFrom(now));
                else if (old != now)
                    lines << changeOfText(at(firstAdded + i), old, now);
            }
        }
    }

    void compareElements(const QString& place, const Json& a, const Json& b) {
        auto other = b.begin();
        std::size_t index = 0;
        for (const Json& element : a) {
            compare(place + '[' + QString::number(index++) + ']', element, *other);
            ++other;
        }
    }

    /// The engine solves items in their order, so another order is another run.
    void compareOrder(const QString& noun, const Json& a, const Json& b) {
        const auto idsAlsoIn = [](const Json& list, const Json& other) {
            std::unordered_set<std::int64_t> others;
            for (const Json& item : other)
                others.insert(item["id"].toInteger());
            std::vector<std::int64_t> ids;
            for (const Json& item : list) {
                if (others.contains(item["id"].toInteger()))
                    ids.push_back(item["id"].toInteger());
            }
            return ids;
        };
        const std::vector<std::int64_t> before = idsAlsoIn(a, b);
        const std::vector<std::int64_t> after = idsAlsoIn(b, a);
        if (const auto [was, is] = std::ranges::mismatch(before, after); was != before.end())
            lines << tr("changed order: %1 %2 now comes before %1 %3").arg(noun).arg(*is).arg(*was);
    }

    void compareItems(QString prefix, const QString& noun, const Json& a, const Json& b) {
        if (prefix.endsWith('.'))
            prefix.back() = ' ';
        const auto nameOfItem = [&](const Json& item) {
            return prefix + noun + ' ' + toQt(item["id"].toString()) +
                   (item["name"].exists() ? ' ' + shown(item["name"]) : QString());
        };
        if (prefix.isEmpty()) // The order within a moment means nothing.
            compareOrder(noun, a, b);
        std::map<std::int64_t, Json> unmatched;
        for (const Json& item : b)
            unmatched.emplace(item["id"].toInteger(), item);
        for (const Json& item : a) {
            if (const auto match = unmatched.extract(item["id"].toInteger()))
                compare(nameOfItem(item) + ' ', item, match.mapped());
            else
                lines << tr("removed %1").arg(nameOfItem(item));
        }
        for (const auto& [id, item] : unmatched)
            lines << tr("added %1").arg(nameOfItem(item));
    }

    double tolerance_;
};

/// Returns the file without engine blocks, and with the moment spelled out in full.
SceneFile readablePart(SceneFile file) {
    if (file.moment) {
        const Moment full = WorldState::of(file.design, *file.moment).moment(file.moment->step);
        std::tie(file.moment->bodies, file.moment->brokenJoints, file.moment->engine) =
            std::tie(full.bodies, full.brokenJoints, full.engine);
    }
    for (Snapshot& snapshot : file.snapshots) {
        Moment readable = *snapshot.moment;
        readable.engine.reset();
        snapshot.moment = std::make_shared<const Moment>(std::move(readable));
    }
    return file;
}

} // namespace

QStringList differencesBetween(const SceneFile& a, const SceneFile& b, double tolerance,
                               std::optional<double> pixelsPerMetre) {
    // Steps are compared apart, as a moment at step 0 would not be written.
    const auto documentOf = [&](const SceneFile& file) {
        SceneFile readable = readablePart(
            {file.design, a.moment || b.moment ? std::optional(file.moment.value_or(Moment{})) : std::nullopt,
             file.snapshots});
        if (readable.moment)
            readable.moment->step = 1;
        const Bytes bytes = writeToppleScene(readable);
        return pixelsPerMetre
                   ? inShownUnits(JsonDocument(bytes).root(), {.pixelsPerMetre = *pixelsPerMetre, .gameUnits = true})
                   : bytes;
    };
    const JsonDocument first(documentOf(a));
    const JsonDocument second(documentOf(b));
    Comparison comparison(tolerance);
    const auto stepOf = [](const SceneFile& file) { return file.moment ? file.moment->step : 0; };
    if (stepOf(a) != stepOf(b))
        comparison.lines << tr("changed moment.step: %1 -> %2").arg(stepOf(a)).arg(stepOf(b));
    comparison.compare({}, first.root(), second.root());
    if (writeToppleScene({.recording = a.recording}) != writeToppleScene({.recording = b.recording}))
        comparison.lines << tr("changed recording");
    // A difference in the last bit may not show in pixels.
    return comparison.lines.isEmpty() && pixelsPerMetre && tolerance == 0 ? differencesBetween(a, b) : comparison.lines;
}

} // namespace topple
