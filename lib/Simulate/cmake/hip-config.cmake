# find_package(hip), in the ROCm that `hipshift simulate` lays out.

get_filename_component(HIP_PACKAGE_PREFIX_DIR "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT DEFINED ROCM_PATH)
  set(ROCM_PATH "${HIP_PACKAGE_PREFIX_DIR}")
endif()
set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
set(HIP_CLANG_ROOT "${HIP_PACKAGE_PREFIX_DIR}/llvm")
foreach(_hip_name hip HIP)
  set(${_hip_name}_INCLUDE_DIR "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_hip_name}_INCLUDE_DIRS "${HIP_PACKAGE_PREFIX_DIR}/include")
  set(${_hip_name}_LIB_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/lib")
  set(${_hip_name}_BIN_INSTALL_DIR "${HIP_PACKAGE_PREFIX_DIR}/bin")
  set(${_hip_name}_HIPCC_EXECUTABLE "${HIP_PACKAGE_PREFIX_DIR}/bin/hipcc")
  set(${_hip_name}_HIPCONFIG_EXECUTABLE "${HIP_PACKAGE_PREFIX_DIR}/bin/hipconfig")
  set(${_hip_name}_LIBRARY hip::host hip::device)
  set(${_hip_name}_LIBRARIES hip::host hip::device)
endforeach()
set(GPU_TARGETS "@ARCH@" CACHE STRING "The AMD GPUs to build for")
set(GPU_BUILD_TARGETS "${GPU_TARGETS}" CACHE STRING "The AMD GPUs to build for")

# Projects count on ROCm's package to have looked for this.
if(CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED)
  find_package(Threads QUIET)
endif()

if(NOT TARGET hip::host)
  add_library(hip::amdhip64 SHARED IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/libamdhip64.so"
    INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIR}")
  file(GLOB CLANGRT_BUILTINS "${HIP_CLANG_ROOT}/lib/libclang_rt.builtins.a")
  add_library(hip::host INTERFACE IMPORTED)
  set_target_properties(hip::host PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
    INTERFACE_LINK_LIBRARIES "hip::amdhip64;${CLANGRT_BUILTINS}")
  # This makes HIP of a target's C++ sources. The compiler supplies the GPU's name.
  add_library(hip::device INTERFACE IMPORTED)
  set_target_properties(hip::device PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>"
    INTERFACE_LINK_LIBRARIES "hip::host;$<$<LINK_LANGUAGE:CXX>:--hip-link>")
endif()
