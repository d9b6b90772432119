# Build helpers shared by every directory.

add_library(hipshiftOptions INTERFACE)
target_include_directories(hipshiftOptions INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(hipshiftOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(hipshiftOptions INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  -Wno-deprecated-declarations # libstdc++ 12's stable_sort trips it.
  -fno-exceptions -ffunction-sections -fdata-sections)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(hipshiftOptions INTERFACE -fno-rtti)
endif()
target_link_options(hipshiftOptions INTERFACE -Wl,--gc-sections -Wl,--as-needed)

# Assertions name their file, and the installed program must not name the checkout.
target_compile_options(hipshiftOptions INTERFACE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# Most of a file's compile time is other people's headers, so they are compiled once.
# hipshift_precompile(NAME HEADER...) makes a target for REUSE_FROM.
function(hipshift_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_link_libraries(${name} PRIVATE hipshiftOptions)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

set(common
  <llvm/ADT/BitVector.h> <llvm/ADT/DenseMap.h> <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SetVector.h> <llvm/ADT/SmallPtrSet.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/ADT/StringSet.h> <llvm/ADT/Twine.h> <llvm/Support/Allocator.h> <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/MemoryBuffer.h>
  <llvm/Support/Path.h> <llvm/Support/VersionTuple.h> <atomic> <map> <mutex> <set>)
hipshift_precompile(hipshiftPrecompiled ${common})
hipshift_precompile(hipshiftPrecompiledAst ${common}
  <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/Basic/SourceManager.h>)

# hipshift_reuse_precompiled(PROGRAM). The headers are compiled with -fPIC, and Clang refuses
# them in a file that is compiled with -fPIE.
function(hipshift_reuse_precompiled program)
  target_compile_options(${program} PRIVATE -fPIC)
  target_precompile_headers(${program} REUSE_FROM hipshiftPrecompiled)
endfunction()

# hipshift_add_library(NAME [DEPENDENCY...]): every .cpp file below this directory.
function(hipshift_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC hipshiftOptions ${ARGN})
  target_precompile_headers(${name} REUSE_FROM hipshiftPrecompiled)
endfunction()

# hipshift_embed(TARGET FUNCTION GLOB): compiles the matching files into TARGET, as
#   llvm::ArrayRef<EmbeddedFile> hipshift::FUNCTION();
# sorted by name. Names are relative to this directory. See Support/EmbeddedFile.h.
function(hipshift_embed target function glob)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${glob})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}"
            -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# hipshift_link_llvm(TARGET COMPONENT...) links LLVM's shared library, or else those components.
function(hipshift_link_llvm target)
  if(TARGET LLVM AND NOT HIPSHIFT_STANDALONE)
    target_link_libraries(${target} PRIVATE LLVM)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${LLVM_LIBRARY_DIR})
  else()
    llvm_map_components_to_libnames(components ${ARGN})
    target_link_libraries(${target} PRIVATE ${components})
  endif()
endfunction()

# Debian's Clang archives name the shared libLLVM, which takes ten times as long
# to load as the static components. hipshift_link_clang(TARGET LIBRARY...) links
# the archives, their Clang dependencies and the static components instead.
function(hipshift_link_clang target)
  if(clangFrontend IN_LIST ARGN)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM hipshiftPrecompiledAst)
  endif()
  set(pending ${ARGN})
  set(archives)
  while(pending)
    list(POP_FRONT pending library)
    get_target_property(archive ${library} LOCATION)
    if(NOT archive IN_LIST archives)
      list(APPEND archives ${archive})
      get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
      list(FILTER needs INCLUDE REGEX "^clang")
      list(APPEND pending ${needs})
    endif()
  endwhile()
  llvm_map_components_to_libnames(components
    Support TargetParser Option FrontendOpenMP FrontendHLSL FrontendDriver
    ProfileData WindowsDriver Plugins)
  target_link_libraries(${target} PUBLIC "$<LINK_GROUP:RESCAN,${archives}>" ${components})
endfunction()
