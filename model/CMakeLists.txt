# Exact resume reads Box2D's non-public members, so only versions with the same members will do.
find_package(box2d QUIET)
if(NOT box2d_FOUND OR box2d_VERSION VERSION_LESS 2.4.1 OR box2d_VERSION VERSION_GREATER 2.4.2)
    message(FATAL_ERROR "Topple needs Box2D 2.4.1 or 2.4.2 (Debian: libbox2d-dev), but found "
        "'${box2d_CONSIDERED_VERSIONS}'. Box2D 2.3 and 3.x have other interfaces.")
endif()
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Lua REQUIRED lua5.4-c++)
pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Clipper REQUIRED IMPORTED_TARGET polyclipping)

# The core is also linked into the shared libtopple.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

# A copy of Lua's archive takes these symbols from c_library.cpp.
find_library(TOPPLE_LUA_ARCHIVE liblua5.4-c++.a HINTS ${Lua_LIBDIR} REQUIRED)
set(lua_archive ${CMAKE_CURRENT_BINARY_DIR}/liblua_portable.a)
set(lua_renames ${TOPPLE_LUA_RENAMES} __snprintf_chk stdin stdout stderr)
list(TRANSFORM lua_renames REPLACE "^_*(.+)$" "--redefine-sym=\\0=portable_\\1")
add_custom_command(OUTPUT ${lua_archive} DEPENDS ${TOPPLE_LUA_ARCHIVE}
    COMMAND ${CMAKE_OBJCOPY} ${lua_renames} ${TOPPLE_LUA_ARCHIVE} ${lua_archive})

file(GLOB math_sources core/portable_math.cpp script/c_library.cpp)
add_library(topple_math STATIC ${math_sources} ${lua_archive})
target_include_directories(topple_math PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(topple_math PRIVATE -O2)
set_target_properties(topple_math PROPERTIES AUTOMOC OFF)

add_library(topple_lua STATIC IMPORTED GLOBAL)
set_target_properties(topple_lua PROPERTIES IMPORTED_LOCATION ${lua_archive})
target_include_directories(topple_lua INTERFACE ${Lua_INCLUDE_DIRS})
target_link_libraries(topple_lua INTERFACE topple_math)

# Optimised in every build, as Box2D is, or the sanitizers would take hours. In one batch its inner loops are inlined.
file(GLOB_RECURSE solver_sources CONFIGURE_DEPENDS physics/solver/*.cpp physics/common/fluid.cpp
    physics/common/force_field.cpp physics/liquid/*.cpp scene/items/convex_part.cpp scene/state/particle*.cpp
    scene/state/liquid_surface.cpp)
add_library(topple_solver OBJECT ${solver_sources})
target_include_directories(topple_solver PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(topple_solver PRIVATE fmt::fmt box2d::box2d Eigen3::Eigen)
target_compile_options(topple_solver PRIVATE -O2 -fno-math-errno)
set_target_properties(topple_solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 AUTOMOC OFF)

# The contact kernels are compiled for each instruction set, and one is chosen when the program runs.
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/physics/solver/contacts/contact_kernels.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
function(topple_add_kernels lanes)
    add_library(topple_kernels_${lanes} OBJECT ${kernels})
    target_include_directories(topple_kernels_${lanes} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(topple_kernels_${lanes} PRIVATE -O2 -fno-math-errno -DTOPPLE_LANES=${lanes} ${ARGN})
    set_target_properties(topple_kernels_${lanes} PROPERTIES AUTOMOC OFF)
    target_sources(topple_core PRIVATE $<TARGET_OBJECTS:topple_kernels_${lanes}>)
endfunction()

file(GLOB workspace_sources CONFIGURE_DEPENDS workspace/*.cpp workspace/*.h)
topple_add_layer(topple_core ${math_sources} ${solver_sources} ${workspace_sources})
target_sources(topple_core PRIVATE $<TARGET_OBJECTS:topple_solver> ${TOPPLE_CORE_IO})
target_link_libraries(topple_core PUBLIC topple_math fmt::fmt Threads::Threads
    PRIVATE box2d::box2d topple_lua PkgConfig::Clipper PkgConfig::RapidJSON PkgConfig::zstd)
target_precompile_headers(topple_core PRIVATE ${TOPPLE_CORE_HEADERS})
set_target_properties(topple_core PROPERTIES AUTOMOC OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    topple_add_kernels(4 -mavx2)
    topple_add_kernels(8 -mavx512f -mavx512dq)
endif()

if(NOT TOPPLE_CORE_ONLY)
    add_library(topple_workspace STATIC ${workspace_sources})
    target_link_libraries(topple_workspace PUBLIC topple_core Qt6::Core)
    target_precompile_headers(topple_workspace PRIVATE ${TOPPLE_QT_HEADERS})
    topple_embed(topple_workspace recipes)
endif()

set_source_files_properties(physics/box2d/internals.cpp PROPERTIES
    COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
