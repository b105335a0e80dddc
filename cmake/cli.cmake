# The command line: its frame, renderers and help, and a table of the commands in tools/commands/.
file(GLOB frame_sources CONFIGURE_DEPENDS tools/cli/*.c tools/render/*.c tools/help/*.c)
list(FILTER frame_sources EXCLUDE REGEX "/main\\.c$")
file(GLOB command_sources CONFIGURE_DEPENDS tools/commands/*.c)

set(declarations "")
set(entries "")
foreach(source IN LISTS command_sources)
  get_filename_component(name ${source} NAME_WE)
  string(APPEND declarations "extern const struct command command_${name};\n")
  string(APPEND entries "&command_${name}, ")
endforeach()
file(CONFIGURE OUTPUT generated/commands.c CONTENT [[
#include "tools/cli/cli.h"

@declarations@
const struct command *const commands[] = {@entries@NULL};
]])

add_library(dunelog_commands STATIC
  ${frame_sources} ${command_sources} ${PROJECT_BINARY_DIR}/generated/commands.c)
dunelog_embed(dunelog_commands example_files tools/examples/*)
target_compile_options(dunelog_commands PRIVATE ${product_flags})

add_executable(dunelog tools/cli/main.c)
target_compile_options(dunelog PRIVATE ${product_flags})
target_link_options(dunelog PRIVATE ${lto_link_flags})
target_link_libraries(dunelog PRIVATE dunelog_commands dunelog_internal)
