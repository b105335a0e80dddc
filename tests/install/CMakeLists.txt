# Another project, which finds the installed package. check_packages.sh builds it.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

find_package(dunelog 0.1 REQUIRED)
foreach(library IN ITEMS dunelog dunelog_static)
  add_executable(with_${library} ${example})
  target_link_libraries(with_${library} PRIVATE dunelog::${library})
endforeach()
