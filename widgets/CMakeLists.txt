find_package(PkgConfig REQUIRED)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)

topple_add_layer(topple_widgets)
target_link_libraries(topple_widgets PUBLIC topple_io Qt6::Widgets Qt6::Svg PRIVATE PkgConfig::qrcodegen)
target_precompile_headers(topple_widgets PRIVATE ${TOPPLE_QT_HEADERS} <QtWidgets>)
topple_embed(topple_widgets icons)
