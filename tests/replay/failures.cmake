# ASan owns malloc, so there only dunelog's own calls can be made to fail; see test_failures.c.
if(DUNELOG_SANITIZE OR DUNELOG_FUZZ)
  target_compile_definitions(test_replay_failures PRIVATE WRAP_ALLOCATIONS)
  target_link_options(test_replay_failures PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()
