# A stand-in for libamdhip64. Programs link it; the translator does not.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "The simulator needs Linux on x86-64; leaving it out")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hipshift-sim SHARED ${sources})
target_link_libraries(hipshift-sim PRIVATE hipshiftOptions)
hipshift_link_llvm(hipshift-sim
  BitReader BitWriter DebugInfoDWARF ExecutionEngine IRReader Linker Passes X86CodeGen)
target_precompile_headers(hipshift-sim PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/ThreadPool.h>)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(hipshift-sim PROPERTIES LINK_DEPENDS ${exports})
# The cache of kernels tells builds apart by this.
target_link_options(hipshift-sim PRIVATE -Wl,--build-id)
# Kernels call libm and libgcc by name, so both must be loaded.
target_link_options(hipshift-sim PRIVATE
  -Wl,--version-script=${exports} -Wl,--no-undefined)
target_link_libraries(hipshift-sim PRIVATE m gcc_s)
