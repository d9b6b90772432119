//===- FunctionEdits.cpp - Edits of a function's head and body ------------===//

#include "Rules/Dialect/Detail/FunctionEdits.h"

namespace hipshift {

/// After any template header, linkage and standard attribute.
static const Token &placeForQualifiers(const Function &F) {
  const Token *Place = F.Head.begin();
  for (const Token *T = Place; T < F.Name; T = &T->afterGroup()) {
    if (T->is("template"))
      T = findClosingAngle(T->next()) ? findClosingAngle(T->next()) : T;
    else if (!T->InDirective && T->What != Token::Kind::String &&
             !(T->is("[") && T == Place))
      continue;
    Place = &T->afterGroup();
  }
  return *Place;
}

/// Whether every compiler that reads \p File must know CUDA's words already.
static bool knowsQualifiers(const SyntaxFile &File) {
  const auto IsBare = [&](const Token *Use) {
    return !Use->InDirective && !File.branchOf(*Use);
  };
  return File.source().language() == Language::Cuda ||
         llvm::any_of(std::array{"__host__", "__device__", "__global__"},
                      [&](StringRef Word) {
                        return llvm::any_of(File.uses(Word), IsBare);
                      });
}

Fix addQualifiers(const Function &F, StringRef Words, const RuleContext &Ctx) {
  const unsigned Place = placeForQualifiers(F).Range.Begin;
  if (knowsQualifiers(Ctx.file()) || !Words.starts_with("__"))
    return Fix().insert(Place, Words);
  return Fix()
      .insert(Place, Words.contains("__host__") ? "HIPSHIFT_HOST_DEVICE "
                                                : "HIPSHIFT_DEVICE ")
      .include("hipshift/host_device.h");
}

Fix replaceBodyIf(StringRef Macro, StringRef Statement, const Function &F,
                  const SourceFile &Source) {
  auto StartsLine = [&](const Token &T) {
    return Source.lineAt(T.Range.Begin).Begin >= T.previous().Range.End;
  };
  auto PutBefore = [&](Fix &Remedy, unsigned Offset, bool IsOwnLine,
                       const Twine &Lines) {
    Remedy.insert(IsOwnLine ? Source.lineAt(Offset).Begin : Offset,
                  (IsOwnLine ? "" : "\n") + Lines);
  };
  const Token &First = F.Body->next();
  Fix Remedy;
  PutBefore(Remedy, First.Range.Begin, StartsLine(First),
            "#ifdef " + Macro + "\n" + Source.indentationAt(First.Range.Begin) +
                Statement + "\n#else\n");
  PutBefore(Remedy, F.Last->Range.Begin, StartsLine(*F.Last), "#endif\n");
  return Remedy;
}

} // namespace hipshift
