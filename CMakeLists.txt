# Sources, commands and tests are found by their place and name, so adding one edits no list.
cmake_minimum_required(VERSION 3.20)
project(dunelog VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Referee's ledger for the board game Dune with Homeworlds")

include(GNUInstallDirs)
include(cmake/settings.cmake)
include(cmake/embed.cmake)
include(cmake/library.cmake)
include(cmake/operations.cmake)
include(cmake/cli.cmake)
include(cmake/install.cmake)

if(DUNELOG_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()

# A folder of tools or tests that needs build rules of its own keeps them beside its sources.
file(GLOB own_rules CONFIGURE_DEPENDS tools/*/*.cmake)
foreach(rules IN LISTS own_rules)
  include(${rules})
endforeach()
