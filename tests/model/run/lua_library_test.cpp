#include "model/run/script_api.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"

#include <QTest>

#include <lualib.h>

#include <random>

using namespace topple;

/// Judges the sandbox's library by a stock state of the same Lua.
class LuaLibraryTest : public QObject {
    Q_OBJECT

    /// The chunk leaves a text in `result` that tells the statements' results, with their types.
    static QString chunkOf(const QString& statements) {
        return R"(
            local function all(iterator) local t = {} for a, b in iterator do t[#t + 1] = a .. '/' .. (b or '') end return table.concat(t, ' ') end
            local function tell(...)
              local text = ''
              for i = 1, select('#', ...) do text = text .. ('%q,'):format((select(i, ...))):gsub('[\128-\255]', '?') end
              return text
            end
            result = tell((function() )" +
               statements + " end)())";
    }

    static QString inStock(const QString& statements) {
        const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
        luaL_openlibs(lua.get());
        if (luaL_dostring(lua.get(), qPrintable(chunkOf(statements))))
            return QString("error: ") + lua_tostring(lua.get(), -1);
        lua_getglobal(lua.get(), "result");
        return lua_tostring(lua.get(), -1);
    }

    static QString inSandbox(const QString& statements) {
        script::Sandbox sandbox(scriptApi(), 1);
        const auto error = sandbox.load(toStd(chunkOf(statements) + " print(result)"));
        return error ? toQt("error: " + error->message) : toQt(sandbox.printed).last();
    }

    static void compareWithStock(const QString& statements) {
        const QString stock = inStock(statements);
        const QString ours = inSandbox(statements);
        // Lua finds a fault in a pattern only if a match gets that far.
        const bool bothFail = ours.startsWith("error: ") && (stock.startsWith("error: ") || ours.contains("malformed"));
        QVERIFY2(bothFail || ours == stock, qPrintable(statements + " gives " + ours + ", not " + stock));
    }

    QString anyOf(const QStringList& choices) { return choices[qsizetype(random_() % choices.size())]; }
    QString someOf(const QStringList& choices, unsigned most, const QString& between = {}) {
        QStringList chosen;
        for (auto count = random_() % (most + 1); count > 0; --count)
            chosen << anyOf(choices);
        return chosen.join(between);
    }

    std::mt19937 random_{1};

private Q_SLOTS:
    void knownAnswers_data() {
        QTest::addColumn<QString>("result");
        QTest::newRow("table.concat({'a', 'b', 'c', 'd'}, ',', 2, 3)") << "\"b,c\",";
        QTest::newRow("('coin12'):find('^coin%d+')") << "1,6,";
        QTest::newRow("('a.b'):find('.', 1, true)") << "2,2,";
        QTest::newRow("('key = (a (b))'):match('(%w+)%s*=%s*()(%b())')") << "\"key\",7,\"(a (b))\",";
        QTest::newRow("('THE (quick) fox'):gsub('%f[%a]%a+', '<%0>')") << "\"<THE> (<quick>) <fox>\",3,";
        QTest::newRow("('abc'):gsub('%w*', '-')") << "\"-\",1,";
        QTest::newRow("all(('a=1, b=2'):gmatch('(%a)=(%d)'))") << "\"a/1 b/2\",";
        QTest::newRow("('%q %q %s'):format(true, nil, nil)") << "\"true nil nil\",";
        QTest::newRow("select('#', table.unpack({}, 1, 1000))") << "1000,";
        QTest::newRow("math.type(math.random(0)), math.randomseed(3, 4)") << "\"integer\",3,4,";
    }
    void knownAnswers() {
        QFETCH(QString, result);
        QCOMPARE(inStock(QString("return ") + QTest::currentDataTag()), result);
        QCOMPARE(inSandbox(QString("return ") + QTest::currentDataTag()), result);
    }

    void mathIsPortable() {
        const std::vector<std::pair<const char*, double (*)(double)>> functions{
            {"math.sin(x)", portable::sin},
            {"math.cos(x)", portable::cos},
            {"math.tan(x)", portable::tan},
            {"math.asin(x)", portable::asin},
            {"math.acos(x)", portable::acos},
            {"math.exp(x)", portable::exp},
            {"math.log(x)", portable::log},
            {"math.log(x, 2)", portable::log2},
            {"math.log(x, 10)", portable::log10},
            {"math.atan(x, 3)", [](double x) { return portable::atan2(x, 3); }},
            {"x ^ 1.7", [](double x) { return portable::pow(x, 1.7); }}};
        for (const auto& [call, function] : functions) {
            // Any one result may well equal the C library's, so the bits of many are summed.
            std::int64_t sum = 0;
            for (int i = 1; i < 20'000; ++i) {
                int exponent = 0;
                sum += std::int64_t(std::frexp(function(i / 20'000.0), &exponent) * 0x1p53) % 1000;
            }
            QCOMPARE(
                inSandbox(QString("local sum = 0 for i = 1, 19999 do local x = i / 20000 "
                                  "sum = sum + math.fmod(math.tointeger(math.frexp(%1) * 2 ^ 53), 1000) end return sum")
                              .arg(call)),
                QString::number(sum) + ',');
        }
    }

    void nanHasOneSpelling() {
        QCOMPARE(
            inSandbox("local n = 0 / 0 return n .. ' ' .. -n, tostring(n), ('%f %5.1g %E %d'):format(n, -n, n, -3)"),
            R"("nan nan","nan","nan   nan NAN -3",)");
    }

    void everyClassHasTheSameCharacters() {
        QString everyByte;
        for (int code = 0; code < 256; ++code)
            everyByte += QString("\\%1").arg(code, 3, 10, QChar('0'));
        for (const QChar letter : QString("acdeghlpsuwxzACDGLPSUWXZ"))
            compareWithStock(QString("local t = {} for at in ('%1'):gmatch('()[%%2]') do t[#t + 1] = at end "
                                     "return #t, t[1], t[#t // 2], t[#t]")
                                 .arg(everyByte, letter));
    }

    void patternsMatchAsInStock() {
        const QStringList parts{"a",     "b",      "1",      " ",    ".",    ".",     "%a",  "%d",    "%W",
                                "%(",    "%",      "*",      "+",    "-",    "?",     "*",   "^",     "$",
                                "(",     ")",      "()",     "(.)",  "(a*)", "(%w+)", "%1",  "%2",    "%b()",
                                "%baa",  "%f[%w]", "%f[^a]", "[ab]", "[^a]", "[a-c]", "[]]", "[%d-]", "[a-]",
                                "[^]a]", "[ -%]]", "[",      "]",    ".-",   "\\0"};
        const QStringList replacements{"'x'",
                                       "'%0%0'",
                                       "'<%1>'",
                                       "'%2'",
                                       "'%%'",
                                       "'%'",
                                       "7",
                                       "{a = 'A', b = false, [1] = 2}",
                                       "{a = {}}",
                                       "string.upper",
                                       "function(a, b) return b end",
                                       "nil"};
        int matches = 0;
        for (int trial = 0; trial < 2500 && !QTest::currentTestFailed(); ++trial) {
            const QString both = "'" + someOf({"a", "a", "b", "1", " ", "(", ")", "]", "-", "^", "\\0"}, 8) + "', '" +
                                 someOf(parts, 4) + "', ";
            const QString start =
                anyOf({"nil", "nil", "nil", "0", "2", "-2", "-20", "5", "9", "20", "math.mininteger"});
            const QString call =
                anyOf({"string.find(" + both + start + anyOf({")", ")", ", true)"}),
                       "string.match(" + both + start + ')', "all(string.gmatch(" + both + start + "))",
                       "string.gsub(" + both + anyOf(replacements) + ", " + start + ')'});
            compareWithStock("return " + call);
            matches += call.startsWith("string.match") && inSandbox("return " + call).startsWith('"');
        }
        QCOMPARE_GT(matches, 100);
    }

    void functionsTakeAnyArgumentsAsInStock() {
        const QStringList functions{"table.insert", "table.remove",  "table.concat", "table.unpack", "table.sort",
                                    "string.rep",   "string.format", "string.sub",   "string.len",   "string.upper",
                                    "string.lower", "tostring",      "tonumber",     "select",       "assert",
                                    "type",         "math.max",      "math.floor",   "math.fmod",    "math.tointeger"};
        const QStringList values{"nil", "true", "0",   "1",   "2",    "3",  "4",        "5",
                                 "-1",  "2.0",  "2.5", "'2'", "'ab'", "''", "'%d|%5s'", "'%q%%%.2f'"};
        for (int trial = 0; trial < 2500 && !QTest::currentTestFailed(); ++trial) {
            const QString function = anyOf(functions);
            const QString list =
                anyOf({"{}", "{3, 1, 2}", "{'b', 'a', 'c', 'a'}", "{1, 'x'}", "{[0] = 9}", "{5, 3, 8, 1, 9, 2, 7}"});
            QStringList arguments = someOf(values, 3, "\n").split('\n', Qt::SkipEmptyParts);
            if (function.startsWith("table"))
                arguments.prepend("t");
            compareWithStock("local t = " + list + " return tell(" + function + '(' + arguments.join(", ") +
                             ")), t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8]");
        }
        compareWithStock(
            "local t = {5, 3, 8, 1, 9} table.sort(t, function(a, b) return a > b end) return table.unpack(t)");
    }

    void whatDiffersSaysSoAndNothingHangs_data() {
        QTest::addColumn<QString>("message");
        const QString budget = "million instructions";
        QTest::newRow("('a'):rep(4000):find(('a*'):rep(30) .. 'b')") << budget;
        QTest::newRow("('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40) .. 'b')") << budget;
        QTest::newRow("('a'):rep(4000):gsub('.-.-.-b', '')") << budget;
        QTest::newRow("all(('('):rep(4000):gmatch('%b()'))") << budget;
        QTest::newRow("('a'):rep(4000):find('(.*)%1%1b')") << budget;
        QTest::newRow("('a'):gsub('a', function() while true do end end)") << budget;
        QTest::newRow("table.sort({1, 2}, function() while true do end end)") << budget;
        QTest::newRow("('a'):find(('a?'):rep(2000))") << "at most 200 repetitions";
        QTest::newRow("('a'):rep(4000):gsub('.', '%0%0')") << "at most 4096 bytes";
        QTest::newRow("table.concat({('a'):rep(4000), ('a'):rep(4000)})") << "at most 4096 bytes";
        QTest::newRow("table.concat({}, '', 1, math.maxinteger)") << "invalid value";
        QTest::newRow("table.unpack({}, math.mininteger, math.maxinteger)") << "at most";
        QTest::newRow("('x'):find('[a')") << "malformed pattern";
        QTest::newRow("math.randomseed()") << "repeatable";
    }
    void whatDiffersSaysSoAndNothingHangs() {
        QFETCH(QString, message);
        const QString result = inSandbox(QString("return ") + QTest::currentDataTag());
        QVERIFY2(result.startsWith("error: ") && result.contains(message), qPrintable(result));
    }
};

TOPPLE_TEST(LuaLibraryTest)
#include "lua_library_test.moc"
#include "model/core/portable_math.h"
