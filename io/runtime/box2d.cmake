# Compiles Box2D from its sources as Debian does: optimised, and with its assertions, which a step's guard relies on.
function(topple_add_box2d name)
    file(GLOB sources ${TOPPLE_SOURCES}/box2d/src/collision/*.cpp ${TOPPLE_SOURCES}/box2d/src/common/*.cpp
        ${TOPPLE_SOURCES}/box2d/src/dynamics/*.cpp)
    add_library(${name} OBJECT ${sources})
    target_include_directories(${name} PRIVATE ${TOPPLE_SOURCES}/box2d/include ${TOPPLE_SOURCES}/box2d/src)
    target_compile_options(${name} PRIVATE -O2 -UNDEBUG -w)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 AUTOMOC OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()
