//===- Target.cpp - The GPUs and the ROCm release to translate for --------===//

#include "Core/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/TargetParser.h"

namespace hipshift {

Expected<Architecture> Architecture::parse(StringRef Id) {
  StringRef Name = Id.split(':').first;
  llvm::AMDGPU::GPUKind Kind = llvm::AMDGPU::parseArchAMDGCN(Name);
  // LLVM has folded these two into gfx942; ROCm 6 still takes them.
  if (Name == "gfx940" || Name == "gfx941")
    Kind = llvm::AMDGPU::GK_GFX942;
  if (Kind == llvm::AMDGPU::GK_NONE)
    return llvm::createStringError("'" + Id +
                                   "' is not an AMD GPU architecture; try " +
                                   Target::DefaultArchitectures);
  bool Has32Lanes =
      llvm::AMDGPU::getArchAttrAMDGCN(Kind) & llvm::AMDGPU::FEATURE_WAVE32;
  bool IsCdna4 = Kind == llvm::AMDGPU::GK_GFX950;
  return Architecture{Name.str(), Has32Lanes ? 32U : 64U,
                      Kind != llvm::AMDGPU::GK_GFX942 && !IsCdna4,
                      (IsCdna4 ? 160U : 64U) * 1024};
}

static Expected<llvm::VersionTuple> parseRocm(StringRef Text) {
  StringRef Number = Text;
  Number.consume_back(".x");
  llvm::VersionTuple Version;
  if (Version.tryParse(Number) || Version.getMajor() < 6 ||
      Version.getMajor() > 7)
    return llvm::createStringError("'" + Text +
                                   "' is not a supported ROCm version; give "
                                   "6.x or 7.x, such as " +
                                   Target::DefaultRocm);
  constexpr unsigned AnyMinor = 99;
  return llvm::VersionTuple(
      Version.getMajor(),
      Version.getMinor().value_or(Version.getMajor() == 6 ? 4 : AnyMinor));
}

Expected<Target> Target::parse(StringRef List, StringRef Rocm) {
  Target Result;
  if (Error Failure = parseRocm(Rocm).moveInto(Result.Rocm))
    return Failure;
  SmallVector<StringRef> Ids;
  llvm::SplitString(List, Ids, ",; ");
  if (Ids.empty())
    return llvm::createStringError("the list of architectures is empty; try " +
                                   DefaultArchitectures);
  for (StringRef Id : Ids)
    if (Error Failure = Architecture::parse(Id).moveInto(
            Result.Architectures.emplace_back()))
      return Failure;
  return Result;
}

} // namespace hipshift
