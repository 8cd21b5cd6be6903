#pragma once

#include "model/core/bytes.h"
#include "model/core/text.h"
#include "model/geometry/vec2.h"

#include <concepts>
#include <string_view>

namespace topple {

/// Writes JSON in the order given, with each number in its shortest exact form, whatever the locale.
class JsonWriter {
public:
    /// Whether a container puts each element on a line of its own. Inside one that does not, none does.
    enum class Layout : std::uint8_t { Lines, Inline };

    JsonWriter& beginObject(Layout layout = Layout::Lines) { return open('{', '}', layout); }
    JsonWriter& beginArray(Layout layout = Layout::Lines) { return open('[', ']', layout); }
    /// Closes the innermost object or array.
    JsonWriter& end();
    JsonWriter& key(std::string_view name);

    JsonWriter& null() { return raw("null"); }
    JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
    /// A number that is not finite becomes null.
    JsonWriter& value(float number);
    JsonWriter& value(double number);
    /// Spelled so that it does not read as a whole number: 2.0 for 2.
    JsonWriter& fraction(double number);
    template <std::integral Integer>
    JsonWriter& value(Integer number) {
        return integer(std::int64_t(number));
    }
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }

    /// Writes [x, y].
    JsonWriter& value(Vec2 vector);
    /// Writes text that already is JSON.
    JsonWriter& raw(std::string_view json);

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    std::string_view text() const { return buffer_; }
    /// Hands over the text, with a final line end, and leaves the writer empty.
    Bytes bytes();

private:
    struct Level {
        char closer;
        Layout layout;
        bool empty;
    };

    JsonWriter& open(char opener, char closer, Layout layout);
    JsonWriter& integer(std::int64_t number);
    void breakLine();
    void separate();
    void quote(std::string_view text);

    std::string buffer_;
    std::vector<Level> levels_;
    bool afterKey_ = false;
};

} // namespace topple
