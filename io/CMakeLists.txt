find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

topple_add_layer(topple_io)
target_link_libraries(topple_io
    PUBLIC topple_model Qt6::Gui Qt6::Network Qt6::WebSockets
    PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson PkgConfig::exif PkgConfig::zstd GIF::GIF)
target_precompile_headers(topple_io PRIVATE ${TOPPLE_CORE_HEADERS})

topple_embed(topple_io viewer)
