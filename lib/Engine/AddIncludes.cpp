//===- AddIncludes.cpp - Placing the #includes that fixes need ------------===//

#include "Engine/AddIncludes.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/MacroShield.h"
#include "RuleKit/RuntimeInclude.h"
#include <map>

namespace hipshift {

/// The first token that the headers must precede. An include guard, `#pragma
/// once`, and the macros that configure the first #include stay in front.
static const Token &firstDependentToken(const SyntaxFile &File) {
  const Token *T = File.tokens().begin();
  auto DirectiveAt = [&]() { return File.directiveOf(*T); };
  const auto &Branches = File.directives().Branches;
  while (const Directive *D = DirectiveAt()) {
    bool IsGuard = !Branches.empty() && !Branches[0].IsOptional &&
                   (D->Name == Branches[0].Name ||
                    (D->Name->is("define") && D->Arguments.size() <= 2 &&
                     !D->Arguments.empty() &&
                     mentions(Branches[0].Arguments, D->Arguments[0].Text)));
    if (!IsGuard && !(D->Name->is("pragma") && mentions(D->Arguments, "once")))
      break;
    T = &D->end().next();
  }
  const Token *First = T;
  while (DirectiveAt() &&
         DirectiveAt()->Name->isOneOf({"define", "undef", "pragma"}) &&
         !(File.macroOf(T->next(2)) && isPlainMacro(*File.macroOf(T->next(2)))))
    T = &DirectiveAt()->end().next();
  return DirectiveAt() && DirectiveAt()->Name->is("include") ? *T : *First;
}

/// The start of the line of \p T, or of the comments that belong to it. A
/// comment at the very top belongs to the file.
static unsigned startOfParagraph(const SyntaxFile &File, const Token &T) {
  const SourceFile &Source = File.source();
  unsigned Start = Source.lineAt(T.Range.Begin).Begin, Own = Start;
  unsigned Floor = T.previous().Range.End;
  for (Span Comment : llvm::reverse(File.comments())) {
    if (Comment.Begin >= Start)
      continue;
    if (Comment.Begin < Floor ||
        Source.position(Comment.End).Line + 1 < Source.position(Start).Line)
      break;
    bool ReachesOwnLine = Comment.End > Own;
    Start = Source.lineAt(Comment.Begin).Begin;
    Own = ReachesOwnLine ? Start : Own;
  }
  return Start == Source.contentBegin() ? Own : Start;
}

static Edit atTop(const SyntaxFile &File, const std::string &Lines) {
  const Token &First = firstDependentToken(File);
  unsigned Offset = startOfParagraph(File, First);
  if (File.isFenced({Offset, Offset}))
    Offset = File.source().contentBegin();
  bool JoinsIncludes = First.next().is("include") &&
                       Offset == File.source().lineAt(First.Range.Begin).Begin;
  return {{Offset, Offset}, JoinsIncludes ? Lines : Lines + "\n"};
}

static std::string shieldedInclude(StringRef Header, unsigned Offset,
                                   const RuleContext &Ctx) {
  const auto [Before, After] = shieldFor(Header, Offset, Ctx);
  return Before + "#include " + Ctx.includeSpelling(Header) + "\n" + After;
}

std::vector<Edit> addIncludes(const MergedFixes &Merged,
                              const RuleContext &Ctx) {
  std::map<StringRef, unsigned> FirstNeed;
  for (const Finding *F : Merged.Applied)
    for (StringRef Header : F->Remedy->Includes) {
      unsigned &First = FirstNeed.try_emplace(Header, ~0U).first->second;
      First = std::min(First, F->Range.Begin);
    }

  const SyntaxFile &File = Ctx.file();
  // What each #include that always takes effect will say, and where it ends.
  SmallVector<std::pair<StringRef, const Include *>> Present;
  std::vector<Edit> Edits;
  for (const Include &I : File.directives().Includes) {
    auto Rewrite = llvm::find_if(Merged.Edits, [&](const Edit &E) {
      return E.Range.contains(I.header().Range.Begin + 1);
    });
    if (Rewrite != Merged.Edits.end() &&
        I.header().Range.contains(Rewrite->Range))
      if (const auto Mapping = toolkitHeader(Ctx, File, I))
        llvm::append_range(Edits, shieldInclude(I, Mapping->Hip, Ctx));
    if (File.branchOf(I.header()) || I.end().next().enclosing())
      continue;
    Present.emplace_back(Rewrite == Merged.Edits.end()
                             ? I.header().Text
                             : StringRef(Rewrite->Text),
                         &I);
  }
  auto FindBefore = [&](StringRef Header, unsigned Offset) -> const Include * {
    for (auto [Text, I] : Present)
      if (Text.contains(Header) && I->hash().Range.Begin <= Offset)
        return I;
    return nullptr;
  };

  std::string Top;
  bool AddsRuntime = FirstNeed.erase(RuntimeHeader);
  if (AddsRuntime)
    Top = "#include " + Ctx.includeSpelling(RuntimeHeader) + "\n";
  for (auto [Header, Offset] : FirstNeed) {
    if (FindBefore(Header, Offset))
      continue;

    const Include *Runtime =
        AddsRuntime ? nullptr : FindBefore(RuntimeHeader, Offset);
    unsigned After =
        Runtime ? File.source().lineAt(Runtime->span().End).End : ~0U;
    if (After <= Offset)
      Edits.push_back({{After, After}, shieldedInclude(Header, After, Ctx)});
    else
      Top += shieldedInclude(Header, 0, Ctx);
  }
  if (!Top.empty())
    Edits.push_back(atTop(File, Top));
  return Edits;
}

} // namespace hipshift
