# No sanitizer reaches the page, so a build with them does not test it again.
if(NOT DUNELOG_SANITIZE AND NOT DUNELOG_FUZZ)
  dunelog_add_test(page bash ${CMAKE_CURRENT_LIST_DIR}/run.sh)
  set_tests_properties(page PROPERTIES PROCESSORS 2 TIMEOUT 1800) # a build and a whole suite
endif()
