# The benchmark is the only user of SQLite, so it is left out where that is not installed.
pkg_check_modules(SQLITE QUIET IMPORTED_TARGET sqlite3)
if(SQLITE_FOUND)
  file(GLOB benchmark_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
  add_executable(dunelog_bench ${benchmark_sources})
  add_dependencies(dunelog_bench dunelog)
  target_compile_definitions(dunelog_bench PRIVATE
    BENCH_SOURCE="${PROJECT_SOURCE_DIR}" BENCH_BUILD="${PROJECT_BINARY_DIR}")
  target_link_libraries(dunelog_bench PRIVATE dunelog_internal PkgConfig::SQLITE)
  target_link_options(dunelog_bench PRIVATE -fno-lto)
endif()
