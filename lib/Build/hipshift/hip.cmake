# hipshift: off
# What CMake does for CUDA and not for HIP, or else a stand-in for the CUDA Toolkit.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "Building HIP needs CMake 3.21 or later, and this is ${CMAKE_VERSION}")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/nvcc-flags.txt" _hipshift_habits REGEX "^-" LIMIT_COUNT 1)
set(HIPSHIFT_NVCC_HABITS "${_hipshift_habits}"
  CACHE STRING "Keeps Clang from optimising on undefined behaviour that nvcc tolerates")

# hipshift_setup(DEFAULT_ARCHITECTURES gfx...)
#
# Finds ROCm and chooses the GPUs to build for. It comes before HIP is enabled.
macro(hipshift_setup)
  _hipshift_find_rocm()
  _hipshift_choose_architectures(${ARGN})

  # nvcc optimises device code unasked. A build type's flags come later, and win.
  if(NOT "$ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS_INIT}" MATCHES "(^| )-O")
    string(APPEND CMAKE_HIP_FLAGS_INIT " -O3")
  endif()

  # Tests of the toolkit get the answers that the sources get from hipshift/version.h.
  set(CMAKE_CUDA_COMPILER_ID NVIDIA)
  set(CMAKE_CUDA_COMPILER_VERSION 12.8)
  foreach(_hipshift_package CUDA CUDAToolkit)
    set(${_hipshift_package}_VERSION 12.8)
    set(${_hipshift_package}_VERSION_STRING 12.8)
    set(${_hipshift_package}_VERSION_MAJOR 12)
    set(${_hipshift_package}_VERSION_MINOR 8)
    set(${_hipshift_package}_VERSION_PATCH 0)
  endforeach()
endmacro()

# hipshift_replace_nvcc(DEFAULT_ARCHITECTURES gfx...)
#
# Lets a project for CUDA build for AMD as it is. CMake then finds the folder of with-nvcc.sh,
# HIPSHIFT_CUDA, in place of the CUDA Toolkit.
macro(hipshift_replace_nvcc)
  _hipshift_find_rocm()
  _hipshift_choose_architectures(${ARGN})
  _hipshift_lay_out_toolkit()
endmacro()

function(_hipshift_lay_out_toolkit)
  # Cached, since the build may run CMake again in another environment.
  set(HIPFLAGS "$ENV{HIPFLAGS}" CACHE STRING "More flags for the Clang that compiles HIP")
  set(HIPCXX "$ENV{HIPCXX}" CACHE STRING "The Clang that compiles HIP")
  set(clang "${HIPCXX}")
  if(CMAKE_HIP_COMPILER)
    set(clang "${CMAKE_HIP_COMPILER}")
  endif()
  set(toolkit "${CMAKE_BINARY_DIR}/CMakeFiles/hipshift-cuda")
  string(REPLACE ";" "," gpus "${CMAKE_HIP_ARCHITECTURES}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "ROCM_PATH=${ROCM_PATH}" "HIPCXX=${clang}"
    "HIPFLAGS=${HIPFLAGS}" "HIPSHIFT_NVCC_HABITS=${HIPSHIFT_NVCC_HABITS}" "CMAKE_HIP_ARCHITECTURES=${gpus}"
    sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/with-nvcc.sh" --lay-out "${toolkit}"
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

  set(ENV{PATH} "${toolkit}/bin:$ENV{PATH}")
  foreach(name CUDA_HOME CUDA_PATH CUDA_ROOT)
    set(ENV{${name}} "${toolkit}")
  endforeach()
  set(CMAKE_PREFIX_PATH "${toolkit}" ${CMAKE_PREFIX_PATH} PARENT_SCOPE)
  set(HIPSHIFT_CUDA "${toolkit}" CACHE INTERNAL "")
  set(CUDA_TOOLKIT_ROOT_DIR "${toolkit}" CACHE PATH "Stands in for the CUDA Toolkit" FORCE)
  set(CUDAToolkit_BIN_DIR "${toolkit}/bin" CACHE PATH "Stands in for its programs" FORCE)
  set(CMAKE_CUDA_COMPILER "${toolkit}/bin/nvcc" CACHE FILEPATH "Stands in for nvcc" FORCE)
  # The machine that builds need not have a GPU.
  set(CMAKE_CUDA_ARCHITECTURES_NATIVE 90-real PARENT_SCOPE)
  if(EXISTS "${toolkit}/lib64/libgomp.so")
    file(REAL_PATH "${toolkit}/lib64/libgomp.so" openmp)
    set(OpenMP_gomp_LIBRARY "${openmp}" CACHE FILEPATH "Clang's runtime, which runs GCC's code too" FORCE)
  endif()
endfunction()

function(_hipshift_use_toolkit target)
  target_include_directories(${target} SYSTEM BEFORE PRIVATE "${HIPSHIFT_CUDA}/include")
  target_link_directories(${target} BEFORE PRIVATE "${HIPSHIFT_CUDA}/lib64")
  file(STRINGS "${HIPSHIFT_CUDA}/run-path" folders)
  string(REPLACE ":" ";" folders "${folders}")
  set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH ${folders})
  if(EXISTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/as_hip.h")
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/as-hip.sh" "${HIPSHIFT_CUDA}/bin/nvcc")
  endif()
  # So that a change of the GPUs or the flags builds everything again. It is no definition,
  # since FindCUDA writes those to one file for all languages.
  file(STRINGS "${HIPSHIFT_CUDA}/made-by-hipshift" settings)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-DHIPSHIFT_SETTINGS=${settings}>)
endfunction()

# CMake refuses to export a folder below the build's, which the stand-in's are.
function(_hipshift_export_rocm target)
  foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES INTERFACE_LINK_DIRECTORIES)
    get_property(folders TARGET ${target} PROPERTY ${property})
    set(exported)
    foreach(folder IN LISTS folders)
      string(FIND "${folder}" "${HIPSHIFT_CUDA}" place)
      if(place EQUAL 0 AND NOT folder MATCHES ">$")
        set(installed "${ROCM_PATH}/include")
        if(property MATCHES LINK)
          set(installed "${ROCM_PATH}/lib")
        endif()
        set(folder "$<BUILD_INTERFACE:${folder}>$<INSTALL_INTERFACE:${installed}>")
      endif()
      list(APPEND exported "${folder}")
    endforeach()
    if(NOT "${exported}" STREQUAL "${folders}")
      set_property(TARGET ${target} PROPERTY ${property} "${exported}")
    endif()
  endforeach()
endfunction()

function(_hipshift_find_rocm)
  set(root /usr)
  if(ROCM_PATH)
    set(root "${ROCM_PATH}")
  elseif(CMAKE_HIP_COMPILER_ROCM_ROOT)
    set(root "${CMAKE_HIP_COMPILER_ROCM_ROOT}")
  elseif(NOT "$ENV{ROCM_PATH}" STREQUAL "")
    set(root "$ENV{ROCM_PATH}")
  elseif(IS_DIRECTORY /opt/rocm)
    set(root /opt/rocm)
  endif()
  set(ROCM_PATH "${root}" CACHE PATH "Where ROCm is installed")
  set(CMAKE_PREFIX_PATH ${CMAKE_PREFIX_PATH} "${root}" PARENT_SCOPE)
  if(NOT CMAKE_HIP_COMPILER_ROCM_ROOT AND IS_DIRECTORY "${root}/lib/cmake/hip-lang")
    set(CMAKE_HIP_COMPILER_ROCM_ROOT "${root}" PARENT_SCOPE)
  endif()
  if(NOT DEFINED CMAKE_HIP_COMPILER AND "$ENV{HIPCXX}" STREQUAL ""
     AND EXISTS "${root}/llvm/bin/clang++")
    set(CMAKE_HIP_COMPILER "${root}/llvm/bin/clang++" CACHE FILEPATH "HIP compiler")
  endif()
endfunction()

function(_hipshift_choose_architectures)
  cmake_parse_arguments(arg "" "" DEFAULT_ARCHITECTURES ${ARGN})
  set(names CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH)
  foreach(name IN LISTS names)
    if(NOT "$ENV{${name}}" STREQUAL "")
      # Cached, since the build may run CMake again in another environment.
      set(HIPSHIFT_ENVIRONMENT_ARCHITECTURES "$ENV{${name}}" CACHE INTERNAL "")
      break()
    endif()
  endforeach()
  foreach(name IN LISTS names ITEMS HIPSHIFT_ENVIRONMENT_ARCHITECTURES arg_DEFAULT_ARCHITECTURES)
    if(NOT "${${name}}" STREQUAL "")
      string(REGEX REPLACE "[, ]+" ";" chosen "${${name}}")
      break()
    endif()
  endforeach()
  # find_package(hip) reads GPU_TARGETS, and would otherwise cache this machine's GPUs in it.
  foreach(name CMAKE_HIP_ARCHITECTURES GPU_TARGETS)
    if("${${name}}" STREQUAL "")
      set(${name} "${chosen}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# These two take the arguments of FindCUDA's cuda_add_executable and cuda_add_library.
function(hipshift_add_executable name)
  cmake_parse_arguments(arg "" "" "OPTIONS" ${ARGN})
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  _hipshift_apply_options(${name} ${arg_OPTIONS})
endfunction()

function(hipshift_add_library name)
  cmake_parse_arguments(arg "" "" "OPTIONS" ${ARGN})
  add_library(${name} ${arg_UNPARSED_ARGUMENTS})
  _hipshift_apply_options(${name} ${arg_OPTIONS})
endfunction()

function(_hipshift_apply_options target)
  set(configurations DEBUG RELEASE MINSIZEREL RELWITHDEBINFO)
  cmake_parse_arguments(arg "" "" "${configurations}" ${ARGN})
  # FindCUDA hands the host compiler's flags to nvcc.
  string(REGEX MATCHALL " (-[DUI][^ ]+|-fopenmp|-fPIC)" host " ${CMAKE_CXX_FLAGS}")
  string(JOIN " " flags ${host} ${HIP_HIPCC_FLAGS} ${arg_UNPARSED_ARGUMENTS})
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${flags}>")
  foreach(name IN LISTS configurations)
    string(JOIN " " flags ${HIP_HIPCC_FLAGS_${name}} ${arg_${name}})
    target_compile_options(${target} PRIVATE
      "$<$<AND:$<COMPILE_LANGUAGE:HIP>,$<CONFIG:${name}>>:SHELL:${flags}>")
  endforeach()
  if(CUDA_SEPARABLE_COMPILATION)
    set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
  endif()
  # Unlike target_link_libraries, this leaves the project free to use either signature.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES hip::host)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endfunction()

# The rest runs once every target is known, so it also sees globbed sources.

function(_hipshift_list_targets directory result)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _hipshift_list_targets("${child}" more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# The .cu files in a property of a target, also those inside generator expressions.
function(_hipshift_list_kernels target property result)
  get_property(sources TARGET ${target} PROPERTY ${property})
  get_property(source_dir TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(binary_dir TARGET ${target} PROPERTY BINARY_DIR)
  string(REGEX REPLACE "\\$<IF:[^;]*>,|\\$<[A-Z_]*:?|>:?" ";" sources "${sources}")
  string(REPLACE ".cu," ".cu;" sources "${sources}")
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set(paths)
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${source_dir}")
    if(NOT EXISTS "${path}")
      get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${binary_dir}")
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${result} ${paths} PARENT_SCOPE)
endfunction()

function(_hipshift_compile_as_hip target)
  foreach(path IN LISTS ARGN)
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(NOT language)
      set_source_files_properties("${path}" TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE HIP)
    endif()
  endforeach()

  target_compile_options(${target} BEFORE PRIVATE
    "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${HIPSHIFT_NVCC_HABITS}>")

  # Only the finished command shows whether a flag such as -ffast-math or -G is in it.
  if(CMAKE_HOST_UNIX)
    get_property(launcher TARGET ${target} PROPERTY HIP_COMPILER_LAUNCHER)
    set_property(TARGET ${target} PROPERTY HIP_COMPILER_LAUNCHER
      sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/host-flags.sh" ${launcher})
  endif()
  # CMAKE_HIP_FLAGS reach the link too, where those after -Xarch_host go unused.
  target_link_options(${target} PRIVATE $<$<LINK_LANGUAGE:HIP>:-Wno-unused-command-line-argument>)

  # HIP falls back on the standard for C++, and ROCm's libraries need C++17.
  get_property(standard TARGET ${target} PROPERTY HIP_STANDARD)
  if(NOT standard)
    get_property(standard TARGET ${target} PROPERTY CXX_STANDARD)
  endif()
  if(standard MATCHES "^(98|03|11|14)$")
    set_property(TARGET ${target} PROPERTY HIP_STANDARD 17)
  endif()

  # CMake has no such property for HIP. The device code is linked with the final binary.
  get_property(separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  if(separable OR options MATCHES "-fgpu-rdc")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
    target_link_options(${target} PUBLIC $<$<LINK_LANGUAGE:HIP>:-fgpu-rdc>)
  endif()
endfunction()

function(_hipshift_finish)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT IS_DIRECTORY "${ROCM_PATH}/include/hip" AND NOT HIP IN_LIST languages)
    return()
  endif()
  _hipshift_list_targets("${CMAKE_SOURCE_DIR}" targets)
  set(inherited)
  foreach(target IN LISTS targets)
    _hipshift_list_kernels(${target} INTERFACE_SOURCES kernels)
    list(APPEND inherited ${kernels})
  endforeach()

  foreach(target IN LISTS targets)
    if(HIPSHIFT_CUDA)
      _hipshift_export_rocm(${target})
    endif()
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "INTERFACE_LIBRARY|UTILITY")
      continue()
    endif()
    # Any host source may include HIP's headers, and any target may name a library of ROCm.
    target_compile_definitions(${target} PRIVATE __HIP_PLATFORM_AMD__=1)
    # Unlike CUDA's, HIP's statuses are [[nodiscard]].
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-Wno-error=unused-result;-Wno-error=unused-value>")
    target_include_directories(${target} SYSTEM PRIVATE "${ROCM_PATH}/include")
    target_link_directories(${target} PRIVATE "${ROCM_PATH}/lib")
    # random.h calls the math library, which a C compiler leaves out.
    if(UNIX AND C IN_LIST languages AND EXISTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/random.h")
      set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES m)
    endif()
    if(HIPSHIFT_CUDA)
      _hipshift_use_toolkit(${target})
    elseif(HIP IN_LIST languages)
      _hipshift_list_kernels(${target} SOURCES kernels)
      _hipshift_compile_as_hip(${target} ${kernels} ${inherited})
    endif()
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _hipshift_finish)
cmake_policy(POP)
