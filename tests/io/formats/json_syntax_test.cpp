#include "io/formats/json/json.h"
#include "model/workspace/qt_text.h"
#include "tests/io/formats/foreign_support.h"
#include "tests/support/registry.h"

#include <QStringEncoder>

using namespace topple;
using namespace topple::test;

class JsonSyntaxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyEncodingGivesTheSameText() {
        using enum QStringConverter::Encoding;
        const QString text = "[\"Łódź 😀\"]";
        for (const auto encoding : {Utf8, Utf16LE, Utf16BE, Utf32LE, Utf32BE}) {
            for (const auto mark : {QStringEncoder::Flag::Default, QStringEncoder::Flag::WriteBom}) {
                const JsonDocument document(viewOf(QByteArray(QStringEncoder(encoding, mark)(text))));
                QCOMPARE(toQt(document.root().serialized()), text);
                QVERIFY(!document.badBytes());
            }
        }
    }

    void fillersStandWhereverSpacesMay() {
        const JsonDocument document(
            "```json\n{\u00A0\"a\"/* x */:// y\r[NaN\u200B, -Infinity, \"/* z */\", /**/ ]\uFEFF,}\n```\x1A");
        QCOMPARE(document.root().serialized(), R"({"a": ["NaN", "-Infinity", "/* z */"]})");
    }

    void errorsNameThePlaceAndTheCause() {
        const std::vector<std::pair<std::string, QString>> cases{
            {"[\"é\", None]", "line 1, column 8: not valid JSON: None and other words cannot stand for a value"},
            {"{\r\n'a': 1}", "line 2, column 1: not valid JSON: a key in straight double quotes must stand here"},
            {"[1,\r/* open", "line 2, column 1: not valid JSON: this comment is not closed"},
            {"[\"C:\\Users\"]", "line 1, column 5: not valid JSON: this escape is unknown; write a backslash as \\\\"},
            {"[1, 1e400]", "line 1, column 5: not valid JSON: this number is too large"},
            {"[1,,]", "line 1, column 4: not valid JSON: a value must stand here"},
            {"{\"a\": [1", "line 1, column 9: not valid JSON: the text ends too early"},
            {R"(["\uDC00"])", "line 1, column 3: not valid JSON: \\u gives half of a surrogate pair"},
            {R"(["\uD83D and more"])", "line 1, column 3: not valid JSON: \\u gives half of a surrogate pair"},
            {"{\"a\": 1, \"\\\\uDC00 \\\" \\uD83D\\uDE00 \\ude00 and more\": 2}",
             "line 1, column 35: not valid JSON: \\u gives half of a surrogate pair"},
            {"[1，2]", "line 1, column 3: not valid JSON: a comma or ] must stand here; found \"，\" (U+FF0C)"},
            {"{\"a\"：1}", "line 1, column 5: not valid JSON: a colon must follow the key; found \"：\" (U+FF1A)"},
            {"[1,\u30002]", "line 1, column 4: not valid JSON: a value must stand here; found \"\\u3000\" (U+3000)"},
            {"[] []", "line 1, column 4: not valid JSON: more follows after the end"}};
        for (const auto& example : cases)
            QCOMPARE(fileErrorOf([&] { const JsonDocument document(example.first); }), example.second);
    }
};

TOPPLE_TEST(JsonSyntaxTest)
#include "json_syntax_test.moc"
