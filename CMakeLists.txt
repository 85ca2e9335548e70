cmake_minimum_required(VERSION 4.4)
project(lodgraph VERSION 0.5.1 DESCRIPTION "Graph measures of Linked Open Data dumps" LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "lodgraph needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Name another in CXX, and use a new build folder.")
endif()

option(LODGRAPH_TESTS "Build the tests" OFF)
option(LODGRAPH_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and a scanned file joins no unity unit
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # no library waits for another
# Each unit pays about ten seconds for its headers and their templates, so a folder is one unit.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "How many; 0 for a whole target")

# Fused multiply-add would make the last digits of a measure depend on the processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -ffp-contract=off)
if(LODGRAPH_SANITIZE)
  # Undefined behaviour traps, and ASan prints where. Messages, and their million relocations, would slow every start.
  add_compile_options(-fsanitize=address,undefined -fsanitize-undefined-trap-on-error -fno-omit-frame-pointer -fno-pie)
  add_compile_definitions(_GLIBCXX_ASSERTIONS XXH_NO_INLINE_HINTS=1)  # -Og cannot inline what xxHash demands
  add_link_options(-fsanitize=address -no-pie)
endif()
add_compile_definitions(LODGRAPH_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

include(third_party/libraries.cmake)

add_subdirectory(runtime)
add_subdirectory(graph)
add_subdirectory(prepare)
if(LODGRAPH_SANITIZE)
  # A test before each dereference is two fifths of the compile time. Bytes become other types in the folders above,
  # and ASan reports a null pointer anyway.
  add_compile_options(-fno-sanitize=alignment,null,object-size)
endif()
add_subdirectory(measures)
add_subdirectory(query)
add_subdirectory(catalog)
add_subdirectory(cmd)

if(LODGRAPH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lodgraph authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 (>= 7.85), libigraph3 (>= 0.10.2), ca-certificates")  # loaded at run time, so not found
include(CPack)
