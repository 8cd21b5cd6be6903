#include "io/formats/json/json.h"

#include "io/formats/json/text_repair.h"

#include <QObject>

#include <nlohmann/json.hpp>
#include <simdjson.h>

#include <bit>
#include <charconv>

namespace topple {
namespace {

QString lineAndColumn(const QByteArray& text, qsizetype offset) {
    offset = std::clamp<qsizetype>(offset, 0, text.size());
    qsizetype line = 1;
    qsizetype lineStart = 0;
    for (qsizetype i = 0; i < offset; ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && (i + 1 == text.size() || text[i + 1] != '\n'))) {
            ++line;
            lineStart = i + 1;
        }
    }
    const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    const auto column = std::count_if(text.begin() + lineStart, text.begin() + offset, startsCharacter) + 1;
    return QObject::tr("line %1, column %2").arg(line).arg(column);
}

/// The library's message, less its code, its own idea of the place, and its quote of what may be megabytes.
QString causeIn(const std::exception& error) {
    QString cause = QString::fromUtf8(error.what());
    const qsizetype dash = cause.indexOf(" - ");
    if (cause.endsWith("N'"))
        return QObject::tr("not valid JSON: None and other words cannot stand for a value");
    cause = cause.mid(dash >= 0 ? dash + 3 : cause.indexOf("] ") + 2);
    return QObject::tr("not valid JSON: %1").arg(cause.section("; last read", 0, 0).left(120));
}

/// Decoding and parsing that many values would take gigabytes.
void refusePastLimits(const QByteArray& text) {
    if (std::size_t(text.size()) < 2 * kMaxJsonValues) // Each takes two bytes at least.
        return;
    if (const QString limit = limitPassedBy(text); !limit.isEmpty())
        throw FileError({}, QObject::tr("the file is past the limit of %1").arg(limit));
}

/// Only a double halfway between two floats, or a tiny one, can round to another float than its text does.
bool mayRoundWrongly(double value) {
    constexpr std::uint64_t kBelowFloat = (1U << 29) - 1;
    return (std::bit_cast<std::uint64_t>(value) & kBelowFloat) == 1U << 28 || (value != 0 && std::abs(value) < 1e-37);
}

} // namespace

/// Fills a document. simdjson reads a clean text several times faster, but only nlohmann says where an error is and
/// gives a number's digits. The events have the names that nlohmann calls.
class JsonBuilder {
public:
    explicit JsonBuilder(JsonDocument& document) : document_(document), nodes_(document.nodes_) {}

    /// False if the text needs parse().
    bool parseQuickly(const QByteArray& text) {
        constexpr qsizetype kMaxSize = qsizetype{128}
                                       << 20; // It takes up to twelve times that before it counts values.
        simdjson::dom::parser parser;
        simdjson::dom::element root;
        if (text.size() > kMaxSize || parser.parse(text.constData(), std::size_t(text.size())).get(root))
            return false;
        begin(text);
        return copy(root);
    }

    /// False after a syntax error.
    bool parse(const QByteArray& text) {
        begin(text);
        return nlohmann::json::sax_parse(text.constData(), text.constData() + text.size(), this);
    }

    bool null() { return add(Json::Type::Null).end > 0; }
    bool boolean(bool flag) {
        add(Json::Type::Bool).integer = flag;
        return true;
    }
    bool number_integer(std::int64_t integer) {
        JsonDocument::Node& node = add(Json::Type::Number);
        node.integer = integer;
        node.isInteger = true;
        return true;
    }
    bool number_unsigned(std::uint64_t integer) {
        return integer <= INT64_MAX ? number_integer(std::int64_t(integer))
                                    : number_float(double(integer), std::to_string(integer));
    }
    bool number_float(double value, const std::string& text) {
        JsonDocument::Node& node = add(Json::Type::Number);
        node.isLongInteger = !text.empty() && text.find_first_not_of("-0123456789") == std::string::npos;
        if (node.isLongInteger)
            node.text = store(text);
        else
            node.number = value;
        if (mayRoundWrongly(value)) {
            std::string digits = text;
            std::ranges::replace(digits, ',', '.'); // The lexer puts in the locale's point.
            auto direct = float(value);
            std::from_chars(digits.data(), digits.data() + digits.size(), direct);
            node.floatNudge = std::int8_t((direct > float(value)) - (direct < float(value)));
        }
        return true;
    }
    bool string(std::string_view text) {
        const JsonDocument::Span span = store(text);
        add(Json::Type::String).text = span;
        return true;
    }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool key(std::string_view text) {
        key_ = store(text);
        return true;
    }
    bool start_object(std::size_t) { return start(Json::Type::Object); }
    bool start_array(std::size_t) { return start(Json::Type::Array); }
    bool end_array() {
        nodes_[open_.back()].end = std::uint32_t(nodes_.size());
        open_.pop_back();
        return true;
    }
    bool end_object() {
        const std::uint32_t object = open_.back();
        end_array();
        refuseDoubledKey(object);
        return true;
    }
    bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
        errorOffset = qsizetype(position) - 1;
        errorCause = causeIn(error);
        return false;
    }

    qsizetype errorOffset = 0;
    QString errorCause;

private:
    void begin(const QByteArray& text) {
        nodes_.clear();
        nodes_.reserve(std::min<std::size_t>(text.size() / 12, kMaxJsonValues));
        document_.strings_.clear();
        open_.clear();
        key_ = {};
    }

    bool copy(simdjson::dom::element element) {
        using enum simdjson::dom::element_type;
        switch (element.type()) {
        case ARRAY:
            start_array(0);
            for (const simdjson::dom::element item : simdjson::dom::array(element)) {
                if (!copy(item))
                    return false;
            }
            return end_array();
        case OBJECT:
            start_object(0);
            for (const simdjson::dom::key_value_pair member : simdjson::dom::object(element)) {
                if (!key(member.key) || !copy(member.value))
                    return false;
            }
            return end_object();
        case INT64: return number_integer(std::int64_t(element));
        case DOUBLE: return !mayRoundWrongly(double(element)) && number_float(double(element), {});
        case STRING: return string(std::string_view(element));
        case BOOL: return boolean(bool(element));
        case NULL_VALUE: return null();
        default: return false;
        }
    }

    JsonDocument::Span store(std::string_view text) {
        const JsonDocument::Span span{std::uint32_t(document_.strings_.size()), std::uint32_t(text.size())};
        document_.strings_ += text;
        return span;
    }

    JsonDocument::Node& add(Json::Type type) {
        if (!open_.empty())
            ++nodes_[open_.back()].text.size;
        JsonDocument::Node& node = nodes_.emplace_back();
        node.key = std::exchange(key_, {});
        node.end = std::uint32_t(nodes_.size());
        node.type = type;
        return node;
    }

    bool start(Json::Type type) {
        if (open_.size() == kMaxNesting)
            throw FileError({}, QObject::tr("the file is nested deeper than the limit of 64 levels"));
        add(type).text = {};
        nodes_.back().end = UINT32_MAX; // Until it is closed, it holds all that follows.
        open_.push_back(std::uint32_t(nodes_.size() - 1));
        return true;
    }

    void refuseDoubledKey(std::uint32_t object) {
        keys_.clear();
        for (std::uint32_t i = object + 1; i < nodes_.size(); i = nodes_[i].end)
            keys_.push_back(document_.view(nodes_[i].key));
        std::ranges::sort(keys_, [](auto a, auto b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
        if (const auto twice = std::ranges::adjacent_find(keys_); twice != keys_.end())
            (*Json::Iterator(&document_, object))[*twice].fail(QObject::tr("this key stands twice; remove one"));
    }

    JsonDocument& document_;
    std::vector<JsonDocument::Node>& nodes_;
    std::vector<std::uint32_t> open_;
    std::vector<std::string_view> keys_;
    JsonDocument::Span key_{};
};

JsonDocument::JsonDocument(const QByteArray& bytes) {
    constexpr int kMaxWrappings = 4;
    refusePastLimits(bytes);
    DecodedText decoded = decodeText(bytes);
    QByteArray text = std::move(decoded.utf8);
    if (decoded.badCount > 0) {
        QStringList places;
        for (const qsizetype offset : decoded.firstBadOffsets)
            places << lineAndColumn(text, offset);
        if (decoded.badCount > places.size())
            places << QObject::tr("and %1 more").arg(decoded.badCount - places.size());
        badBytes_ = {places.join("; "),
                     QObject::tr("a byte that is not UTF-8 was replaced by \uFFFD; save the file as UTF-8")};
    }
    if (std::ranges::all_of(std::as_const(text), [](char byte) { return QChar::isSpace(uchar(byte)); }))
        throw FileError({}, QObject::tr("the file is empty"));
    JsonBuilder builder(*this);
    for (int wrapping = 0; wrapping <= kMaxWrappings; ++wrapping) {
        if (text.size() != bytes.size())
            refusePastLimits(text);
        if (!builder.parseQuickly(text)) {
            const RepairedJson repaired = repairJson(text);
            if (!builder.parse(repaired.text))
                throw FileError(lineAndColumn(text, repaired.originalOffset(builder.errorOffset)), builder.errorCause);
        }
        text = QByteArrayView(root().text()).trimmed().toByteArray();
        if (!text.startsWith('{') && !text.startsWith('[') && !text.startsWith('"'))
            return;
    }
}

} // namespace topple
