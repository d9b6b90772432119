# tools/sanitize builds these, with everything instrumented.
foreach(name Source Ptx Build)
  string(TOLOWER fuzz-${name} target)
  add_executable(${target} EXCLUDE_FROM_ALL Entry.cpp Fuzz${name}.cpp)
  target_link_libraries(${target} PRIVATE hipshiftBuild hipshiftPtx)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
