# The installed libraries, and everything else that `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/generated)

# An archive shows every symbol of its objects, hidden or not. So the objects are first joined into
# one, in which the hidden symbols can be made local. Both libraries are made of that one.
set(joined ${generated}/dunelog.o)
set(join_flags -fno-lto)
if(lto_link_flags)
  set(join_flags ${lto_link_flags} -flinker-output=nolto-rel -ffunction-sections -fdata-sections)
endif()
add_custom_command(OUTPUT ${joined}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${join_flags} -o ${joined}
          -Wl,--whole-archive $<TARGET_FILE:dunelog_internal> -Wl,--no-whole-archive
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
  DEPENDS dunelog_internal
  VERBATIM)
add_custom_target(dunelog_joined DEPENDS ${joined})

foreach(kind IN ITEMS shared static)
  string(TOUPPER ${kind} type)
  add_library(dunelog_${kind} ${type} ${joined})
  add_dependencies(dunelog_${kind} dunelog_joined)
  set_target_properties(dunelog_${kind} PROPERTIES OUTPUT_NAME dunelog LINKER_LANGUAGE C)
  target_include_directories(dunelog_${kind} INTERFACE
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
target_link_libraries(dunelog_shared PRIVATE ${dependencies})
set_target_properties(dunelog_shared PROPERTIES
  EXPORT_NAME dunelog VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(dunelog_static INTERFACE
  ${DEPS_LDFLAGS} ${MSGPACK_LDFLAGS} -lcsv -pthread)

install(TARGETS dunelog)
install(TARGETS dunelog_shared dunelog_static EXPORT dunelog)
install(FILES replay/dunelog.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dunelog)
install(EXPORT dunelog NAMESPACE dunelog:: FILE dunelog-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/dunelog-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/dunelog-config-version.cmake DESTINATION ${package_folder})

# Paths are given from the file's own place, so they hold under any prefix. The dependencies are
# named as flags, not modules, so that a user of the shared library needs none of their -dev packages.
file(RELATIVE_PATH headers_from_pc
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(JOIN " " private_flags ${DEPS_STATIC_LDFLAGS} ${MSGPACK_STATIC_LDFLAGS} -lcsv)
file(CONFIGURE OUTPUT ${generated}/dunelog.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@headers_from_pc@

Name: dunelog
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -ldunelog
Libs.private: @private_flags@ -pthread
]])
install(FILES ${generated}/dunelog.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

function(install_generated what name folder)
  add_custom_command(OUTPUT ${generated}/${name}
    COMMAND dunelog generate ${what} > ${generated}/${name} DEPENDS dunelog VERBATIM)
  add_custom_target(generate_${what} ALL DEPENDS ${generated}/${name})
  install(FILES ${generated}/${name} DESTINATION ${folder})
endfunction()
install_generated(man dunelog.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash dunelog ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_generated(fish dunelog.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install_generated(zsh _dunelog ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

# Under /usr, Debian's zsh looks in this folder instead.
install(FILES ${generated}/_dunelog DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the dunelog authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Replays recorded games and audits their rulings: occupation, income and revival.
Holds the command line, the C library and its header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
