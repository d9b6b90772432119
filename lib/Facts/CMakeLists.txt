hipshift_add_library(hipshiftFacts hipshiftMappings hipshiftSyntax)
hipshift_link_clang(hipshiftFacts clangFrontend)

# The prelude is precompiled by the very Clang that will read it.
add_executable(hipshift-prelude ${PROJECT_SOURCE_DIR}/tools/prelude/Main.cpp Detail/Invocation.cpp)
set_target_properties(hipshift-prelude PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hipshift-prelude PUBLIC hipshiftMappings)
hipshift_link_clang(hipshift-prelude clangFrontend)
target_compile_options(hipshift-prelude PRIVATE -fPIC) # As the precompiled headers are.

find_path(HIPSHIFT_LIBCXX_HEADERS __config PATHS ${LLVM_INSTALL_PREFIX}/include/c++/v1
  NO_DEFAULT_PATH REQUIRED DOC "libc++'s headers, of the LLVM that hipshift is built against")
file(GLOB prelude CONFIGURE_DEPENDS Prelude/*.inc)
set(folders ${HIPSHIFT_LIBCXX_HEADERS} ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
  ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM folders PREPEND -isystem)
set(pch ${CMAKE_CURRENT_BINARY_DIR}/prelude.pch)
add_custom_command(OUTPUT ${pch}
  COMMAND hipshift-prelude ${pch} ${CMAKE_CURRENT_SOURCE_DIR}/Prelude ${folders}
  DEPENDS hipshift-prelude ${prelude}
  VERBATIM)
file(CONFIGURE OUTPUT PrecompiledPrelude.cpp CONTENT [[
#include <string_view>
asm(".pushsection .rodata\n.balign 8\nhipshiftPreludeBegin: .incbin \"@pch@\"\nhipshiftPreludeEnd:\n.popsection");
extern "C" __attribute__((visibility("hidden"))) const char hipshiftPreludeBegin[], hipshiftPreludeEnd[];
namespace hipshift {
std::string_view precompiledPrelude() { return {hipshiftPreludeBegin, hipshiftPreludeEnd}; }
}
]] @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/PrecompiledPrelude.cpp PROPERTIES OBJECT_DEPENDS ${pch})
add_library(hipshiftPrelude STATIC ${CMAKE_CURRENT_BINARY_DIR}/PrecompiledPrelude.cpp)
# ccache would not see that the embedded file has changed.
set_target_properties(hipshiftPrelude PROPERTIES CXX_COMPILER_LAUNCHER "")
target_link_libraries(hipshiftFacts PRIVATE hipshiftPrelude)
