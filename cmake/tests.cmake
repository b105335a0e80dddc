# Every test is found by its place and name:
#
#   tests/FOLDER/test_NAME.c     a Check suite: the test FOLDER/NAME
#   tests/fuzz/fuzz_NAME.c       a fuzz target, run on tests/fuzz/seeds/NAME as the test fuzz/NAME
#   tests/scripts/test_NAME.sh   a shell test, scripts/NAME
#   tests/transcripts/NAME.txt   a transcript, transcripts/NAME
#   README.md, docs/NAME.md      their console blocks, manual/NAME
#
# Any other C file in tests/FOLDER is a helper that all suites may call. A tests/FOLDER/*.cmake is
# read last, for link flags and the like.
#
# The suites and fuzz targets share one program, tests/suites. A suite that replaces a function of
# libc needs its own: with a NAME.cmake beside it, it is the target test_FOLDER_NAME.
pkg_check_modules(CHECK IMPORTED_TARGET check>=0.13)
if(NOT CHECK_FOUND)
  message(STATUS "Check is not installed, so the tests are left out")
  return()
endif()

set(tests_root ${PROJECT_SOURCE_DIR}/tests)
set(hang_guard_seconds 900)

# A sanitizer would exit with 1, which a test could take for a fault that was found.
set(test_environment DUNELOG_ROOT=${PROJECT_SOURCE_DIR} DUNELOG_BUILD=${PROJECT_BINARY_DIR}
  ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1)

function(dunelog_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${hang_guard_seconds} SKIP_RETURN_CODE 77
    ENVIRONMENT "${test_environment}")
endfunction()

function(dunelog_add_test_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${target} PRIVATE test_support)
  target_link_options(${target} PRIVATE -fno-lto)
endfunction()

file(GLOB_RECURSE helpers CONFIGURE_DEPENDS ${tests_root}/*.c)
list(FILTER helpers EXCLUDE REGEX
  "/((test|fuzz|preload)_[^/]*|[^/]*main\\.c|tests/fixtures/.*)$")
add_library(test_support STATIC ${helpers})
target_link_libraries(test_support PUBLIC dunelog_commands dunelog_internal PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC
  TEST_ROOT="${PROJECT_SOURCE_DIR}" TEST_BUILD="${PROJECT_BINARY_DIR}")

add_library(suite_main OBJECT ${tests_root}/support/suite_main.c)
target_link_libraries(suite_main PRIVATE test_support)
dunelog_add_test_program(suites $<TARGET_OBJECTS:suite_main>)

function(dunelog_add_suite name source)
  set(target suites)
  if(EXISTS ${tests_root}/${name}.cmake)
    string(MAKE_C_IDENTIFIER test_${name} target)
    dunelog_add_test_program(${target} $<TARGET_OBJECTS:suite_main>)
  endif()
  target_sources(${target} PRIVATE ${source})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS TEST_SUITE="${name}")
  dunelog_add_test(${name} ${target} ${name})
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${tests_root} ${tests_root}/test_*.c)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${suite})
  dunelog_add_suite(${name} ${tests_root}/${suite})
endforeach()

file(GLOB fuzzers CONFIGURE_DEPENDS ${tests_root}/fuzz/fuzz_*.c)
foreach(fuzzer IN LISTS fuzzers)
  string(REGEX REPLACE ".*/fuzz_(.*)\\.c$" "\\1" name ${fuzzer})
  if(DUNELOG_FUZZ)
    dunelog_add_test_program(fuzz_${name} ${fuzzer})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    dunelog_add_test(fuzz/${name} fuzz_${name} -runs=0 ${tests_root}/fuzz/seeds/${name})
  else()
    dunelog_add_suite(fuzz/${name} ${fuzzer})
  endif()
endforeach()

# A tests/FOLDER/preload_NAME.c becomes tests/preload_NAME.so in the build, for LD_PRELOAD.
file(GLOB preloads CONFIGURE_DEPENDS ${tests_root}/*/preload_*.c)
foreach(preload IN LISTS preloads)
  get_filename_component(target ${preload} NAME_WE)
  add_library(${target} MODULE ${preload})
  set_target_properties(${target} PROPERTIES PREFIX "" C_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    COMPILE_OPTIONS -fno-sanitize=all LINK_OPTIONS -fno-sanitize=all)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS ${tests_root}/scripts/test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.sh$" "\\1" name ${script})
  dunelog_add_test(scripts/${name} bash ${script})
endforeach()

file(GLOB transcripts CONFIGURE_DEPENDS ${tests_root}/transcripts/*.txt)
foreach(transcript IN LISTS transcripts)
  get_filename_component(name ${transcript} NAME_WE)
  dunelog_add_test(transcripts/${name} ${tests_root}/support/transcript ${transcript})
endforeach()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(STRINGS ${page} examples REGEX "^```console")
  if(examples)
    get_filename_component(name ${page} NAME_WE)
    dunelog_add_test(manual/${name} ${tests_root}/support/transcript ${page})
  endif()
endforeach()

file(GLOB_RECURSE own_rules CONFIGURE_DEPENDS ${tests_root}/*.cmake)
foreach(rules IN LISTS own_rules)
  include(${rules})
endforeach()
