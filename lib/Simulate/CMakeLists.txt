llvm_map_components_to_libnames(components BitReader BitWriter ipo Linker Object TargetParser)
hipshift_add_library(hipshiftSimulate hipshiftToolchain ${components})
hipshift_link_clang(hipshiftSimulate clangOptions)
hipshift_embed(hipshiftSimulate cmakePackageFiles cmake/*)
