//===- Release.cpp - The ROCm release that a program is for ---------------===//

#include "Sim/Device/Release.h"
#include "Sim/Device/Settings.h"
#include "Targets/Releases.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::sim {

/// The version that \p Text starts with. Empty if there is none.
static VersionTuple leadingVersion(StringRef Text) {
  VersionTuple Version;
  if (Version.tryParse(
          Text.take_while([](char C) { return isDigit(C) || C == '.'; })))
    return {};
  return Version;
}

static VersionTuple markedRelease(const Module &Code) {
  for (const Function &F : Code)
    if (F.hasFnAttribute(ReleaseAttribute))
      return leadingVersion(
          F.getFnAttribute(ReleaseAttribute).getValueAsString());
  return {};
}

static VersionTuple releaseInEnvironment() {
  std::string Text = textSetting("HIPSHIFT_SIM_ROCM").value_or("");
  VersionTuple Release;
  if (!Text.empty() && (Release.tryParse(Text) || Release < OldestRocm))
    stop("HIPSHIFT_SIM_ROCM is '" + Text + "'; give a release such as 7.2");
  return Release;
}

/// AMD's Clang names its release. Any other is told by its age: ROCm 6's
/// headers need a macro that Clang 22 lacks, and ROCm 7's need Clang 20.
static VersionTuple releaseOfCompiler(const Module &Code) {
  const NamedMDNode *Compilers = Code.getNamedMetadata("llvm.ident");
  if (!Compilers)
    return {};
  VersionTuple Release;
  for (const MDNode *Compiler : Compilers->operands()) {
    StringRef Name = cast<MDString>(Compiler->getOperand(0))->getString();
    if (VersionTuple Own = leadingVersion(Name.split(" roc-").second);
        !Own.empty())
      return Own;
    if (leadingVersion(Name.split("clang version ").second) >= VersionTuple(20))
      Release = VersionTuple(7, 2);
  }
  return Release;
}

VersionTuple releaseOf(const Module *Code) {
  VersionTuple Release = Code ? markedRelease(*Code) : VersionTuple();
  if (Release.empty())
    Release = releaseInEnvironment();
  if (Release.empty() && Code)
    Release = releaseOfCompiler(*Code);
  return Release.empty() ? VersionTuple(6, 4) : knownRelease(Release);
}

} // namespace hipshift::sim
