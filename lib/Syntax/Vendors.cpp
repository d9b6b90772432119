//===- Vendors.cpp - Conditionals that choose a vendor --------------------===//

#include "Syntax/Vendors.h"
#include "Syntax/Constants.h"

namespace hipshift {

/// HIP's and AMD's compiler macros, and the switches that projects define for
/// them, such as USE_ROCM or FOO_WITH_HIP.
static bool isAmdMacro(StringRef Name) {
  if (llvm::is_contained({"__HIP__", "__HIPCC__", "__HCC__", "__AMDGCN__",
                          "__AMDGPU__", "__HIP_PLATFORM_AMD__",
                          "__HIP_PLATFORM_HCC__", "HIP_PLATFORM_AMD",
                          "HIP_VERSION", "HIP_VERSION_MAJOR", "ROCM_VERSION"},
                         Name) ||
      Name.starts_with("__gfx") || Name.starts_with("__GFX"))
    return true;
  SmallVector<StringRef> Words;
  Name.split(Words, '_', -1, /*KeepEmpty=*/false);
  if (llvm::is_contained({"ENABLED", "BUILD", "BACKEND", "SUPPORT"},
                         Words.empty() ? "" : Words.back()))
    Words.pop_back();
  return !Words.empty() && llvm::is_contained({"HIP", "ROCM"}, Words.back()) &&
         !llvm::is_contained(Words, "NO") &&
         !llvm::is_contained(Words, "DISABLE") &&
         !llvm::is_contained(Words, "WITHOUT");
}

static bool isNvidiaPlatformMacro(StringRef Name) {
  return Name == "__HIP_PLATFORM_NVIDIA__" || Name == "__HIP_PLATFORM_NVCC__";
}

static bool isNvccMacro(StringRef Name) {
  return Name.starts_with("__CUDACC") || Name == "__NVCC__";
}

/// Whether a GPU compiler for that vendor takes \p B, if the vendor decides it.
static std::optional<bool> passesTest(const Branch &B, bool OnAmd) {
  auto IsDefined = [&](StringRef Name) -> std::optional<bool> {
    if (isAmdMacro(Name)) {
      // These depend on the target as well as on the vendor.
      bool Varies =
          Name.starts_with_insensitive("__gfx") || Name.starts_with("__AMD");
      return OnAmd && Varies ? std::nullopt : std::optional(OnAmd);
    }
    if (isNvidiaPlatformMacro(Name) || isNvccMacro(Name))
      return !OnAmd;
    if (Name == "__CUDA_ARCH__" && OnAmd)
      return false;
    if (Name == "__HIP_DEVICE_COMPILE__" && !OnAmd)
      return false;
    return std::nullopt;
  };
  auto ValueOf = [&](const Token &Name) -> std::optional<Integer> {
    std::optional<bool> Defined = IsDefined(Name.Text);
    if (!Defined || (*Defined && Name.Text.contains("VER")) ||
        (*Defined && Name.is("__CUDA_ARCH__")))
      return std::nullopt;
    return Integer::fromInt(*Defined);
  };
  return evaluateCondition(B, ValueOf, IsDefined);
}

/// Whether that vendor can reach each branch of \p C.
static SmallVector<bool> reachable(const Conditional &C, ArrayRef<Branch> All,
                                   bool OnAmd) {
  SmallVector<bool> Result;
  bool Taken = false;
  for (int Index : C.Branches) {
    std::optional<bool> Passes = passesTest(All[Index], OnAmd);
    Result.push_back(!Taken && Passes != false);
    Taken |= Passes == true;
  }
  return Result;
}

void assignPlatforms(Directives &Found) {
  // Outer conditionals come first, so a parent's platform is known.
  for (Conditional &C : Found.Conditionals) {
    for (int Index : C.Branches)
      if (Found.Branches[Index].IsOptional)
        for (const Token &T : Found.Branches[Index].Arguments)
          C.KnowsHip |= T.isIdentifier() &&
                        (isAmdMacro(T.Text) || isNvidiaPlatformMacro(T.Text) ||
                         T.is("__HIP_DEVICE_COMPILE__"));

    int Parent = Found.Branches[C.Branches.front()].Parent;
    Platform Outer = Parent < 0 ? Platform::Both : Found.Branches[Parent].For;
    for (int Index : C.Branches)
      Found.Branches[Index].For = Outer;
    if (!C.KnowsHip || Outer != Platform::Both)
      continue;
    for (auto [Index, Amd, Nvidia] :
         llvm::zip(C.Branches, reachable(C, Found.Branches, true),
                   reachable(C, Found.Branches, false)))
      if (Amd != Nvidia)
        Found.Branches[Index].For =
            Amd ? Platform::AmdOnly : Platform::NvidiaOnly;
  }
}

} // namespace hipshift
