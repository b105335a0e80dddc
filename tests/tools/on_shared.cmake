# For tests/scripts/test_symbols.sh. It links only if the command line keeps to the public header.
add_executable(dunelog_on_shared ${PROJECT_SOURCE_DIR}/tools/cli/main.c)
set_target_properties(dunelog_on_shared PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests LINK_OPTIONS "${sanitizers};-fno-lto")
target_link_libraries(dunelog_on_shared PRIVATE dunelog_commands dunelog_shared)
