find_package(Qt6 REQUIRED COMPONENTS Test)
# Plain accuracy is checked and timed against a bare Box2D world.
find_package(box2d REQUIRED)

# The tests spend their time in the product, and optimising them would take minutes. The benchmarks are optimised.
set(unoptimised -O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(topple_test_support OBJECT ${support_sources})
target_link_libraries(topple_test_support PUBLIC topple_io Qt6::Test box2d::box2d)
target_compile_definitions(topple_test_support PUBLIC
    TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TOPPLE_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(topple_test_support PRIVATE ${unoptimised})
target_precompile_headers(topple_test_support PRIVATE ${TOPPLE_QT_HEADERS} <QTest> <QSignalSpy> <QTemporaryDir>)

# The linker keeps the first copy of each inline function. The core comes first, so that it calls no unoptimised ones.
set(core_first -Wl,--whole-archive $<TARGET_FILE:topple_core> -Wl,--no-whole-archive)

# One executable holds every test class of the given folders. Each class is a CTest entry, with the executable's label.
function(topple_add_tests name library)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE topple_test_support ${library})
    target_compile_options(${name} PRIVATE ${unoptimised})
    target_link_options(${name} PRIVATE ${core_first})
    foreach(source IN LISTS sources)
        file(STRINGS ${source} registrations REGEX "^TOPPLE_TEST\\(")
        string(REGEX REPLACE "TOPPLE_TEST\\(|\\)" "" classes "${registrations}")
        foreach(class IN LISTS classes)
            add_test(NAME ${class} COMMAND ${name} ${class})
            set_tests_properties(${class} PROPERTIES LABELS ${name} TIMEOUT 900
                SKIP_REGULAR_EXPRESSION "SKIP +: ${class}::initTestCase")
        endforeach()
    endforeach()
endfunction()

topple_add_tests(core_tests topple_io model io)
target_precompile_headers(core_tests REUSE_FROM topple_test_support)
# The scripts' library is checked against a stock Lua state.
target_link_libraries(core_tests PRIVATE topple_lua topple_c_interface)

topple_add_tests(app_tests topple_app widgets app)
target_precompile_headers(app_tests PRIVATE ${TOPPLE_QT_HEADERS} <QtWidgets> <QTest> <QSignalSpy>)
target_link_libraries(app_tests PRIVATE ${TOPPLE_WASM_RESOURCE} $<IF:$<TARGET_EXISTS:libtopple>,libtopple,topple_c_interface>)
add_dependencies(app_tests programs)

if(TOPPLE_SANITIZE)
    # The exactness trials take several times as long here, so fewer of them run. They and the monkey get a core each,
    # and a second solver thread would only spin on the other's.
    set_tests_properties(ExactResumeTest PROPERTIES ENVIRONMENT "TOPPLE_TRIALS=12;TOPPLE_THREADS=1" COST 900)
    # Optimising the layers above the core would take longer than their tests do.
    foreach(layer topple_workspace topple_io topple_widgets topple_app)
        target_compile_options(${layer} PRIVATE ${unoptimised})
    endforeach()
    # This is the one window test that runs here, and compiling the others would take minutes.
    add_executable(monkey_test EXCLUDE_FROM_ALL app/main.cpp app/editor_driver.cpp app/monkey_test.cpp)
    target_link_libraries(monkey_test PRIVATE topple_test_support topple_app)
    target_compile_options(monkey_test PRIVATE ${unoptimised})
    target_link_options(monkey_test PRIVATE ${core_first})
    add_test(NAME SanitizedMonkeyTest COMMAND monkey_test -silent)
    set_tests_properties(SanitizedMonkeyTest PROPERTIES LABELS monkey_test COST 1000 TIMEOUT 1800
        ENVIRONMENT TOPPLE_THREADS=1)
endif()

add_subdirectory(core_alone)
add_dependencies(app_tests core_alone)

add_test(NAME InstalledProgram COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/try_install ${PROJECT_BINARY_DIR})

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(topple_bench EXCLUDE_FROM_ALL app/main.cpp app/editor_driver.cpp ${bench_sources})
target_link_libraries(topple_bench PRIVATE topple_test_support topple_app)
