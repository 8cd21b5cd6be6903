# This program links only the core, so it builds only while the core is whole without Qt.
add_executable(core_alone main.cpp)
target_link_libraries(core_alone PRIVATE topple_core)
set_target_properties(core_alone PROPERTIES AUTOMOC OFF)
