//===- HipNames.cpp - What only HIP code names ----------------------------===//

#include "Engine/HipNames.h"

namespace hipshift {

bool isHipHeader(StringRef Path) {
  return llvm::any_of(ArrayRef<StringRef>{"hip/", "hipblas", "hipcub", "hipfft",
                                          "hiprand", "hipsolver", "hipsparse",
                                          "rocblas", "rocprim", "rocrand",
                                          "rocwmma"},
                      [&](StringRef Start) { return Path.starts_with(Start); });
}

bool isHipName(StringRef Name, const Mappings &Names) {
  if (Name.starts_with("__builtin_amdgcn_") ||
      llvm::is_contained({"__lane_id", "hipDeviceProp_t", "hipHostFree",
                          "hipHostMalloc", "hipLaunchKernelGGL",
                          "hipThreadIdx_x", "hipcub", "rocprim"},
                         Name))
    return true;
  return Name.consume_front("hip") && (Names.findName(("cuda" + Name).str()) ||
                                       Names.findName(("cu" + Name).str()));
}

} // namespace hipshift
