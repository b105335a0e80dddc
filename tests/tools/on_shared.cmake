# For tests/scripts/test_symbols.sh. It links only if the command line keeps to the public header
# and to the plumbing named here, of which the shared library shows nothing.
add_executable(dunelog_on_shared tools/cli/main.c
  core/base/error.c core/base/memory.c core/base/text_map.c core/base/utf8.c core/base/wording.c
  log/host/whole_file.c)
set_target_properties(dunelog_on_shared PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests LINK_OPTIONS "${sanitizers};-fno-lto")
target_link_libraries(dunelog_on_shared PRIVATE dunelog_commands dunelog_shared PkgConfig::PARSERS)
