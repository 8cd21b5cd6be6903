find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*)
topple_add_layer(topple_io ${TOPPLE_CORE_IO} ${runtime_sources})
target_link_libraries(topple_io
    PUBLIC topple_workspace Qt6::Gui Qt6::Network Qt6::WebSockets
    PRIVATE PkgConfig::exif GIF::GIF)
target_precompile_headers(topple_io PRIVATE ${TOPPLE_QT_HEADERS})

topple_embed(topple_io viewer)
