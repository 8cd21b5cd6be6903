#pragma once

#include <QObject>

#include <memory>

namespace topple::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* name, TestFactory factory);

/// Runs every registered class, or only the one named by the first argument. Other arguments go to Qt Test.
int runTests(QStringList arguments);

} // namespace topple::test

/// Follows a Qt Test class, to make it part of its executable.
#define TOPPLE_TEST(Class)                                                                                             \
    [[maybe_unused]] const bool registered##Class =                                                                    \
        topple::test::registerTest(#Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
