# The runtime for other programs: libtopple, and topple.js with topple.wasm in the folder "runtime" of the build.
include(ExternalProject)
include(box2d.cmake)

add_library(topple_c_interface OBJECT ${TOPPLE_C_INTERFACE})
target_link_libraries(topple_c_interface PUBLIC topple_core)
set_target_properties(topple_c_interface PROPERTIES AUTOMOC OFF POSITION_INDEPENDENT_CODE ON)

if(NOT TOPPLE_SANITIZE)
    add_library(libtopple SHARED)
    # A shared Box2D takes the C library's __assert_fail where libtopple is loaded with dlopen, and would end the program.
    if(EXISTS ${TOPPLE_SOURCES}/box2d)
        topple_add_box2d(topple_box2d)
        target_compile_options(topple_box2d PRIVATE -fPIC -fno-semantic-interposition)
        target_link_libraries(libtopple PRIVATE topple_box2d)
    else()
        set(exported_guard "__assert_fail;")
    endif()
    configure_file(libtopple.map libtopple.map @ONLY)
    target_link_libraries(libtopple PRIVATE topple_c_interface)
    target_include_directories(libtopple INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
    target_link_options(libtopple PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/libtopple.map,--no-undefined,--as-needed)
    set_target_properties(libtopple PROPERTIES OUTPUT_NAME topple EXPORT_NAME topple VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR} PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/topple.h
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} AUTOMOC OFF)
endif()

find_program(TOPPLE_WASM_CC clang-19)
find_program(TOPPLE_WASM_CXX clang++-19)
find_program(TOPPLE_WASM_LINKER wasm-ld-19)
find_program(TOPPLE_WASM_OPT wasm-opt)
find_program(TOPPLE_ZOPFLI zopfli)
find_program(TOPPLE_XZ xz)
find_program(TOPPLE_ESBUILD esbuild)
find_path(TOPPLE_WASM_LIBCXX wasm32-wasi/c++/v1/vector)
find_file(TOPPLE_WASM_BUILTINS libclang_rt.builtins-wasm32.a PATHS /usr/lib/llvm-19/lib/clang/19/lib/wasi)
find_path(TOPPLE_HEADERS fast_float/fast_float.h)
set(missing)
foreach(part WASM_CC WASM_CXX WASM_LINKER WASM_OPT ZOPFLI XZ ESBUILD WASM_LIBCXX WASM_BUILTINS HEADERS)
    if(NOT TOPPLE_${part})
        list(APPEND missing TOPPLE_${part})
    endif()
endforeach()
if(NOT EXISTS ${TOPPLE_SOURCES}/newlib)
    list(APPEND missing TOPPLE_SOURCES)
endif()
if(NOT TOPPLE_WASM OR missing)
    if(TOPPLE_WASM)
        message(WARNING "Topple will write no live pages, as these were not found: ${missing}. ./dev build fetches them.")
    endif()
    return()
endif()

set(package ${PROJECT_BINARY_DIR}/runtime)
set(compressed ${PROJECT_BINARY_DIR}/wasm/topple.wasm.zlib)
set(compressed_for_pages ${PROJECT_BINARY_DIR}/wasm/topple.wasm.lzma)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
get_target_property(eigen Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
ExternalProject_Add(topple_wasm SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/wasm PREFIX wasm BINARY_DIR ${PROJECT_BINARY_DIR}/wasm
    CMAKE_ARGS --log-level=WARNING -DCMAKE_C_COMPILER=${TOPPLE_WASM_CC} -DCMAKE_CXX_COMPILER=${TOPPLE_WASM_CXX}
        -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
        -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} -DTOPPLE_SOURCES=${TOPPLE_SOURCES}
        -DTOPPLE_WASM_OPT=${TOPPLE_WASM_OPT} -DTOPPLE_ZOPFLI=${TOPPLE_ZOPFLI} -DTOPPLE_XZ=${TOPPLE_XZ}
        -DTOPPLE_HEADERS=${TOPPLE_HEADERS} -DTOPPLE_EIGEN=${eigen} -DTOPPLE_STRICT=${TOPPLE_STRICT} -DTOPPLE_OUTPUT=${package}
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${package}/topple.wasm ${compressed} ${compressed_for_pages}
    INSTALL_COMMAND "" STEP_TARGETS configure)

include(${PROJECT_SOURCE_DIR}/resources/runtime/package.cmake)

# Programs that link this have the module, its licences and the scripts of a live page as ":/runtime/...".
set(resource_list ${CMAKE_CURRENT_BINARY_DIR}/runtime.qrc)
file(CONFIGURE OUTPUT ${resource_list} CONTENT "<RCC><qresource prefix='/runtime'>
    <file alias='topple.wasm.zlib'>${compressed}</file>
    <file alias='topple.wasm.lzma'>${compressed_for_pages}</file>
    <file alias='LICENCES.txt'>${package}/LICENCES.txt</file>
    <file>live_main.js</file>
    <file>worker.js</file>
</qresource></RCC>")
add_custom_command(OUTPUT qrc_runtime.cpp DEPENDS ${resource_list} ${compressed} ${package}/LICENCES.txt
    ${CMAKE_CURRENT_BINARY_DIR}/live_main.js ${CMAKE_CURRENT_BINARY_DIR}/worker.js
    COMMAND Qt6::rcc --name runtime --no-compress --output qrc_runtime.cpp ${resource_list})
add_library(topple_wasm_resource OBJECT qrc_runtime.cpp)
add_dependencies(topple_wasm_resource topple_wasm)
set_target_properties(topple_wasm_resource PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
set(TOPPLE_WASM_RESOURCE topple_wasm_resource PARENT_SCOPE)
