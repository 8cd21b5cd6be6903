# Puts the npm package together around topple.wasm, in the folder ${package}, and packs it as npm does.
set(here ${CMAKE_CURRENT_LIST_DIR})
configure_file(${here}/topple.d.ts ${package}/topple.d.ts COPYONLY)
configure_file(${here}/probe.js ${package}/probe.js COPYONLY)
configure_file(${here}/package.json.in ${package}/package.json @ONLY)

# Each library that is compiled into the module, and the file that has its notice.
set(notices
    "Box2D" ${TOPPLE_SOURCES}/box2d/LICENSE
    "Clipper" ${TOPPLE_SOURCES}/libpolyclipping/License.txt
    "Zstandard" ${TOPPLE_SOURCES}/libzstd/LICENSE
    "Lua" ${TOPPLE_SOURCES}/lua5.4/debian/copyright
    "Arm's sine and cosine" ${TOPPLE_SOURCES}/newlib/newlib/libm/common/sinf.c
    "{fmt}" ${TOPPLE_HEADERS}/fmt/format.h
    "fast_float" /usr/share/doc/libfast-float-dev/copyright
    "RapidJSON" /usr/share/doc/rapidjson-dev/copyright
    "wasi-libc" /usr/share/doc/wasi-libc/copyright)
set(licences "Topple's runtime contains these libraries.

Eigen is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at
https://eigen.tuxfamily.org/. LLVM's libc++ and compiler-rt are under the Apache License 2.0 with LLVM Exceptions
(https://llvm.org/LICENSE.txt).
")
while(notices)
    list(POP_FRONT notices name path)
    file(READ ${path} text)
    if(path MATCHES "\\.[ch]$") # Its notice is its first comment.
        string(REGEX REPLACE "\\*/\n.*" "*/\n" text "${text}")
    endif()
    string(APPEND licences "\n==== ${name} ====\n\n${text}")
endwhile()
file(CONFIGURE OUTPUT ${package}/LICENCES.txt CONTENT "@licences@" @ONLY)

file(GLOB modules CONFIGURE_DEPENDS ${here}/*.js ${here}/../viewer/*.js)
add_custom_command(OUTPUT ${package}/topple.js DEPENDS ${modules} WORKING_DIRECTORY ${here}/..
    COMMAND ${TOPPLE_ESBUILD} runtime/index.js --bundle --format=esm --log-level=warning --outfile=${package}/topple.js)

# A live page holds these two scripts.
foreach(name live_main worker)
    add_custom_command(OUTPUT ${name}.js DEPENDS ${modules} COMMAND ${TOPPLE_ESBUILD} ${here}/../viewer/${name}.js --bundle
        --minify --charset=utf8 --target=es2022 --log-level=warning --outfile=${name}.js)
endforeach()

set(tarball ${PROJECT_BINARY_DIR}/topple-${PROJECT_VERSION}.tgz)
set(packed topple.js topple.wasm topple.d.ts probe.js package.json LICENCES.txt)
list(TRANSFORM packed PREPEND ${package}/)
add_custom_command(OUTPUT ${tarball} DEPENDS ${packed}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${package} package
    COMMAND ${CMAKE_COMMAND} -E tar czf ${tarball} package)
add_custom_target(topple_npm_package ALL DEPENDS ${tarball})
add_dependencies(topple_npm_package topple_wasm)
