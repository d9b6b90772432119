# find_package(@NAME@), in the ROCm that `hipshift simulate` lays out.

foreach(_hip_package hip @PACKAGES@)
  find_package(${_hip_package} CONFIG REQUIRED NO_DEFAULT_PATH PATHS "${CMAKE_CURRENT_LIST_DIR}/..")
endforeach()

foreach(_hip_name @NAME@ @UPPER_NAME@)
  set(${_hip_name}_INCLUDE_DIR "${hip_INCLUDE_DIR}")
  set(${_hip_name}_INCLUDE_DIRS "${hip_INCLUDE_DIR}")
  set(${_hip_name}_LIBRARY @TARGETS@)
  set(${_hip_name}_LIBRARIES @TARGETS@)
endforeach()

set(_hip_links @LINKS@)
foreach(_hip_target @TARGETS@)
  if(NOT TARGET ${_hip_target})
    if(EXISTS "${hip_LIB_INSTALL_DIR}/lib@NAME@.so")
      add_library(${_hip_target} SHARED IMPORTED)
      set_target_properties(${_hip_target} PROPERTIES
        IMPORTED_LOCATION "${hip_LIB_INSTALL_DIR}/lib@NAME@.so")
    else()
      add_library(${_hip_target} INTERFACE IMPORTED)
    endif()
    set_target_properties(${_hip_target} PROPERTIES INTERFACE_LINK_LIBRARIES "${_hip_links}")
  endif()
  # Each further target is the one before it, with device code.
  set(_hip_links ${_hip_target} hip::device)
endforeach()
