//===- NamedOperators.cpp - Operators become named functions --------------===//

#include "Rules/Type/Detail/NamedOperators.h"
#include "Facts/Records/Names.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

static std::string nameFor(const UserOperator &Op,
                           const TranslationUnit &Unit) {
  StringRef Symbol = Op.isCompound() ? Op.symbol().drop_back() : Op.symbol();
  std::string Name =
      llvm::StringSwitch<const char *>(Symbol)
          .Case("+", "add")
          .Case("-", Op.Operands.size() == 1 ? "negate" : "subtract")
          .Case("*", "multiply")
          .Case("/", "divide")
          .Default("");
  if (Name.empty())
    return Name;
  if (Op.isCompound())
    Name += "_assign";
  while (llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return !File->uses(Name).empty();
  }))
    Name += "_op";
  return Name;
}

/// Whether a header that is not parsed may hold a template that applies an
/// operator, as thrust::multiplies and std::accumulate do.
static bool mayHoldGenericCode(const RuleContext &Ctx, const Include &I) {
  StringRef Path = I.path();
  if (Path.contains('/'))
    return !Path.starts_with("sys/");
  if (Path.ends_with(".h"))
    return !I.isAngled() && !Ctx.mappings().findHeader(Path);
  return !llvm::is_contained({"cassert", "cfloat", "chrono", "climits", "cmath",
                              "cstddef", "cstdint", "cstdio", "cstdlib",
                              "cstring", "ctime", "iostream", "random",
                              "string", "vector"},
                             Path);
}

/// Whether a template in \p In has one of the operators' symbols. In another
/// build it may apply the operator, wherever it stands.
static bool appliesInTemplate(const SyntaxFile &In,
                              ArrayRef<const UserOperator *> Operators) {
  return llvm::any_of(In.outline().Functions, [&](const Function &F) {
    const auto IsUse = [&](const UserOperator *Op) {
      return mentions(contentsOf(*F.Body), Op->symbol());
    };
    return F.Body && !F.Name->is("operator") &&
           llvm::any_of(Operators, IsUse) &&
           (!templateAround(*F.Name).empty() ||
            mentions(contentsOf(*F.Parameters), "auto"));
  });
}

static bool canSeeAllUses(const RuleContext &Ctx,
                          ArrayRef<const UserOperator *> Operators) {
  const SyntaxFile &File = Ctx.file();
  const TranslationUnit &Unit = Ctx.unit();
  if (File.source().language() == Language::Header ||
      !Unit.tree().includers(File).empty())
    return false;
  auto HoldsSymbol = [&](const Macro &M) {
    return llvm::any_of(Operators, [&](const UserOperator *Op) {
      return mentions(M.Body, Op->symbol());
    });
  };
  const auto HasBranches = [](const SyntaxFile &In) {
    return llvm::any_of(In.directives().Branches,
                        std::mem_fn(&Branch::IsOptional));
  };
  for (const SyntaxFile *In : Unit.files()) {
    if ((HasBranches(File) || HasBranches(*In)) &&
        appliesInTemplate(*In, Operators))
      return false;
    for (const Macro &M : In->directives().Macros)
      if (HoldsSymbol(M) && Unit.canExpandTo(File.tokens(), M.Name->Text))
        return false;
    for (const Include &I : In->directives().Includes)
      if (Unit.tree().resolve(*In, I)
              ? In == &File && &I.header() > Operators.front()->Keyword
              : mayHoldGenericCode(Ctx, I))
        return false;
    // Standard headers bring these along unasked.
    for (StringRef Name : {"plus", "minus", "multiplies", "divides", "negate",
                           "accumulate", "inner_product"})
      if (!In->uses(Name).empty())
        return false;
  }
  return llvm::all_of(File.uses("operator"), [&](const Token *Keyword) {
    const Function *Around = File.functionOf(*Keyword);
    return Around && Around->Name == Keyword;
  });
}

/// A call's own parentheses make those around an operand needless.
static void dropParentheses(const SyntaxFile &File, Span Operand, Fix &Remedy) {
  TokenRange Tokens = File.tokensIn(Operand);
  if (Tokens.front().is("(") && Tokens.front().partner() == &Tokens.back() &&
      splitList(contentsOf(Tokens.front())).Items.size() == 1)
    Remedy.remove(Tokens.front().Range).remove(Tokens.back().Range);
}

static void turnIntoCall(const SyntaxFile &File, Span Symbol,
                         const OperatorUse &Use, StringRef Name, Fix &Remedy) {
  if (Use.Operands.size() == 1) {
    Remedy.replace(Symbol, Name + "(");
  } else {
    unsigned LeftEnd = Use.Operands.front().End;
    if (File.source().text({LeftEnd, Symbol.Begin}).trim(" \t").empty())
      Symbol.Begin = LeftEnd;
    Remedy.insert(Use.Operands.front().Begin, Name + "(")
        .replace(Symbol, Use.Operands.back().Begin == Symbol.End ? ", " : ",");
  }
  Remedy.insert(Use.Operands.back().End, ")");
  for (Span Operand : Use.Operands)
    dropParentheses(File, Operand, Remedy);
}

std::optional<Fix> nameOperators(RuleContext &Ctx,
                                 ArrayRef<const UserOperator *> Operators) {
  if (Operators.empty() || !canSeeAllUses(Ctx, Operators))
    return std::nullopt;
  Fix Remedy;
  std::map<Span, std::string> Names; // By the range of each `operator`.
  for (const UserOperator *Op : Operators) {
    std::string Name = nameFor(*Op, Ctx.unit());
    if (Name.empty() || !Op->Body || Op->isInMacro() ||
        !Ctx.facts().at<OperatorUse>(*Op->Keyword).isUnseen())
      return std::nullopt;
    Remedy.replace(spanOf(tokensFrom(*Op->Keyword, Op->Symbol.back())), Name);
    Names[Op->Keyword->Range] = std::move(Name);
  }
  // Each token that is spelled as one of them must be a use, or be shown not
  // to.
  for (const Token &T :
       TokenRange(Operators.front()->Keyword, Ctx.file().tokens().end())) {
    if (T.InDirective || T.previous().is("operator") ||
        T.next().isOneOf({")", ",", ">"}) ||
        llvm::none_of(Operators, [&](const UserOperator *Op) {
          return T.is(Op->symbol());
        }))
      continue;
    const std::optional<OperatorUse> Use =
        Ctx.facts().at<OperatorUse>(T).known();
    // The operators' own instantiations are seen, since all their uses are.
    const Function *Around = Ctx.file().functionOf(T);
    if (!Use ||
        (Use->IsDependent && !(Around && Names.contains(Around->Name->Range))))
      return std::nullopt;
    if (Use->Keyword && Names.contains(*Use->Keyword) && !Ctx.isOpen(T))
      return std::nullopt;
  }
  // Outermost first, so that the names of nested calls come in order.
  auto Uses = Ctx.facts().seen<OperatorUse>();
  std::erase_if(Uses, [&](const auto &Entry) {
    return !Entry.second.Keyword || !Names.contains(*Entry.second.Keyword);
  });
  std::ranges::stable_sort(Uses, std::greater(), [](const auto &Entry) {
    return Entry.second.Operands.back().End;
  });
  for (const auto &[Symbol, Use] : Uses)
    turnIntoCall(Ctx.file(), spanOf(Symbol), Use, Names[*Use.Keyword], Remedy);
  return Remedy;
}

} // namespace hipshift
