hipshift_add_library(hipshiftRules hipshiftBuild hipshiftPtx hipshiftRuleKit)

# Group/SomeName.cpp defines the rule SomeName, so there is no list to keep.
file(GLOB rules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM rules REPLACE ".*/(.*)\\.cpp" "RULE(\\1)")
list(SORT rules CASE INSENSITIVE)
list(JOIN rules "\n" rules)
file(CONFIGURE OUTPUT Rules.inc CONTENT "${rules}\n")
set_source_files_properties(Registry.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
