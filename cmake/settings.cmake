# The build's switches, and the compiler flags that follow from them.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo, Debug or Test" FORCE)
endif()

# Test keeps the assertions, and optimises just enough to pay for itself in one run of the tests.
set(CMAKE_C_FLAGS_TEST "-O1 -g1")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A compiler cache is a sign of rebuilding often, which a slow link would defeat.
set(lto_by_default ON)
if(CMAKE_C_COMPILER_LAUNCHER)
  set(lto_by_default OFF)
endif()

option(DUNELOG_TESTS "Build the tests, if Check is installed" ON)
option(DUNELOG_LTO "Optimise a release across files, with GCC" ${lto_by_default})
option(DUNELOG_WERROR "Make warnings in the product's source errors" OFF)
option(DUNELOG_SANITIZE "Build with ASan and UBSan, both fatal" OFF)
option(DUNELOG_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)

add_compile_definitions(_GNU_SOURCE)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wshadow -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)

# What only an assertion reads is unused in a release. The builds with assertions keep these warnings.
if(CMAKE_BUILD_TYPE MATCHES Rel)
  add_compile_options(-Wno-unused-parameter -Wno-unused-variable -Wno-unused-function
    -Wno-unused-but-set-parameter -Wno-unused-but-set-variable)
endif()

if(DUNELOG_SANITIZE OR DUNELOG_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} $<$<NOT:$<CONFIG:Test>>:-g> -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(${sanitizers})
endif()
if(DUNELOG_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "DUNELOG_FUZZ needs clang: add -DCMAKE_C_COMPILER=clang")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# What the library and the command line are compiled with, but not the tests.
set(product_flags -Wpedantic -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef)
if(DUNELOG_WERROR)
  list(APPEND product_flags -Werror)
endif()

# The objects keep their machine code too, so that only the product pays for the slow link.
set(lto_link_flags "")
if(DUNELOG_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU
   AND NOT sanitizers)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT lto_works)
  if(lto_works)
    list(APPEND product_flags -flto -ffat-lto-objects)
    set(lto_link_flags -flto=auto)
    # A fold is many small functions and small structs to clear, for which `rep stos` is slow to start.
    list(APPEND product_flags --param=max-inline-insns-auto=80 --param=inline-unit-growth=100)
    list(APPEND lto_link_flags --param=inline-unit-growth=100)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
      list(APPEND product_flags -mstringop-strategy=libcall)
    endif()
  endif()
endif()
