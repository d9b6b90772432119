//===- Target.cpp - The GPUs and the ROCm release to translate for --------===//

#include "Core/Target.h"
#include "Targets/GpuTable.h"
#include "Targets/Releases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/TargetParser.h"

namespace hipshift {

static Error checkFeatures(const Gpu &Row, StringRef Id) {
  bool MayNameXnack = Row.HasXnack, MayNameSramEcc = Row.HasSramEcc;
  for (StringRef Feature : llvm::drop_begin(llvm::split(Id, ':'))) {
    StringRef Name = Feature;
    bool HasSign = Name.consume_back("+") || Name.consume_back("-");
    if (HasSign &&
        ((Name == "xnack" && std::exchange(MayNameXnack, false)) ||
         (Name == "sramecc" && std::exchange(MayNameSramEcc, false))))
      continue;
    return llvm::createStringError(
        "'" + Id + "' is not a target id: " + Row.Name + " takes " +
        (Row.HasSramEcc ? ":sramecc and :xnack, each once and with + or -"
         : Row.HasXnack ? ":xnack+ or :xnack-"
                        : "no suffix"));
  }
  return Error::success();
}

Expected<Architecture> Architecture::parse(StringRef Id) {
  StringRef Name = Id.split(':').first;
  const Gpu *Row = findGpu(Name);
  if (!Row) // Old GPUs have second names, such as "fiji".
    Row = findGpu(
        llvm::AMDGPU::getArchNameAMDGCN(llvm::AMDGPU::parseArchAMDGCN(Name)));
  if (!Row || Name.starts_with("generic"))
    return llvm::createStringError(
        "'" + Id +
        "' is not an AMD GPU architecture that hipshift knows; give the name "
        "that rocminfo prints, such as gfx942 or gfx1201");
  if (Error Failure = checkFeatures(*Row, Id))
    return Failure;
  return Architecture{*Row, Id.str()};
}

static Expected<llvm::VersionTuple> parseRocm(StringRef Text) {
  StringRef Number = Text;
  Number.consume_back(".x");
  llvm::VersionTuple Version;
  if (Version.tryParse(Number) || Version < OldestRocm)
    return llvm::createStringError(
        "'" + Text + "' is not a supported ROCm version; give " +
        OldestRocm.getAsString() + " or later, such as 6.4 or 7.2");
  if (std::optional<unsigned> Minor = Version.getMinor())
    return llvm::VersionTuple(Version.getMajor(), *Minor);
  return Version;
}

Expected<Target> Target::parse(StringRef List, std::optional<StringRef> Rocm) {
  Target Result;
  Expected<llvm::VersionTuple> Release = parseRocm(Rocm.value_or(DefaultRocm));
  if (!Release)
    return Release.takeError();
  Result.Rocm = knownRelease(*Release);
  if (Rocm)
    Result.NamedRocm = *Release;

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

std::optional<std::string> Target::noteOnRelease() const {
  if (NamedRocm <= Rocm)
    return std::nullopt;
  return "hipshift does not know ROCm " + NamedRocm.getAsString() +
         ", and treats it as " + Rocm.getAsString() +
         ", the newest release before it";
}

} // namespace hipshift
