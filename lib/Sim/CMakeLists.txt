# A stand-in for libamdhip64, hipRTC and the math libraries. Programs link it; the translator does not.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "The simulator needs Linux on x86-64; leaving it out")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hipshift-sim SHARED ${sources})
target_link_libraries(hipshift-sim PRIVATE hipshiftOptions)
hipshift_link_llvm(hipshift-sim
  BitReader BitWriter DebugInfoDWARF ExecutionEngine IRReader Linker Passes X86CodeGen)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_path(HIPSHIFT_BOOST_INCLUDE_DIR boost/random/sobol.hpp REQUIRED)
target_link_libraries(hipshift-sim PRIVATE Eigen3::Eigen)
target_include_directories(hipshift-sim SYSTEM PRIVATE ${HIPSHIFT_BOOST_INCLUDE_DIR})
# The download keeps its OpenBLAS there.
set_property(TARGET hipshift-sim APPEND PROPERTY INSTALL_RPATH $ORIGIN/hipshift)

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
