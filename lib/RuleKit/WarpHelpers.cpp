//===- WarpHelpers.cpp - What the warp rules share ------------------------===//

#include "RuleKit/WarpHelpers.h"
#include "Syntax/Keywords.h"

namespace hipshift::warp {

bool isCode(const Token &T, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(T);
  return Around ? holds(Around->Body, T) : !T.InDirective;
}

Fix callHelper(const Token &Intrinsic) {
  return Fix()
      .replace(Intrinsic, "hipshift::" + Intrinsic.Text.ltrim('_'))
      .include(Header);
}

bool isFullMask(TokenRange Mask, RuleContext &Ctx) {
  std::optional<int64_t> Value = Ctx.constantValue(Mask);
  return Value && static_cast<uint32_t>(*Value) == UINT32_MAX;
}

bool isQualified(const Token &Name) {
  const Token &Qualifier = Name.previous(2);
  return Name.previous().is("::") && Qualifier.isIdentifier() &&
         !isStatementKeyword(Qualifier) && !isSpecifier(Qualifier) &&
         !Qualifier.is("namespace") &&
         // `__shared__ ::a::b` has a blank where `a::b` has none.
         (Qualifier.Range.End == Name.previous().Range.Begin ||
          Name.previous().Range.End != Name.Range.Begin);
}

/// Whether some visible use of \p Word passes \p Test.
static bool anyUse(StringRef Word, const TranslationUnit &Unit,
                   llvm::function_ref<bool(const Token &)> Test) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Word),
                        [&](const Token *Use) { return Test(*Use); });
  });
}

/// The token before a namespace's name, and before any `::` or `hipshift::`.
static const Token &introducerOf(const Token &Namespace) {
  const Token &Before =
      Namespace.previous(Namespace.previous().is("::") ? 2 : 1);
  return Before.is("hipshift") ? Before.previous() : Before;
}

const Token *findQualifier(const Token &Name, StringRef Namespace,
                           RuleContext &Ctx) {
  if (!Name.previous().is("::")) {
    bool IsImported = anyUse(Namespace, Ctx.unit(), [&](const Token &Use) {
      const Token &Before = introducerOf(Use);
      return (Before.is("namespace") && Before.previous().is("using")) ||
             (Before.is("using") && Use.next(2).is(Name.Text));
    });
    return IsImported && Ctx.isVendorName(Name) ? &Name : nullptr;
  }
  const Token &Qualifier = Name.previous(2);
  if (isQualified(Qualifier))
    return nullptr;
  bool Matches = Qualifier.is(Namespace) ||
                 anyUse(Namespace, Ctx.unit(), [&](const Token &Use) {
                   const Token &Before = introducerOf(Use);
                   return Before.is("=") &&
                          Before.previous().is(Qualifier.Text) &&
                          Use.next().is(";");
                 });
  return Matches ? &Qualifier : nullptr;
}

} // namespace hipshift::warp
