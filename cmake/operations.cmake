# Lists the terms of each operation in the public header, so one that declares none does not link.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS replay/dunelog.h)
file(READ replay/dunelog.h header)
string(REGEX MATCHALL "int dunelog_[a-z_]+\\(dunelog_request \\*request" operations "${header}")
list(FILTER operations EXCLUDE REGEX "dunelog_(request_|append_stream)")
list(TRANSFORM operations REPLACE "int dunelog_([a-z_]+).*" "terms_\\1")
list(JOIN operations ", " declarations)
list(JOIN operations ", &" entries)
file(CONFIGURE OUTPUT generated/all_operations.c CONTENT [[
#include "replay/api/options.h"

extern const struct operation_terms @declarations@;
const struct operation_terms *const all_operations[] = {&@entries@, NULL};
]])
target_sources(dunelog_internal PRIVATE ${PROJECT_BINARY_DIR}/generated/all_operations.c)
