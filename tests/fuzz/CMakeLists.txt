add_executable(topple_fuzz fuzz.cpp number_mutator.cpp)
target_link_libraries(topple_fuzz PRIVATE topple_io)
target_link_options(topple_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(topple_fuzz PRIVATE
    TOPPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TOPPLE_BINARY_DIR="${PROJECT_BINARY_DIR}")
