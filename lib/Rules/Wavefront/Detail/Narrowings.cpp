//===- Narrowings.cpp - Where a lane mask loses its upper half ------------===//

#include "Rules/Wavefront/Detail/LaneMasks.h"
#include "Syntax/Keywords.h"

namespace hipshift {

/// Each has a twin whose name ends in `ll`.
constexpr StringLiteral BitCounts[] = {"__brev",
                                       "__builtin_clz",
                                       "__builtin_ctz",
                                       "__builtin_ffs",
                                       "__builtin_popcount",
                                       "__clz",
                                       "__ffs",
                                       "__popc"};

static bool isNarrow(TokenRange Type, const RuleContext &Ctx) {
  return widthOfType(Type, Ctx.unit()) == IntegerWidth::UpTo32;
}

/// Widens a variable that is declared by itself, with a plain type.
static std::optional<Fix> widening(const Token &Name, const SyntaxFile &File) {
  TokenRange Type = typeOf(Name, File);
  while (!Type.empty() && isSpecifier(Type.front()))
    Type.consume_front();
  if (Type.empty() || Type.end() != &Name || !Type.back().isIdentifier() ||
      isSpecifier(Type.back()))
    return std::nullopt;
  return Fix().replace(spanOf(Type), "unsigned long long");
}

static std::optional<LostLanes> byStore(const LaneMask &Mask,
                                        const RuleContext &Ctx) {
  const Token *Name = destinationOf(Mask);
  if (!Name || widthOfVariable(*Name, Ctx.unit()) != IntegerWidth::UpTo32)
    return std::nullopt;
  bool IsDeclaredAlone = isDeclaration(*Name, Ctx.file()) &&
                         Name == &Mask.before().previous() &&
                         Mask.after().is(";");
  return LostLanes{Name, ("'" + Name->Text + "' keeps 32").str(),
                   IsDeclaredAlone ? widening(*Name, Ctx.file())
                                   : std::nullopt};
}

static std::optional<LostLanes> byCast(const LaneMask &Mask,
                                       const RuleContext &Ctx) {
  const Token &Before = Mask.before();
  TokenRange Type;
  if (Before.is(")") && Before.partner() &&
      !Before.partner()->previous().isOneOf({"if", "while", "for"})) {
    Type = contentsOf(*Before.partner());
  } else if (Before.is("(") && Before.partner() == &Mask.after()) {
    const Token *Less = findOpeningAngle(Before.previous());
    if (Less && Less->previous().is("static_cast"))
      Type = {Less + 1, &Before.previous()};
    else if (Before.previous().isOneOf({"unsigned", "int", "uint", "uint32_t"}))
      Type = Before.previous();
  }
  if (!isNarrow(Type, Ctx))
    return std::nullopt;
  return LostLanes{Type.begin(), "this cast keeps 32"};
}

static bool hasNarrowParameter(const Token &Callee, size_t Index,
                               const RuleContext &Ctx) {
  bool IsKnown = false;
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Token *Use : File->uses(Callee.Text)) {
      const Function *F = File->functionOf(*Use);
      std::optional<Call> Head =
          F && F->Name == Use ? parseCall(*Use) : std::nullopt;
      if (!Head)
        continue;
      if (Index >= Head->Arguments.size() ||
          !isNarrow(Head->Arguments[Index], Ctx))
        return false;
      IsKnown = true;
    }
  return IsKnown;
}

static std::optional<LostLanes> byCall(const LaneMask &Mask, RuleContext &Ctx) {
  const Token *Open = Mask.Tokens.front().enclosing();
  std::optional<Call> C = Open && Open->previous().isIdentifier()
                              ? parseCall(Open->previous())
                              : std::nullopt;
  if (!C)
    return std::nullopt;
  const auto *Argument = llvm::find_if(C->Arguments, [&](TokenRange A) {
    return A.begin() == Mask.Tokens.begin() && A.end() == Mask.Tokens.end();
  });
  if (Argument == C->Arguments.end())
    return std::nullopt;
  const Token &Callee = *C->Name;
  std::string Problem = ("'" + Callee.Text + "' takes 32").str();
  // These two count from bit 31, which the code around them relies on.
  if (Callee.Text.ends_with("clz") || Callee.is("__brev"))
    return LostLanes{&Callee, Problem};
  if (llvm::is_contained(BitCounts, Callee.Text)) {
    Fix Remedy = Fix().replace(Callee, Callee.Text + "ll");
    // HIP's overloads are ambiguous for a uint64_t.
    if (Callee.is("__ffs"))
      Remedy.wrap(Mask.Tokens, "static_cast<unsigned long long>(", ")");
    return LostLanes{&Callee, Problem, Remedy};
  }
  if (Callee.is("__fns")
          ? Argument == C->Arguments.begin()
          : hasNarrowParameter(Callee, Argument - C->Arguments.begin(), Ctx))
    return LostLanes{&Callee, Problem};
  return std::nullopt;
}

static std::optional<LostLanes> byReturn(const LaneMask &Mask,
                                         const RuleContext &Ctx) {
  const Function *F = Ctx.file().functionOf(Mask.before());
  if (!F || !Mask.before().is("return") || !Mask.after().is(";") ||
      !isNarrow(typeOf(*F->Name, Ctx.file()), Ctx))
    return std::nullopt;
  return LostLanes{&Mask.before(),
                   ("'" + F->Name->Text + "' returns 32").str()};
}

std::optional<LostLanes> findNarrowing(const LaneMask &Mask,
                                       RoutineHints &Hints, RuleContext &Ctx) {
  std::optional<LostLanes> Found = byStore(Mask, Ctx);
  if (!Found)
    Found = byCast(Mask, Ctx);
  if (!Found)
    Found = byCall(Mask, Ctx);
  if (!Found)
    Found = byReturn(Mask, Ctx);
  if (Found && Hints.picksHalvesAround(*Found->At))
    return std::nullopt;
  return Found;
}

} // namespace hipshift
