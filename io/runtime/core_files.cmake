# The lists that the native build and the WebAssembly build share.
cmake_path(SET io NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/..)

# The core has no Qt: it is given neither Qt's headers nor its libraries. These are its parts outside the model.
set(patterns file_error.h formats/base/csv_cells.* formats/base/plot_csv.* formats/base/report.*
    formats/json/* formats/topple/* runtime/*.cpp runtime/*.h stream/audience_copy.* stream/codecs/*)
list(TRANSFORM patterns PREPEND ${io})
file(GLOB TOPPLE_CORE_IO CONFIGURE_DEPENDS ${patterns})
file(GLOB TOPPLE_C_INTERFACE CONFIGURE_DEPENDS ${io}runtime/c/*)

# Lua's `math`, its `^` and its spelling of numbers call these in the C library, whose results depend on the machine.
# Both builds make it call model/script/c_library.cpp instead.
set(TOPPLE_LUA_RENAMES sin cos tan asin acos atan2 sinh cosh tanh exp log log2 log10 pow snprintf)
