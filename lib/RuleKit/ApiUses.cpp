//===- ApiUses.cpp - Where a file uses the names in the tables ------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/Conditions.h"
#include "Syntax/Namespaces.h"

namespace hipshift {

/// Adds the names that \p Namespace qualifies, which the tables list with
/// \p Library.
static void addQualifiedUses(RuleContext &Ctx, StringRef Namespace,
                             StringRef Library, std::vector<ApiUse> &Found) {
  for (const Token *Name : findQualifiedNames(Namespace, Ctx.unit()))
    if (const NameMapping *Mapping =
            Ctx.mappings().findName((Library + "::" + Name->Text).str());
        Mapping && Ctx.isOpen(*Name))
      Found.push_back({Name, Mapping});
}

std::vector<ApiUse>
findApiUses(RuleContext &Ctx,
            llvm::function_ref<bool(const NameMapping &)> IsWanted) {
  std::vector<ApiUse> Found;
  addQualifiedUses(Ctx, "cub", "cub", Found);
  addQualifiedUses(Ctx, "thrust", "thrust", Found);
  addQualifiedUses(Ctx, "thrust::system", "thrust", Found);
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

void reportObstacle(RuleContext &Ctx, const Token &At, const Twine &Message) {
  if (isBuiltByDefault(At, Ctx))
    Ctx.error(At.Range, Message);
  else
    Ctx.warn(At.Range, Message);
}

void reportObstacleOnce(RuleContext &Ctx, SmallVector<const Token *> Uses,
                        const Twine &Message) {
  llvm::erase_if(Uses, [&](const Token *Use) { return !Ctx.isOpen(*Use); });
  if (Uses.empty())
    return;
  llvm::sort(Uses);
  const auto *Built = llvm::find_if(
      Uses, [&](const Token *Use) { return isBuiltByDefault(*Use, Ctx); });
  reportObstacle(Ctx, Built == Uses.end() ? *Uses.front() : **Built, Message);
}

Span withOwnLines(Span Range, const SourceFile &Source) {
  const Span Lines{Source.lineAt(Range.Begin).Begin,
                   Source.lineAt(Range.End - 1).End};
  StringRef After = Source.text({Range.End, Lines.End}).trim();
  // The last line of a macro stays, or the one before would continue too far.
  const bool IsAlone =
      Source.text({Lines.Begin, Range.Begin}).trim().empty() &&
      (After == "\\" ||
       (After.empty() &&
        !Source.text({0, Lines.Begin}).rtrim().ends_with("\\")));
  return IsAlone ? Lines : Range;
}

} // namespace hipshift
