# The library's code is compiled once, into an archive that shows every symbol. The command line,
# the tests and the installed libraries are all made from it. Its portable part, dunelog_portable,
# is every folder but the host's, and reaches those only through log/host.h.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
pkg_check_modules(PARSERS REQUIRED IMPORTED_TARGET libxxhash yajl inih zlib)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET lmdb libxxhash yajl inih zlib libcrypto)
find_library(CSV_LIBRARY csv REQUIRED)
set(dependencies ${CSV_LIBRARY} PkgConfig::DEPS PkgConfig::MSGPACK Threads::Threads)

include(cmake/sources.cmake)
add_library(dunelog_portable OBJECT ${portable_sources})
dunelog_embed(dunelog_portable built_in_rulesets core/rulesets/*.ini)
target_compile_definitions(dunelog_portable PRIVATE DUNELOG_VERSION="${PROJECT_VERSION}")
target_compile_options(dunelog_portable PRIVATE ${product_flags}
  -U_GNU_SOURCE -D_POSIX_C_SOURCE=200809L)
target_link_libraries(dunelog_portable PUBLIC PkgConfig::PARSERS PkgConfig::MSGPACK ${CSV_LIBRARY})

add_library(dunelog_internal STATIC ${host_sources} $<TARGET_OBJECTS:dunelog_portable>)
target_compile_options(dunelog_internal PRIVATE ${product_flags})
target_link_libraries(dunelog_internal PUBLIC ${dependencies})
