# A program of the portable part alone. Nothing is dropped, so any call past the seam fails the link.
add_executable(portable_alone ${CMAKE_CURRENT_LIST_DIR}/main.c)
set_target_properties(portable_alone PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(portable_alone PRIVATE dunelog_portable dunelog_commands)
target_link_options(portable_alone PRIVATE -fno-lto LINKER:--no-gc-sections)
dunelog_add_test(portable/operations portable_alone ${tests_root}/fixtures)
dunelog_add_test(portable/symbols bash ${CMAKE_CURRENT_LIST_DIR}/symbols.sh
  $<TARGET_OBJECTS:dunelog_portable>)
