# dunelog_embed(TARGET SYMBOL PATTERN) compiles the files that match into the target, as the table
# `const struct embedded_file SYMBOL[]` of core/base/embedded.h. The same file, run as a script, writes it.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(dunelog_embed target symbol pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set(source ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
    add_custom_command(OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} "-Dfiles=${files}" -Dsource=${source}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

set(code "#include \"core/base/embedded.h\"\n\nconst struct embedded_file ${symbol}[] = {\n")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WLE)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND code "    {\"${name}\", (const char *)(const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE "${source}" "${code}    {0, 0},\n};\n")
