file(GLOB kernels CONFIGURE_DEPENDS *.cu)

add_library(simulation STATIC simulation.cpp ${kernels})
target_include_directories(simulation PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(simulation PUBLIC CUDA::cudart)
set_target_properties(simulation PROPERTIES
  CUDA_ARCHITECTURES "80;90"
  POSITION_INDEPENDENT_CODE ON)

# Without fused multiply-adds, every GPU rounds alike.
target_compile_options(simulation PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false --extended-lambda>)
