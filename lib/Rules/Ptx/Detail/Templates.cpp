//===- Templates.cpp - What an asm statement's template may say -----------===//

#include "Rules/Ptx/Detail/Templates.h"
#include "Rules/Ptx/Detail/SplicedOperands.h"
#include "Syntax/Expander.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {
namespace {

/// A literal, `#parameter`, a name, or a name with its arguments.
struct Part {
  TokenRange Tokens;
  bool UsesParameter = false;
  bool Varies = false;
  /// Set if it is an operand rather than text.
  std::string Reference;
};

} // namespace

static std::vector<Part> splitParts(TokenRange Template, const Macro *Around) {
  std::vector<Part> Parts;
  for (const Token *T = Template.begin(); T < Template.end();) {
    const Token *End = T->is("#") ? T + 2
                       : T->isIdentifier() && T->next().is("(")
                           ? &T->next().afterGroup()
                           : T + 1;
    Part &New = Parts.emplace_back(Part{{T, std::min(End, Template.end())}});
    New.Varies = New.UsesParameter =
        Around && llvm::any_of(New.Tokens, [&](const Token &Name) {
          return Name.isIdentifier() && Around->hasParameter(Name.Text);
        });
    T = End;
  }
  return Parts;
}

/// Whether \p P is `#n` in the place of a whole operand, with integers for n.
static bool isImmediate(const Part &P, ArrayRef<MacroArguments> Uses,
                        Expander &Strings) {
  const Token &Hash = P.Tokens.front();
  if (!Hash.is("#") || !P.UsesParameter)
    return false;
  std::string Before = Strings.string(Hash.previous(), {}).value_or("");
  std::string After = Strings.string(Hash.next(2), {}).value_or("");
  if (StringRef(Before).rtrim().take_back().find_first_of(",+") != 0 ||
      StringRef(After).ltrim().find_first_of(",;]") != 0)
    return false;
  return llvm::all_of(Uses, [&](const MacroArguments &Use) {
    int64_t Number;
    return !StringRef(Strings.string(P.Tokens, Use).value_or(""))
                .getAsInteger(0, Number);
  });
}

static void addVariant(Templates &Found, ArrayRef<Part> Parts,
                       const MacroArguments &Use, Expander &Strings) {
  TemplateVariant Variant;
  SmallVector<std::string> Tests;
  for (const Part &P : Parts) {
    std::optional<std::string> Text =
        P.Reference.empty() ? Strings.string(P.Tokens, Use) : P.Reference;
    if (!Text)
      Found.Unknown = P.Tokens;
    Variant.Text += Text.value_or("");
    std::string Test = "hipshift::ptx::spelled(" + spell(toWords(P.Tokens)) +
                       ", " + quote(Text.value_or("")) + ")";
    if (P.Varies && !llvm::is_contained(Tests, Test))
      Tests.push_back(Test);
  }
  Variant.Condition = llvm::join(Tests, " && ");
  if (llvm::none_of(Found.Variants, [&](const TemplateVariant &V) {
        return V.Condition == Variant.Condition;
      }))
    Found.Variants.push_back(std::move(Variant));
}

Templates findTemplates(const AsmStatement &Asm, const TranslationUnit &Unit) {
  const Macro *Around = Unit.file().macroOf(Asm.keyword());
  std::vector<Part> Parts = splitParts(Asm.Template, Around);
  Expander First(Unit, 0);
  std::vector<MacroArguments> Uses;
  if (llvm::any_of(Parts, [](const Part &P) { return P.UsesParameter; }))
    Uses = First.findUses(*Around);

  Templates Found;
  for (Part &P : Parts) {
    if (!isImmediate(P, Uses, First))
      continue;
    P.Reference =
        "%" + std::to_string(Asm.Operands.size() + Found.Immediates.size());
    P.Varies = false;
    Found.Immediates.push_back(P.Tokens.back().Text);
  }
  if (Uses.empty())
    Uses.emplace_back();

  unsigned Choices = 1;
  for (Part &P : Parts) {
    unsigned Definitions = 1;
    for (const MacroArguments &Use : Uses) {
      First.string(P.Tokens, Use);
      Definitions = std::max(Definitions, First.mostDefinitions());
    }
    P.Varies |= Definitions > 1 && P.Reference.empty();
    Choices = std::max(Choices, Definitions);
  }
  for (unsigned Choice = 0; Choice < Choices; ++Choice) {
    Expander Strings(Unit, Choice);
    for (const MacroArguments &Use : Uses)
      addVariant(Found, Parts, Use, Strings);
  }
  spliceOperands(Found, Asm, Unit);
  return Found;
}

} // namespace hipshift::rules
