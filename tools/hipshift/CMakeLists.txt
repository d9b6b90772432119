file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hipshift ${sources})
target_compile_definitions(hipshift PRIVATE HIPSHIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(hipshift PRIVATE hipshiftDoctor hipshiftEngine hipshiftReport hipshiftServer hipshiftVerify)
