# The library's code is compiled once, into an archive that shows every symbol. The command line,
# the tests and the installed libraries are all made from it.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET lmdb libxxhash yajl inih zlib libcrypto)
set(dependencies PkgConfig::DEPS PkgConfig::MSGPACK Threads::Threads)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS core/*.c log/*.c projections/*.c replay/*.c)
add_library(dunelog_internal STATIC ${library_sources})
dunelog_embed(dunelog_internal built_in_rulesets core/rulesets/*.ini)
target_compile_definitions(dunelog_internal PRIVATE DUNELOG_VERSION="${PROJECT_VERSION}")
target_compile_options(dunelog_internal PRIVATE ${product_flags})
target_link_libraries(dunelog_internal PUBLIC ${dependencies})
