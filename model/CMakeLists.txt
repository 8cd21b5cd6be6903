# Exact resume reads Box2D's non-public members, so only versions with the same members will do.
find_package(box2d QUIET)
if(NOT box2d_FOUND OR box2d_VERSION VERSION_LESS 2.4.1 OR box2d_VERSION VERSION_GREATER 2.4.2)
    message(FATAL_ERROR "Topple needs Box2D 2.4.1 or 2.4.2 (Debian: libbox2d-dev), but found "
        "'${box2d_CONSIDERED_VERSIONS}'. Box2D 2.3 and 3.x have other interfaces.")
endif()
find_package(Threads REQUIRED)

topple_add_layer(topple_model)
target_link_libraries(topple_model PUBLIC Qt6::Core Threads::Threads PRIVATE box2d::box2d)
target_precompile_headers(topple_model PRIVATE ${TOPPLE_CORE_HEADERS})

set_source_files_properties(physics/internals.cpp PROPERTIES
    COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
