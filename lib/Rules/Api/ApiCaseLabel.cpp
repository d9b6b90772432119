//===- ApiCaseLabel.cpp - Cases for values that HIP never has -------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"
#include <map>

namespace hipshift::rules {

static bool isLabel(const Token &Name) {
  return Name.previous().is("case") && Name.next().is(":");
}

/// `CASE(name)`, where the macro's body starts with `case` and its parameter.
static const Token *labelMacroOf(const Token &Name, const RuleContext &Ctx) {
  if (!Name.previous().is("(") || !Name.previous().partner())
    return nullptr;
  const auto Definitions = Ctx.unit().macros(Name.previous(2).Text);
  const bool IsCase =
      !Definitions.empty() &&
      llvm::all_of(Definitions, [](const auto &Visible) {
        const Macro &M = *Visible.Definition;
        return !M.Parameters.empty() && M.Body.size() > 3 &&
               isLabel(M.Body[1]) && M.Body[1].is(M.Parameters[0].Text) &&
               (mentions(M.Body, "return") || mentions(M.Body, "break"));
      });
  return IsCase ? &Name.previous(2) : nullptr;
}

/// Whether control cannot fall into \p Case from the code before it.
static bool followsJump(const Token &Case) {
  const Token *T = &Case.previous();
  if (T == Case.enclosing())
    return true;
  if (T->is("}"))
    --T;
  if (!T->is(";"))
    return false;
  while (!T->previous().isOneOf({";", "{", "}", ":"}) && !T->previous().isEnd())
    T = T->previous().ToPartner < 0 ? T->previous().partner() : T - 1;
  // The brace must be the case's own, not that of an `if`.
  const bool IsDirect =
      T->enclosing() == Case.enclosing() || T->enclosing()->previous().is(":");
  return IsDirect && T->isOneOf({"return", "break", "continue", "throw"});
}

/// The label, with its statements if nothing else reaches them.
static TokenRange deadTokens(const Token &Name, const RuleContext &Ctx) {
  if (const Token *Macro = labelMacroOf(Name, Ctx)) {
    const Token *Close = Name.previous().partner();
    return tokensFrom(*Macro, Close->next().is(";") ? Close->next() : *Close);
  }
  const Token &Case = Name.previous();
  const Token *End = &Name.next(2);
  while (!End->isOneOf({"case", "default", "}", "#"}) && !End->isEnd() &&
         !(End->next().is("(") && labelMacroOf(End->next(2), Ctx)))
    End = &End->afterGroup();
  if (followsJump(Case) && !End->is("#") && !End->isEnd())
    return {&Case, End};
  return tokensFrom(Case, Name.next());
}

/// Of two CUDA names for one HIP value, the one that HIP's is named after.
static bool isCloser(const NameMapping &A, const NameMapping &B) {
  const auto SharedEnd = [](const NameMapping &M) {
    const auto Cuda = llvm::reverse(M.Cuda), Hip = llvm::reverse(M.Hip);
    return std::mismatch(Cuda.begin(), Cuda.end(), Hip.begin(), Hip.end())
               .first -
           Cuda.begin();
  };
  return SharedEnd(A) > SharedEnd(B);
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().uses("switch").empty() && Ctx.file().uses("case").empty())
    return;
  const auto Removal = [&](const Token &Name) {
    const Span Dead = spanOf(deadTokens(Name, Ctx));
    return Ctx.target().IsPortable
               ? hideFromAmd(Dead, Ctx)
               : Fix().remove(withOwnLines(Dead, Ctx.file().source()));
  };
  const auto IsEnumerator = [](const NameMapping &M) {
    return M.Kind == NameKind::Enumerator;
  };

  // By switch, #if branch and value.
  std::map<std::tuple<const Token *, int, StringRef>, ApiUse> Labels;
  for (ApiUse Use : findApiUses(Ctx, IsEnumerator)) {
    const Token *Start =
        isLabel(*Use.Name) ? Use.Name : labelMacroOf(*Use.Name, Ctx);
    if (!Start)
      continue;
    if (!isTranslatable(*Use.Mapping, Ctx)) {
      Ctx.rewrite(Use.Name->Range,
                  "no value in HIP is '" + Use.Name->Text + "'",
                  Removal(*Use.Name));
      continue;
    }
    const auto [Entry, IsNew] = Labels.try_emplace(
        {Start->enclosing(), Start->Branch, Use.Mapping->Hip}, Use);
    if (IsNew || !Start->enclosing())
      continue;
    ApiUse &Kept = Entry->second;
    if (isCloser(*Use.Mapping, *Kept.Mapping))
      std::swap(Use, Kept);
    Ctx.warn(Use.Name->Range,
             "'" + Use.Name->Text + "' and '" + Kept.Name->Text +
                 "' are both '" + Use.Mapping->Hip +
                 "' in HIP, so this case is deleted; make sure that the other "
                 "one serves both",
             Removal(*Use.Name));
  }
}

extern const Rule ApiCaseLabel{
    .Id = "api-case-label",
    .Summary = "Deletes switch cases for values that HIP does not have",
    .Documentation = R"(
Code that names every status of a library lists some that HIP does not have. No
value can reach such a case, so it is deleted.

```cuda
case CUBLAS_STATUS_LICENSE_ERROR: return "license";  // deleted
```

The statements stay if the case before falls into them. Where two labels become
the same constant, one is deleted with a warning.
)",
    .Check = check,
};

} // namespace hipshift::rules
