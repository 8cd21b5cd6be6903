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
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Clipper REQUIRED IMPORTED_TARGET polyclipping)

# Optimised in every build, as Box2D is, or the sanitizers would take hours. In one batch its inner loops are inlined.
file(GLOB solver_sources CONFIGURE_DEPENDS physics/solver/*.cpp physics/common/fluid.cpp
    physics/common/force_field.cpp)
add_library(topple_solver OBJECT ${solver_sources})
target_include_directories(topple_solver PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(topple_solver PRIVATE fmt::fmt box2d::box2d Eigen3::Eigen)
target_compile_options(topple_solver PRIVATE -O2)
set_target_properties(topple_solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 AUTOMOC OFF)

file(GLOB workspace_sources CONFIGURE_DEPENDS workspace/*.cpp workspace/*.h)
topple_add_layer(topple_core ${solver_sources} ${workspace_sources})
target_sources(topple_core PRIVATE $<TARGET_OBJECTS:topple_solver> ${TOPPLE_CORE_IO})
target_link_libraries(topple_core PUBLIC fmt::fmt Threads::Threads
    PRIVATE box2d::box2d PkgConfig::Lua PkgConfig::Clipper PkgConfig::RapidJSON PkgConfig::zstd)
target_precompile_headers(topple_core PRIVATE ${TOPPLE_CORE_HEADERS})
set_target_properties(topple_core PROPERTIES AUTOMOC OFF)

add_library(topple_workspace STATIC ${workspace_sources})
target_link_libraries(topple_workspace PUBLIC topple_core Qt6::Core)
topple_embed(topple_workspace recipes)

set_source_files_properties(physics/box2d/internals.cpp PROPERTIES
    COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
