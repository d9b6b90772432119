//===- ApiUses.cpp - Where a file uses the names in the tables ------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/Conditions.h"
#include "Syntax/Keywords.h"

namespace hipshift {

bool isGlobalName(const Token &Name) {
  // In `const ::cub`, the blank is what tells.
  const Token &Qualifier = Name.previous(2);
  return !Name.previous().is("::") || !Qualifier.isIdentifier() ||
         Qualifier.Range.End != Name.previous().Range.Begin;
}

/// Such a name is the library's wherever its namespace is spelled out.
static void addQualifiedUses(RuleContext &Ctx, StringRef Namespace,
                             std::vector<ApiUse> &Found) {
  for (const Token *Use : Ctx.file().uses(Namespace)) {
    if (!Ctx.isOpen(*Use) || !isGlobalName(*Use))
      continue;
    const Token *Last = Use->next(2).is("system") ? Use + 2 : Use;
    if (!Use->next().is("::") || !Last->next().is("::"))
      continue;
    const Token &Name = Last->next(2);
    if (const NameMapping *Mapping =
            Ctx.mappings().findName((Namespace + "::" + Name.Text).str()))
      Found.push_back({&Name, Mapping});
  }
}

std::vector<ApiUse>
findApiUses(RuleContext &Ctx,
            llvm::function_ref<bool(const NameMapping &)> IsWanted) {
  std::vector<ApiUse> Found;
  addQualifiedUses(Ctx, "cub", Found);
  addQualifiedUses(Ctx, "thrust", Found);
  llvm::erase_if(Found, [&](ApiUse Use) { return !IsWanted(*Use.Mapping); });

  for (const auto &[Name, Uses] : Ctx.file().names()) {
    const NameMapping *Mapping = Ctx.mappings().findName(Name);
    if (!Mapping || !IsWanted(*Mapping))
      continue;
    for (const Token *Use : Uses)
      if (Ctx.isOpen(*Use) && !Use->previous().is("##") &&
          !Use->next().is("##") && Ctx.ownerOf(*Use) != Owner::User)
        Found.push_back({Use, Mapping});
  }
  std::ranges::sort(Found, {}, &ApiUse::Name);
  return Found;
}

bool isTranslatable(const NameMapping &Mapping, const RuleContext &Ctx) {
  return Mapping.isAvailable(Ctx.target().Rocm) &&
         !(Mapping.Hip.starts_with("hipshift::") &&
           Ctx.file().source().language() == Language::C);
}

std::string asClause(StringRef Advice) {
  Advice.consume_back(".");
  std::string Clause;
  for (StringRef Sentence : llvm::split(Advice, ". ")) {
    if (!Clause.empty())
      Clause += "; ";
    const StringRef Word = Sentence.split(' ').first;
    const bool IsName = llvm::any_of(Word.drop_front(), llvm::isUpper);
    Clause += IsName ? Word.str() : Word.lower();
    Clause += Sentence.drop_front(Word.size());
  }
  return Clause;
}

/// Unlike mayBeTaken, this leaves tests of the architecture and the version
/// open: macro-fallback needs the errors in all their branches.
static bool isSkippedByDefault(const Branch &B, const RuleContext &Ctx) {
  const auto IsDefined = [&](StringRef Name) {
    return isUndefinedByDefault(Name, Ctx) ? std::optional(false)
                                           : std::nullopt;
  };
  const auto ValueOf = [&](const Token &Name) -> std::optional<Integer> {
    if (IsDefined(Name.Text) == false)
      return Integer::fromInt(0);
    return Ctx.unit().evaluate(Name);
  };
  for (const int Index : Ctx.file().conditionalOf(B).Branches) {
    const Branch &Arm = Ctx.file().directives().Branches[Index];
    const std::optional<bool> Holds =
        evaluateCondition(Arm, ValueOf, IsDefined);
    if (&Arm == &B)
      return Holds == false;
    if (Holds == true)
      return true;
  }
  return false;
}

bool isBuiltByDefault(const Token &T, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Branch *B = File.branchOf(T); B; B = File.branchOf(*B->Name))
    if (isSkippedByDefault(*B, Ctx))
      return false;
  const Macro *Around = File.macroOf(T);
  return !Around || File.uses(Around->Name->Text).size() > 1 ||
         llvm::any_of(Ctx.unit().tree().inputs(), [&](const SyntaxFile *Other) {
           return Other->path() != File.path() &&
                  !Other->uses(Around->Name->Text).empty();
         });
}

void reportObstacle(RuleContext &Ctx, const Token &Site, const Twine &Message) {
  if (isBuiltByDefault(Site, Ctx))
    Ctx.error(Site.Range, Message);
  else
    Ctx.warn(Site.Range, Message);
}

void reportObstacleOnce(RuleContext &Ctx, SmallVector<const Token *> Sites,
                        const Twine &Message) {
  llvm::erase_if(Sites, [&](const Token *Site) { return !Ctx.isOpen(*Site); });
  if (Sites.empty())
    return;
  llvm::sort(Sites);
  const auto *Built = llvm::find_if(
      Sites, [&](const Token *Site) { return isBuiltByDefault(*Site, Ctx); });
  reportObstacle(Ctx, Built == Sites.end() ? *Sites.front() : **Built, Message);
}

static bool isInScopeAt(const Token &Declared, const Token &Use,
                        const SyntaxFile &File) {
  const Token *Around = Declared.enclosing();
  if (Around && Around->is("("))
    return File.functionOf(Declared) == File.functionOf(Use);
  return !Around || holds(contentsOf(*Around), Use);
}

/// In `float *a, *b`, the type of `b` starts before `a`.
static const Token *skipEarlierDeclarators(const Token &Comma) {
  const Token *First = &Comma;
  while (First - 1 != Comma.enclosing() && !First->previous().isEnd() &&
         !First->previous().isOneOf({";", "}"}))
    First = First->previous().ToPartner < 0 ? First->previous().partner()
                                            : First - 1;
  while (First->next().isIdentifier())
    ++First;
  return First->next().is("*") ? First : First - 1;
}

SmallVector<StringRef> declaredType(const Token &Use, const SyntaxFile &File) {
  if (!Use.isIdentifier() || Use.InDirective ||
      Use.previous().isOneOf({".", "->", "::"}))
    return {};
  const auto Uses = llvm::reverse(File.uses(Use.Text));
  const auto Found = llvm::find_if(Uses, [&](const Token *Other) {
    return Other < &Use && !Other->InDirective && isDeclaration(*Other, File) &&
           isInScopeAt(*Other, Use, File);
  });
  // Another branch may declare it otherwise.
  if (Found == Uses.end() || (*Found)->next().is("(") ||
      (File.branchOf(**Found) && (*Found)->Branch != Use.Branch))
    return {};

  SmallVector<StringRef> Words;
  if ((*Found)->next().is("["))
    Words.push_back("*");
  const Token *T = *Found - 1;
  if (T->is(",") && (!T->enclosing() || T->enclosing()->is("{")))
    T = skipEarlierDeclarators(*T);
  for (; T->isIdentifier() || T->isOneOf({"*", "&"}); --T)
    if (T->is("const") || !(isSpecifier(*T) || T->is("&")))
      Words.push_back(T->Text);
  if (T->isOneOf({"::", ">", ">>"}) || llvm::is_contained(Words, "auto"))
    return {};
  std::ranges::reverse(Words);
  return Words;
}

Span withOwnLines(Span Range, const SourceFile &Source) {
  const Span Lines{Source.lineAt(Range.Begin).Begin,
                   Source.lineAt(Range.End - 1).End};
  StringRef After = Source.text({Range.End, Lines.End}).trim();
  // A continued line can go whole, unless it is the one that continues nothing.
  const bool IsAlone =
      Source.text({Lines.Begin, Range.Begin}).trim().empty() &&
      (After == "\\" ||
       (After.empty() &&
        !Source.text({0, Lines.Begin}).rtrim().ends_with("\\")));
  return IsAlone ? Lines : Range;
}

} // namespace hipshift
