#include "tests/support/registry.h"

#include <QTest>

#include <cstdio>
#include <map>

namespace topple::test {
namespace {

std::map<QString, TestFactory>& registeredTests() {
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, TestFactory factory) {
    return registeredTests().emplace(name, factory).second;
}

int runTests(QStringList arguments) {
    arguments << "-nocrashhandler"; // From the second class on, Qt 6.4's reports a crash without end.
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    int passed = 0;
    int failed = 0;
    for (const auto& [name, factory] : registeredTests()) {
        if (only.isEmpty() || only == name)
            ++(QTest::qExec(factory().get(), arguments) == 0 ? passed : failed);
    }
    std::printf("classes: %d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? 0 : 1;
}

} // namespace topple::test
