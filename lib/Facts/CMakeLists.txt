hipshift_add_library(hipshiftFacts hipshiftMappings hipshiftSyntax)
hipshift_link_clang(hipshiftFacts clangFrontend)

file(GLOB prelude CONFIGURE_DEPENDS Prelude/*.inc)
set(expand ${CMAKE_CURRENT_SOURCE_DIR}/ExpandPrelude.cmake)
set(embed ${PROJECT_SOURCE_DIR}/tools/cmake/Embed.cmake)
add_custom_command(OUTPUT preludeFiles.cpp
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DPRELUDE=${prelude}"
          -DOUTPUT=prelude.h -P ${expand}
  COMMAND ${CMAKE_COMMAND} -DFUNCTION=preludeFiles -DFILES=prelude.h
          -DOUTPUT=preludeFiles.cpp -P ${embed}
  DEPENDS ${prelude} ${expand} ${embed}
  VERBATIM)
target_sources(hipshiftFacts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/preludeFiles.cpp)
