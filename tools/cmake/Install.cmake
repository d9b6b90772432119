# What `cmake --install` lays out, and the packages that CPack makes of it.

include(CMakePackageConfigHelpers)

set(assets ${PROJECT_SOURCE_DIR}/tools/install)
set(manual ${PROJECT_BINARY_DIR}/hipshift.1)
add_custom_command(OUTPUT ${manual}
  COMMAND ${assets}/make-manual $<TARGET_FILE:hipshift> ${manual}
  DEPENDS hipshift ${assets}/make-manual ${assets}/hipshift.1.in
  VERBATIM)
add_custom_target(hipshift-manual ALL DEPENDS ${manual})

# The folders are fixed: the program looks for the simulator in ../lib.
install(TARGETS hipshift EXPORT hipshiftTargets DESTINATION bin)
if(TARGET hipshift-sim)
  install(TARGETS hipshift-sim DESTINATION lib)
endif()
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES ${assets}/hipshift.bash DESTINATION share/bash-completion/completions RENAME hipshift)
install(FILES ${assets}/hipshift.zsh DESTINATION share/zsh/site-functions RENAME _hipshift)
install(FILES tools/editors/neovim.lua DESTINATION share/hipshift)
install(PROGRAMS tools/setup-rocm tools/debian-unpack tools/conda-install DESTINATION share/hipshift)
install(DIRECTORY docs/ DESTINATION share/doc/hipshift)
install(FILES LICENSE DESTINATION share/doc/hipshift RENAME copyright)

write_basic_package_version_file(hipshiftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT hipshiftTargets NAMESPACE hipshift:: DESTINATION lib/cmake/hipshift)
install(FILES ${assets}/hipshiftConfig.cmake ${PROJECT_BINARY_DIR}/hipshiftConfigVersion.cmake
  DESTINATION lib/cmake/hipshift)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The hipshift developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA-to-HIP translator that keeps results the same")
set(CPACK_PACKAGE_DESCRIPTION "Translates CUDA sources and build files to HIP, reports what it cannot,
and compares original and translation on GPUs or in a simulator.")
set(CPACK_PACKAGE_FILE_NAME hipshift-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses the library that the simulator finds through its run path.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, lld-19, libopenblas0")
include(CPack)
