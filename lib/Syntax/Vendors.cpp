//===- Vendors.cpp - Conditionals that choose a vendor --------------------===//

#include "Syntax/Vendors.h"
#include "Syntax/Constants.h"

namespace hipshift {

/// The macros of AMD's compilers and of ROCm's headers.
static bool isRocmMacro(StringRef Name) {
  return llvm::is_contained({"__HIP__", "__HIPCC__", "__HCC__", "__AMDGPU__",
                             "__HIP_PLATFORM_AMD__", "HIP_VERSION",
                             "HIP_VERSION_MAJOR", "ROCM_VERSION"},
                            Name) ||
         Name.starts_with("__AMDGCN_") || Name.starts_with("__gfx") ||
         Name.starts_with("__GFX");
}

/// The macros that a build must define to choose AMD, such as USE_ROCM or
/// FOO_WITH_HIP.
static bool isSwitch(StringRef Name) {
  if (isRocmMacro(Name))
    return false;
  if (Name == "__HIP_PLATFORM_HCC__" || Name == "HIP_PLATFORM_AMD")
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

static bool isAmdMacro(StringRef Name) {
  return isRocmMacro(Name) || isSwitch(Name);
}

static bool isNvidiaPlatformMacro(StringRef Name) {
  return Name == "__HIP_PLATFORM_NVIDIA__" || Name == "__HIP_PLATFORM_NVCC__";
}

static bool isNvccMacro(StringRef Name) {
  return Name.starts_with("__CUDACC") || Name == "__NVCC__";
}

/// Whether a GPU compiler for that vendor takes \p B, if the vendor decides it.
static std::optional<bool> passesTest(const Branch &B, bool OnAmd,
                                      bool HasSwitches) {
  auto IsDefined = [&](StringRef Name) -> std::optional<bool> {
    if (isSwitch(Name))
      return HasSwitches;
    if (isRocmMacro(Name)) {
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
                                   bool OnAmd, bool HasSwitches) {
  SmallVector<bool> Result;
  bool Taken = false;
  for (int Index : C.Branches) {
    std::optional<bool> Passes = passesTest(All[Index], OnAmd, HasSwitches);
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
         llvm::zip(C.Branches, reachable(C, Found.Branches, true, true),
                   reachable(C, Found.Branches, false, false)))
      if (Amd != Nvidia)
        Found.Branches[Index].For =
            Amd ? Platform::AmdOnly : Platform::NvidiaOnly;
  }
}

SmallVector<StringRef, 1> switchesNeededBy(const Conditional &C,
                                           const Directives &Found) {
  const int Parent = Found.Branches[C.Branches.front()].Parent;
  if (!C.KnowsHip ||
      (Parent >= 0 && Found.Branches[Parent].For != Platform::Both))
    return {};
  bool IsNeeded = false, MayBeShared = false;
  SmallVector<StringRef, 1> Switches;
  for (auto [Index, IsReached] :
       llvm::zip(C.Branches, reachable(C, Found.Branches, true, false))) {
    const Branch &B = Found.Branches[Index];
    // After a branch that both may take, an #else is for a build with no GPU.
    IsNeeded |= IsReached && B.For == Platform::NvidiaOnly &&
                !(MayBeShared && B.Name->is("else"));
    MayBeShared |= B.For == Platform::Both;
    for (const Token &T : B.Arguments)
      if (T.isIdentifier() && isSwitch(T.Text))
        Switches.push_back(T.Text);
  }
  return IsNeeded ? Switches : SmallVector<StringRef, 1>();
}

} // namespace hipshift
