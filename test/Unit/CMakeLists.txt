# Those who only build hipshift need no GoogleTest. Without it, the tests refuse to run.
find_package(GTest CONFIG QUIET)
if(NOT TARGET GTest::gmock_main)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(UnitTests ${sources})
target_link_libraries(UnitTests PRIVATE hipshiftEngine GTest::gmock_main)
hipshift_reuse_precompiled(UnitTests)
set_target_properties(UnitTests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# GoogleTest includes <cxxabi.h>. Debian puts libc++'s among LLVM's headers, where it hides the
# one that belongs to the compiler's own library.
find_file(HIPSHIFT_CXXABI cxxabi.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
file(CONFIGURE OUTPUT include/cxxabi.h CONTENT "#include \"${HIPSHIFT_CXXABI}\"\n")
target_include_directories(UnitTests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
