//===- Ported.cpp - Telling HIP files from CUDA files ---------------------===//

#include "Engine/Ported.h"
#include "Syntax/Constants.h"

namespace hipshift {

/// HIP's masks have 64 bits.
static bool takesNarrowMask(const Token &Name) {
  if (!Name.Text.starts_with("__") || !Name.Text.ends_with("_sync"))
    return false;
  std::optional<Call> Use = parseCall(Name);
  std::optional<Integer> Mask = Use && !Use->Arguments.empty()
                                    ? evaluate(Use->Arguments[0])
                                    : std::nullopt;
  return Mask && !Mask->IsLong;
}

bool isPorted(const SyntaxFile &File, const Mappings &Names,
              const Target &For) {
  auto IsShared = [&](const Token &T) {
    return File.platformOf(T) == Platform::Both && !File.isFenced(T.Range);
  };
  bool IncludesHip = false;
  for (const Include &I : File.directives().Includes) {
    if (!IsShared(I.header()))
      continue;
    IncludesHip |= I.path().starts_with("hip/") && !File.branchOf(I.header());
    if (I.isAngled() &&
        llvm::is_contained({"cuda.h", "cuda_runtime.h"}, I.path()))
      return false;
  }
  return IncludesHip && llvm::none_of(File.tokens(), [&](const Token &T) {
           if (!T.isIdentifier() || T.previous().isOneOf({".", "->", "define"}))
             return false;
           const NameMapping *Mapping = Names.findName(T.Text);
           bool IsRenamed = Mapping && Mapping->isAvailable(For.Rocm) &&
                            Mapping->Hip != T.Text;
           return (IsRenamed || takesNarrowMask(T)) && IsShared(T);
         });
}

} // namespace hipshift
