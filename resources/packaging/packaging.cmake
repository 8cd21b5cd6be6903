# `cmake --install`, and `cpack` for a Debian package.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/packaging)

configure_file(${here}/topple.1.in ${generated}/topple.1 @ONLY)
file(ARCHIVE_CREATE OUTPUT ${generated}/topple.1.gz PATHS ${generated}/topple.1 FORMAT raw COMPRESSION GZip)

install(TARGETS topple)
install(FILES ${generated}/topple.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/topple.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${here}/topple.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${here}/app.topple.Topple.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/icons/topple.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/topple)
# Lua is linked statically, so its licence goes with the program.
install(FILES /usr/share/doc/liblua5.4-dev/copyright RENAME copyright.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/topple OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/topple)
install(DIRECTORY resources/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/topple)

if(TARGET libtopple)
    include(CMakePackageConfigHelpers)
    set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Topple)
    install(TARGETS libtopple EXPORT Topple LIBRARY PUBLIC_HEADER INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT Topple NAMESPACE Topple:: FILE ToppleConfig.cmake DESTINATION ${cmake_folder})
    write_basic_package_version_file(${generated}/ToppleConfigVersion.cmake COMPATIBILITY SameMajorVersion)
    install(FILES ${generated}/ToppleConfigVersion.cmake DESTINATION ${cmake_folder})
endif()
if(TARGET topple_npm_package)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/runtime DESTINATION ${CMAKE_INSTALL_DATADIR}/topple)
    install(FILES ${PROJECT_BINARY_DIR}/topple-${PROJECT_VERSION}.tgz DESTINATION ${CMAKE_INSTALL_DATADIR}/topple)
    install(FILES ${PROJECT_BINARY_DIR}/runtime/LICENCES.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/topple)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME topple)
set(CPACK_PACKAGE_CONTACT "Topple maintainers <maintainers@topple.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Draw bodies and joints, and edit every value while the scene runs. Save any
moment and resume it exactly, exchange scenes with Matter.js and R.U.B.E. and
states with ammo.js, and let anyone with a browser watch.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # This also makes the package run ldconfig.
# Qt loads its platform plugins and fonts at run time, so the search of linked libraries misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, qt6-wayland, hicolor-icon-theme, shared-mime-info")
include(CPack)
