# Builds topple.wasm. This is a project of its own, as it has another compiler; ../CMakeLists.txt starts it.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
project(ToppleWasm LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
include(${root}io/runtime/core_files.cmake)
include(${root}io/runtime/box2d.cmake)

# Lua and Arm's sine include these, and need nothing from them here.
set(stubs ${PROJECT_BINARY_DIR}/stubs)
foreach(name setjmp.h fdlibm.h)
    file(CONFIGURE OUTPUT ${stubs}/${name} CONTENT "")
endforeach()
file(CONFIGURE OUTPUT ${stubs}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
include_directories(SYSTEM ${stubs} ${TOPPLE_SOURCES}/box2d/include ${TOPPLE_SOURCES}/lua5.4/src
    ${TOPPLE_SOURCES}/libzstd/lib ${TOPPLE_SOURCES}/libpolyclipping/cpp ${TOPPLE_EIGEN})

# What is not named for speed below is built for size.
add_compile_options(-Oz -ffp-contract=off -fsigned-char -fno-math-errno -msimd128 -mbulk-memory -mnontrapping-fptoint
    -mexception-handling -ffile-prefix-map=${TOPPLE_SOURCES}/= -ffile-prefix-map=${root}= -idirafter ${TOPPLE_HEADERS})
add_compile_definitions(_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE l_signalT=int LUA_COMPAT_5_3)

# An exception leaves Box2D without running its destructors, which would fail further assertions.
topple_add_box2d(box2d)
target_compile_options(box2d PRIVATE -Os -fno-exceptions)

# These give the same results as the sinf and cosf of glibc, which plain accuracy uses on the desktop.
set(arm_sources sinf.c cosf.c sincosf_data.c sincosf.h math_config.h)
foreach(name IN LISTS arm_sources)
    configure_file(${TOPPLE_SOURCES}/newlib/newlib/libm/common/${name} arm/${name} COPYONLY)
endforeach()
list(TRANSFORM arm_sources PREPEND ${PROJECT_BINARY_DIR}/arm/)
add_library(arm_sine OBJECT ${arm_sources})
target_compile_options(arm_sine PRIVATE -O2 -w)

file(GLOB zstd_sources ${TOPPLE_SOURCES}/libzstd/lib/common/*.c ${TOPPLE_SOURCES}/libzstd/lib/compress/*.c
    ${TOPPLE_SOURCES}/libzstd/lib/decompress/*.c)
add_library(zstd OBJECT ${zstd_sources})
target_compile_definitions(zstd PRIVATE NDEBUG ZSTD_NO_INLINE ZSTD_NO_INTRINSICS ZSTD_STRIP_ERROR_STRINGS ZSTD_TRACE=0
    HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

set(lua_sources lapi lauxlib lbaselib lcode lctype ldebug ldo ldump lfunc lgc llex lmathlib lmem lobject lopcodes lparser
    lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio)
list(TRANSFORM lua_sources REPLACE ".+" "${TOPPLE_SOURCES}/lua5.4/src/\\0.c")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
add_library(lua OBJECT ${lua_sources})
target_compile_options(lua PRIVATE -fwasm-exceptions -w)
set_target_properties(lua PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The C library's headers come first, so that only Lua's calls are renamed.
set(prelude "#include <math.h>\n#include <stdio.h>\n#define l_randomizePivot() 0U // WASI has no clock().\n")
foreach(name IN LISTS TOPPLE_LUA_RENAMES)
    if(name STREQUAL snprintf)
        string(APPEND prelude "extern \"C\" int portable_snprintf(char*, size_t, const char*, ...);\n")
    elseif(name MATCHES "atan2|pow")
        string(APPEND prelude "extern \"C\" double portable_${name}(double, double);\n")
    else()
        string(APPEND prelude "extern \"C\" double portable_${name}(double);\n")
    endif()
    string(APPEND prelude "#define ${name} portable_${name}\n")
endforeach()
file(CONFIGURE OUTPUT ${stubs}/lua_prelude.h CONTENT "${prelude}")
target_compile_options(lua PRIVATE -include ${stubs}/lua_prelude.h)

# add_core_part(NAME OPTIONS options... SOURCES sources...)
function(add_core_part name)
    cmake_parse_arguments(part "" "" "OPTIONS;SOURCES" ${ARGN})
    add_library(${name} OBJECT ${part_SOURCES})
    target_include_directories(${name} PRIVATE ${root})
    target_compile_options(${name} PRIVATE -fwasm-exceptions -fno-rtti -fno-c++-static-destructors
        -include ${PROJECT_SOURCE_DIR}/library_gaps.h -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${TOPPLE_STRICT}>:-Werror> ${part_OPTIONS})
    target_compile_definitions(${name} PRIVATE NDEBUG EIGEN_NO_IO FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=','
        FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0 FMT_USE_INT128=0)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 100)
    target_link_libraries(linked.wasm PRIVATE ${name})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}model/*.cpp)
list(FILTER sources EXCLUDE REGEX "/model/workspace/|/thread_pool\\.cpp$")
set(stepping ${sources})
set(in_each_step "/solver/(collision|contacts|islands|joints|world)/|/stepper|/common/(fluid|force_field)|/portable_math")
string(APPEND in_each_step "|/liquid/|/convex_part|/particle|/liquid_surface")
list(FILTER stepping INCLUDE REGEX "${in_each_step}")
list(FILTER sources EXCLUDE REGEX "${in_each_step}")

add_executable(linked.wasm)
target_link_libraries(linked.wasm PRIVATE box2d lua zstd arm_sine)
add_core_part(stepping OPTIONS -Os SOURCES ${stepping})
add_core_part(core SOURCES ${sources} ${TOPPLE_CORE_IO} ${TOPPLE_C_INTERFACE})
add_core_part(support SOURCES viewer_interface.cpp library_gaps.cpp exceptions.cpp one_thread.cpp)
add_core_part(clipper OPTIONS -w SOURCES ${TOPPLE_SOURCES}/libpolyclipping/cpp/clipper.cpp)
set_source_files_properties(${root}model/physics/solver/contacts/contact_kernels.cpp ${root}model/core/portable_math.cpp
    ${root}model/script/c_library.cpp ${root}model/physics/box2d/internals.cpp exceptions.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${root}model/physics/solver/contacts/contact_kernels.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(${root}model/physics/box2d/internals.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control)

file(STRINGS ${root}io/runtime/topple.h declarations REGEX "^[a-zA-Z].* topple_[a-z_]+\\(")
string(REGEX MATCHALL "topple_[a-z_]+" exports "${declarations}")
list(TRANSFORM exports PREPEND "-Wl,--export=")
# With the stack first, its overflow traps and does not overwrite data.
target_link_options(linked.wasm PRIVATE -mexec-model=reactor ${exports} -Wl,--export=malloc,--export=free
    -Wl,--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj,--wrap=_ZNSt3__218__d2exp_buffered_nEPcS0_dj
    -Wl,--gc-sections,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576,--max-memory=2147483648)

# The server hands out the module compressed, which Zopfli does 4% better than zlib. A page brings its own LZMA decoder.
add_custom_command(OUTPUT ${TOPPLE_OUTPUT}/topple.wasm topple.wasm.zlib topple.wasm.lzma DEPENDS linked.wasm
    COMMAND ${TOPPLE_WASM_OPT} linked.wasm -Oz --one-caller-inline-max-function-size 20 --merge-similar-functions
        --low-memory-unused --zero-filled-memory --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int
        --enable-exception-handling --enable-sign-ext -o ${TOPPLE_OUTPUT}/topple.wasm
    COMMAND ${TOPPLE_XZ} --format=lzma --lzma1=preset=9e,pb=0,lc=4 -c ${TOPPLE_OUTPUT}/topple.wasm > topple.wasm.lzma
    COMMAND ${TOPPLE_ZOPFLI} --zlib --i3 -c ${TOPPLE_OUTPUT}/topple.wasm > topple.wasm.zlib)
add_custom_target(module ALL DEPENDS topple.wasm.zlib)
