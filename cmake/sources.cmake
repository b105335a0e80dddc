# The library's sources: the host's, and the portable rest, which the page's module is built from too.
get_filename_component(top ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS ${top}/log/host/*.c ${top}/log/store/*.c
  ${top}/replay/host/*.c ${top}/replay/admin/*.c ${top}/replay/ingest/*.c)
file(GLOB_RECURSE portable_sources CONFIGURE_DEPENDS
  ${top}/core/*.c ${top}/log/*.c ${top}/projections/*.c ${top}/replay/*.c)
list(REMOVE_ITEM portable_sources ${host_sources})
