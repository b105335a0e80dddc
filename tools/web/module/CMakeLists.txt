# The portable library and the report as one WebAssembly module. tools/page configures this.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang-14)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_STANDARD 11)
set(CMAKE_RULE_MESSAGES OFF)
project(dunelog_module C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
file(STRINGS ${root}/CMakeLists.txt project REGEX "^project\\(")
string(REGEX MATCH "[0-9.]+" version "${project}")
include(${root}/cmake/embed.cmake)
include(${root}/cmake/sources.cmake)

# The headers that the native build uses, set apart from glibc's.
set(headers ${PROJECT_BINARY_DIR}/include)
file(GLOB installed /usr/include/xxh*.h /usr/include/msgpack /usr/include/ini.h /usr/include/yajl)
file(COPY ${installed} DESTINATION ${headers})

# There is one thread, and with bulk memory clang 14 cannot link thread-local storage.
add_compile_options(-O2 -mbulk-memory -msign-ext -fvisibility=hidden
  -nostdlibinc "SHELL:-isystem /usr/include/wasm32-wasi" -ffile-prefix-map=${root}/=)
add_compile_definitions(NDEBUG _Thread_local= _POSIX_C_SOURCE=200809L)
include_directories(SYSTEM ${headers} ${SOURCES}/zlib ${SOURCES}/libcsv)

file(GLOB parsers ${SOURCES}/yajl/src/*.c ${SOURCES}/libcsv/libcsv.c
  ${SOURCES}/zlib/inf*.c ${SOURCES}/zlib/adler32.c ${SOURCES}/zlib/crc32.c ${SOURCES}/zlib/zutil.c)
file(CONFIGURE OUTPUT generated/xxhash.c CONTENT [[
#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>
]])
add_library(parsers OBJECT ${parsers} ${PROJECT_BINARY_DIR}/generated/xxhash.c)
target_compile_options(parsers PRIVATE -w)

file(GLOB own CONFIGURE_DEPENDS *.c ${root}/tools/report/*.c ${root}/tools/render/*.c)
add_executable(dunelog.wasm ${portable_sources} ${own})
dunelog_embed(dunelog.wasm built_in_rulesets ${root}/core/rulesets/*.ini)
dunelog_embed(dunelog.wasm report_styles ${root}/tools/report/*.css)
target_include_directories(dunelog.wasm PRIVATE ${root})
target_compile_definitions(dunelog.wasm PRIVATE DUNELOG_VERSION="${version}")
target_link_libraries(dunelog.wasm PRIVATE parsers)

# It exports what is marked DUNELOG_API. With the stack first, an overflow traps and spoils no data.
target_link_options(dunelog.wasm PRIVATE -mexec-model=reactor
  LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576
  LINKER:--allow-undefined-file=${PROJECT_SOURCE_DIR}/imports.txt)
set_property(TARGET dunelog.wasm PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/imports.txt)
