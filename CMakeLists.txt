cmake_minimum_required(VERSION 3.25)
project(Topple VERSION 1.0.0 DESCRIPTION "Sandbox and state editor for 2D physics" LANGUAGES CXX)

option(TOPPLE_TESTS "Build the tests" OFF)
option(TOPPLE_CORE_ONLY "Build only the core and core_alone, which need no Qt" OFF)
option(TOPPLE_STRICT "Treat compiler warnings as errors" OFF)
option(TOPPLE_FUZZ "Build the fuzzers; needs Clang" OFF)
option(TOPPLE_WASM "Build the runtime as WebAssembly, which live pages need" ON)
set(TOPPLE_SOURCES ${PROJECT_SOURCE_DIR}/build-sources CACHE PATH "Where resources/runtime/fetch_sources put the libraries' sources")
set(TOPPLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(TOPPLE_TESTS OR TOPPLE_SANITIZE)
    set(assertions_default ON)
endif()
option(TOPPLE_ASSERTIONS "Check the invariants that TOPPLE_ASSERT states" ${assertions_default})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT TOPPLE_CORE_ONLY)
    set(CMAKE_AUTOMOC ON)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network WebSockets Widgets Svg)
endif()

# Fused multiply-add would make a run's bits depend on the optimiser, and the sign of char on the processor.
# GCC 12's vectoriser fuses in spite of the first flag.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fsigned-char)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${TOPPLE_STRICT}>:-Werror>)
add_compile_definitions(QT_NO_KEYWORDS $<$<BOOL:${TOPPLE_ASSERTIONS}>:TOPPLE_ASSERTIONS>)
if(TOPPLE_SANITIZE)
    add_compile_options(-fsanitize=${TOPPLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TOPPLE_SANITIZE})
endif()
if(TOPPLE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Headers that nearly every file needs, to be precompiled.
set(TOPPLE_CORE_HEADERS <algorithm> <array> <cmath> <functional> <map> <memory> <mutex> <optional> <set> <span>
    <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h>)
set(TOPPLE_QT_HEADERS ${TOPPLE_CORE_HEADERS} <QCoreApplication> <QObject> <QString> <QStringList>)

# A layer is every source below the current folder, but for those that are given.
function(topple_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(REMOVE_ITEM sources ${ARGN})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Compiles resources/FOLDER into TARGET, as ":/FOLDER/...".
function(topple_embed target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    if(files)
        qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
    endif()
endfunction()

include(io/runtime/core_files.cmake)

add_subdirectory(model)
if(TOPPLE_CORE_ONLY)
    add_subdirectory(tests/core_alone)
    return()
endif()
add_subdirectory(io/runtime)
add_subdirectory(io)
add_subdirectory(widgets)
add_subdirectory(app)

# All that is installed, without the tests.
add_custom_target(programs)
foreach(program topple libtopple topple_npm_package)
    if(TARGET ${program})
        add_dependencies(programs ${program})
    endif()
endforeach()

if(TOPPLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TOPPLE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()

include(resources/packaging/packaging.cmake)
