topple_add_layer(topple_app)
target_link_libraries(topple_app PUBLIC topple_widgets)
target_precompile_headers(topple_app REUSE_FROM topple_widgets)
topple_embed(topple_app examples)

add_executable(topple main.cpp)
target_link_libraries(topple PRIVATE topple_app)
target_compile_definitions(topple PRIVATE TOPPLE_VERSION="${PROJECT_VERSION}")
