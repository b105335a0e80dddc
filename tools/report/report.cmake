# The report's renderer and its style sheet are part of the command line.
file(GLOB report_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
target_sources(dunelog_commands PRIVATE ${report_sources})
dunelog_embed(dunelog_commands report_styles ${CMAKE_CURRENT_LIST_DIR}/*.css)
