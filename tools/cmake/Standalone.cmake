# HIPSHIFT_STANDALONE: what is built needs only glibc and libgcc_s.
#
# Each shared library gets a copy of the C++ library, which its version script hides from the
# programs that load it. So only C interfaces may cross between two of them.

add_link_options(-static-libstdc++)

# LLVM's Support library names the shared zlib and zstd.
find_library(HIPSHIFT_STATIC_ZLIB libz.a REQUIRED)
find_library(HIPSHIFT_STATIC_ZSTD libzstd.a REQUIRED)
get_target_property(needs LLVMSupport INTERFACE_LINK_LIBRARIES)
list(TRANSFORM needs REPLACE "^ZLIB::.*" ${HIPSHIFT_STATIC_ZLIB})
list(TRANSFORM needs REPLACE "^zstd::.*" ${HIPSHIFT_STATIC_ZSTD})
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${needs}")
