#include "model/systems/script_api.h"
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

    void programsRunAsInStock_data() {
        QTest::addColumn<QString>("program");
        for (const char* program :
             {"return pcall(error, {7}), pcall(error), select(2, pcall(error, 'x', 0)), pcall(math.max, 1, 2)",
              "return xpcall(function(a) error(a, 0) end, function(e) return e .. '!' end, 'no')",
              "return xpcall(function(a, b) return b, a end, print, 1, 2)", "return pcall(pcall, error, 'in', 0)",
              "return select(2, pcall(function() local t; return t.x end)):match(': (attempt.*)')",
              "local V = {} V.__index = V local function new(x) return setmetatable({x = x}, V) end "
              "V.__add = function(a, b) return new(a.x + b.x) end V.__eq = function(a, b) return a.x == b.x end "
              "V.__lt = function(a, b) return a.x < b.x end V.__len = function(a) return a.x end "
              "V.__call = function(a, n) return a.x * n end V.__tostring = function(a) return 'V' .. a.x end "
              "V.__concat = function() return 'joined' end V.__pow = function() return 'power' end "
              "local a = new(1) + new(2) return #a, a == new(3), a < new(2), a(5), tostring(a), ('%s'):format(a), a .. "
              "1, a ^ 2",
              "local t = setmetatable({}, {__metatable = 'mine'}) return getmetatable(t), (pcall(setmetatable, t, {}))",
              "local log = {} local t = setmetatable({}, {__newindex = function(t, k, v) log[#log + 1] = k rawset(t, "
              "k, v) end}) "
              "table.insert(t, 5) t.a = 1 t.a = 2 return table.concat(log, ' '), rawget(t, 'a'), rawlen(t), "
              "rawequal(t, t)",
              "local real = {3, 1, 2} local t = setmetatable({}, {__index = real, __newindex = real, __len = "
              "function() return #real end}) "
              "table.sort(t) table.insert(t, 1, 0) return table.remove(t), table.concat(t), table.unpack(t)",
              "return all(pairs(setmetatable({}, {__pairs = function() return ('ab'):gmatch('.') end})))",
              "local t, sum = {1, 2, a = 3, [2.5] = 4, [true] = 5}, 0 for k, v in next, t do t[k] = nil sum = sum + v "
              "end return sum, next(t)",
              "local t, n = {a = 1, b = 2, c = 3}, 0 for k in next, t do for j in next, t do n = n + t[k] * t[j] end "
              "end return n",
              "local p = table.pack(1, nil, 3) return p.n, table.concat(table.move({1, 2, 3}, 1, 3, 2), ','), _VERSION",
              "return ('abc'):reverse(), string.char(72, 105), ('abc'):byte(1, -1)",
              "return utf8.len('\\u{e9}a'), utf8.codepoint(utf8.char(8364)), math.ult(1, -1), math.maxinteger, "
              "math.modf(-2.5)",
              "function string.twice(s) return s .. s end function math.clamp(x) return math.min(x, 1) end return "
              "('a'):twice(), math.clamp(4), math.other",
              "local closed do local x <close> = setmetatable({}, {__close = function() closed = true end}) end return "
              "closed"})
            QTest::newRow(program) << program;
    }
    void programsRunAsInStock() {
        const QString stock = inStock(QTest::currentDataTag());
        QVERIFY2(!stock.startsWith("error"), qPrintable(stock));
        QCOMPARE(inSandbox(QTest::currentDataTag()), stock);
    }

    void noLimitCanBeCaught_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("while true do pcall(function() while true do end end) end") << "million instructions";
        QTest::newRow("xpcall(function() while true do end end, function() return 1 end) return 1")
            << "million instructions";
        QTest::newRow("local function f() return 1 + f() end pcall(f) return 1") << "200 deep";
        QTest::newRow(
            "pcall(function() local t = {} for i = 1, 1e5 do t[i] = ('x'):rep(99):rep(40) .. i end end) return 1")
            << "32 MB";
        QTest::newRow("pcall(table.move, {}, 1, 1 << 50, 2) return 1") << "million instructions";
        QTest::newRow(
            "pcall(table.insert, setmetatable({}, {__len = function() return math.maxinteger end}), 1, 1) return 1")
            << "million instructions";
        QTest::newRow("local t = {} t.__call = setmetatable(t, t) pcall(t) return 1") << "seconds for one step";
    }
    void noLimitCanBeCaught() {
        QFETCH(QString, message);
        const QString outcome = inSandbox(QTest::currentDataTag());
        QVERIFY2(outcome.startsWith("error") && outcome.contains(message), qPrintable(outcome));
    }

    void errorsSayWhatToDo_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("return os.time()") << "time() gives";
        QTest::newRow("coroutine.wrap(print)") << "use after()";
        QTest::newRow("return unpack({})") << "table.unpack";
        QTest::newRow("setmetatable({}, {__gc = print})") << "__gc";
        QTest::newRow("math.random = print") << "math.random cannot be replaced";
        QTest::newRow("local level = {} return #level.birds") << "'level.birds'";
        QTest::newRow("small, big = {1}, {} for i = 1, 30000 do big[i] = i end") << "variable 'big'";
        QTest::newRow("alive = {[{}] = true}") << "variable 'alive'";
    }
    void errorsSayWhatToDo() {
        QFETCH(QString, message);
        const QString outcome = inSandbox(QTest::currentDataTag());
        QVERIFY2(outcome.contains(message), qPrintable(outcome));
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
        const QStringList functions{"table.insert",  "table.remove", "table.concat",   "table.unpack",  "table.sort",
                                    "string.byte",   "string.char",  "string.reverse", "rawequal",      "string.rep",
                                    "string.format", "string.sub",   "string.len",     "string.upper",  "string.lower",
                                    "tostring",      "tonumber",     "select",         "assert",        "type",
                                    "math.max",      "math.floor",   "math.fmod",      "math.tointeger"};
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
