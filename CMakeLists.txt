cmake_minimum_required(VERSION 3.25)

# The system's own compiler is often too old for C++20.
if(NOT DEFINED ENV{CXX} AND NOT CMAKE_CXX_COMPILER)
  find_program(CMAKE_C_COMPILER clang-22)
  find_program(CMAKE_CXX_COMPILER clang++-22)
endif()
project(hipshift VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(HIPSHIFT_STANDALONE "Link LLVM, the C++ library, zlib and zstd statically" OFF)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX})

include(tools/cmake/Hipshift.cmake)
if(HIPSHIFT_STANDALONE)
  include(tools/cmake/Standalone.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(tools/hipshift)
add_subdirectory(test)

include(tools/cmake/Install.cmake)
