# find_package(hipshift) gives the program as hipshift::hipshift, and
#
#   hipshift_target_sources(TARGET SOURCES file... [INCLUDE_DIRECTORIES dir...]
#                           [OPTIONS flag...])
#
# which adds HIP translations of the sources to the target, made at build time.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(hipshift_FOUND FALSE)
  set(hipshift_NOT_FOUND_MESSAGE "hipshift needs CMake 3.21 or later, for the HIP language")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hipshiftTargets.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

# Of FOLDERS, a generator expression, those of the project itself, each behind PREFIX.
function(_hipshift_own_folders result prefix folders)
  string(REGEX REPLACE "[^A-Za-z0-9_/]" "." source_root "${CMAKE_SOURCE_DIR}")
  string(REGEX REPLACE "[^A-Za-z0-9_/]" "." binary_root "${CMAKE_BINARY_DIR}")
  string(REPLACE "," "$<COMMA>" prefix "${prefix}")
  set(own "$<FILTER:${folders},INCLUDE,^(${source_root}|${binary_root})(/|$)>")
  # CMake yields a library's folders only once, so a dummy stands in for a test of emptiness.
  set(joined "$<JOIN:dummy$<SEMICOLON>${own},$<SEMICOLON>${prefix}>")
  set(${result} "$<FILTER:${joined},EXCLUDE,^dummy$>" PARENT_SCOPE)
endfunction()

# A source's include folders come before its target's, but may not refer to them
# by a generator expression. So this lists the target's, and asks its libraries.
function(_hipshift_prefer_translated_headers target mirror translations)
  get_property(folders TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(FILTER libraries INCLUDE REGEX "^[A-Za-z0-9_][A-Za-z0-9_.:+-]*$")
  foreach(library IN LISTS libraries)
    list(APPEND folders
      "$<$<TARGET_EXISTS:${library}>:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>>")
  endforeach()
  # $<1:...> lets a folder hold a comma.
  _hipshift_own_folders(mirrored "${mirror}" "$<1:${folders}>")
  set_property(SOURCE ${translations} APPEND PROPERTY INCLUDE_DIRECTORIES "${mirrored}")
endfunction()

# A header that the build generates must exist before its includers are translated.
function(_hipshift_await_generated_headers target depfile)
  get_property(headers TARGET ${target} PROPERTY SOURCES)
  list(FILTER headers INCLUDE REGEX "\\.(cuh|h|hh|hpp|hxx|inc|inl)$")
  foreach(header IN LISTS headers)
    get_source_file_property(generated "${header}" GENERATED)
    string(FIND "${header}" "/hipshift-${target}-" ours)
    if(generated AND ours EQUAL -1)
      add_custom_command(OUTPUT "${depfile}" APPEND DEPENDS "${header}")
    endif()
  endforeach()
endfunction()

function(hipshift_target_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: hipshift_target_sources(TARGET SOURCES file... "
      "[INCLUDE_DIRECTORIES dir...] [OPTIONS flag...])")
  endif()
  get_target_property(home ${target} SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "call hipshift_target_sources in the directory that defines ${target}")
  endif()

  # Each call has its own folder, since flags may differ between calls.
  string(MD5 call "${arg_SOURCES}")
  string(SUBSTRING ${call} 0 12 call)
  set(mirror "${CMAKE_CURRENT_BINARY_DIR}/hipshift-${target}-${call}")

  set(sources)
  set(translations)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
    list(APPEND translations "${mirror}${source}")
    if(source MATCHES "\\.cu$")
      set_source_files_properties("${mirror}${source}" PROPERTIES LANGUAGE HIP)
    endif()
  endforeach()

  _hipshift_own_folders(include_flags -I "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(mirrored)
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND include_flags "-I${folder}")
    list(APPEND mirrored "${mirror}${folder}")
  endforeach()
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(architectures "$<JOIN:$<TARGET_PROPERTY:${target},HIP_ARCHITECTURES>, >")

  add_custom_command(OUTPUT "${mirror}.d" BYPRODUCTS ${translations}
    COMMAND "${CMAKE_COMMAND}" -E env
      "$<$<BOOL:${architectures}>:CMAKE_HIP_ARCHITECTURES=${architectures}>"
      "$<TARGET_FILE:hipshift::hipshift>" generate ${sources} -o "${mirror}" --depfile "${mirror}.d"
      ${include_flags} "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>" ${arg_OPTIONS}
    DEPENDS ${sources} "$<TARGET_FILE:hipshift::hipshift>"
    DEPFILE "${mirror}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Translating the CUDA sources of ${target}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${mirror}.d" ${translations})
  set_source_files_properties(${translations} PROPERTIES INCLUDE_DIRECTORIES "${mirrored}")
  set_source_files_properties("${mirror}.d" PROPERTIES HEADER_FILE_ONLY ON)
  # The target may get more include folders and sources after this call.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL
    _hipshift_prefer_translated_headers ${target} [==[${mirror}]==] [==[${translations}]==])")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL
    _hipshift_await_generated_headers ${target} [==[${mirror}.d]==])")
endfunction()

cmake_policy(POP)
