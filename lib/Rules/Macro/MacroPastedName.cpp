//===- MacroPastedName.cpp - Intrinsics that ## puts together -------------===//
//
// Where every name made from one prefix has a helper, the prefix changes.
// Otherwise the macro's use is written out, and the other rules translate that.
//
//===----------------------------------------------------------------------===//

#include "RuleKit/ImageNames.h"
#include "RuleKit/PastedNames.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"
#include "Syntax/Namespaces.h"
#include "Syntax/Pastes.h"

namespace hipshift::rules {

static StringRef textAt(const Words &All, size_t Index) {
  return Index < All.size() ? StringRef(All[Index].Text) : "";
}

/// Whether the word at \p Index is used, rather than declared or a member.
static bool isFreeName(const Words &All, size_t Index) {
  if (Index == 0)
    return true;
  const Token &Before = *All[Index - 1].Pieces.front();
  return !Before.isOneOf({".", "->", "::"}) &&
         (!Before.isIdentifier() || isStatementKeyword(Before));
}

/// Whether CUB's thing of this name would count lanes.
static bool isAboutLanes(StringRef Name) {
  return Name.starts_with("Warp") || Name.starts_with("WARP") ||
         Name.starts_with("Lane") || Name.starts_with("Shuffle");
}

/// Whether a rule may edit a call of \p Name.
static bool hasRule(StringRef Name, bool OnHost) {
  return findIntrinsic(Name) || !helperHeader(Name).empty() ||
         llvm::is_contained({"min", "max", "pow", "ilogb", "ilogbf", "__popc",
                             "__popcll", "__umul24", "__fns", "__ffsll"},
                            Name) ||
         llvm::is_contained(RoundingToInteger, Name) ||
         llvm::is_contained(DoubleOnlyMath, Name) ||
         llvm::is_contained(CudaOnlyMath, Name) ||
         (OnHost && Name.consume_back("f") &&
          llvm::is_contained(CudaOnlyMath, Name));
}

/// Whether another rule would have to see the word at \p Index of \p Use.
static bool needsTranslation(const PastingUse &Use, size_t Index,
                             const RuleContext &Ctx) {
  const Words &All = Use.Result;
  const StringRef Name = All[Index].Text;
  if (!All[Index].IsPasted || Ctx.target().OwnNames.contains(Name) ||
      !Ctx.unit().macros(Name).empty())
    return false;
  const Token &First = *All[Index].Pieces.front();
  // api-pasted-name translates `cuda##Name`, but warp-size must see a query.
  if (const NameMapping *Mapping = Ctx.mappings().findName(Name))
    return Ctx.unit().declarations(Name).empty() &&
           !(First.next().is("##") && !cannotBePasted(*Mapping, Ctx) &&
             !Name.ends_with("DeviceGetAttribute") &&
             (First.Text.starts_with_insensitive("cu") ||
              First.Text.starts_with_insensitive("nvrtc")));
  if (isImageAccess(Name))
    return Ctx.mappings().hasSoftwareTextures() && isFreeName(All, Index);
  const Token &Start = Use.Tokens.front();
  if (isAboutLanes(Name) &&
      (Index == 0
           ? isQualified(Start) || getsQualifier(Start, Ctx.unit())
           : textAt(All, Index - 1) == "::" && textAt(All, Index - 2) == "cub"))
    return Index > 0 ||
           llvm::any_of(Ctx.unit().files(), [](const SyntaxFile *File) {
             return !File->uses("cub").empty();
           });
  if (llvm::is_contained(
          {"warpSize", "__trap", "cub", "cooperative_groups", "thrust", "cuda"},
          Name))
    return Ctx.unit().declarations(Name).empty() || Name == "warpSize";
  const StringRef Next =
      Index + 1 < All.size() ? textAt(All, Index + 1) : Use.Tokens.end()->Text;
  if (llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"},
                         Name))
    return Next != ".";
  // An outer macro may supply the arguments.
  const bool MayBeCalled =
      Next == "(" || (All.size() == 1 && (Next.empty() || Next == ")") &&
                      Ctx.unit().declarations(Name).empty());
  // Names such as `umin` and `any` are not reserved.
  return hasRule(Name, mayRunOnHost(Ctx, Start)) &&
         (Name.starts_with("__") ||
          (MayBeCalled &&
           (isFreeName(All, Index) || textAt(All, Index - 1) == "::")));
}

/// Whether \p Name differs only on the host, and \p Use is device code.
static bool isRightAsItIs(StringRef Name, const PastingUse &Use,
                          const TranslationUnit &Unit) {
  const Intrinsic *Row = findIntrinsic(Name);
  return Row && Row->When == Intrinsic::OnHost &&
         Unit.spaceOf(Use.Tokens.front()) == ExecutionSpace::Device;
}

/// Whether any file of the project has a declaration or macro called \p Name.
static bool isDeclared(StringRef Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.filesAndInputs(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name), [&](const Token *Use) {
      return isDeclaration(*Use, *File);
    });
  });
}

/// The fix that makes \p Prefix give helpers' names, if all that the project
/// makes from it are intrinsics that have one.
static std::optional<Fix> renamePrefix(const Token &Prefix,
                                       const TranslationUnit &Unit) {
  const bool IsBare = Prefix.is("__");
  if (!(Prefix.Text.starts_with("__") || Prefix.Text.starts_with("atomic")) ||
      !Prefix.next().isOneOf({"##", IsBare ? "##" : ","}) ||
      Prefix.previous().is("##") || (!IsBare && Prefix.Text.ends_with("__")))
    return std::nullopt;
  const SyntaxFile *File = Unit.fileOf(Prefix);
  const Macro *Around = File->macroOf(Prefix);
  if (File->isFenced(Prefix.Range) ||
      (Around && Around->hasParameter(Prefix.Text)) ||
      (Prefix.next().is(",") && parameterUses(Prefix, Unit).empty()) ||
      (File != &Unit.file() && !llvm::is_contained(Unit.tree().inputs(), File)))
    return std::nullopt;

  Fix Remedy = Fix().replace(Prefix, helperName(Prefix.Text));
  if (IsBare)
    Remedy.remove(Prefix.next().Range);
  for (const PastingUse &Use : findUsesOfPiece(Prefix, Unit))
    for (const auto &[Index, W] : llvm::enumerate(Use.Result)) {
      if (!llvm::is_contained(W.Pieces, &Prefix))
        continue;
      const StringRef Header = helperHeader(W.Text);
      if (Header.empty() || !W.IsPasted || W.Pieces.front() != &Prefix ||
          !isFreeName(Use.Result, Index) || isDeclared(W.Text, Unit))
        return std::nullopt;
      if (!llvm::is_contained(Remedy.Includes, Header))
        Remedy.include(Header);
    }
  // These can only make warp intrinsics, even if the project has no use.
  if (Remedy.Includes.empty() && Prefix.next().is("##") &&
      (Prefix.isOneOf({"__match_", "__reduce_", "__shfl", "__shfl_"}) ||
       (IsBare && Prefix.next(4).is("_sync"))))
    Remedy.include("hipshift/warp.h");
  return Remedy.Includes.empty() ? std::nullopt : std::optional(Remedy);
}

/// Whether a build can give \p Name another definition.
static bool isConfigurable(StringRef Name, const TranslationUnit &Unit) {
  const auto Definitions = Unit.macros(Name);
  const auto &[File, First] = Definitions.front();
  const Branch *Around = File->branchOf(*First->Name);
  return (Around && mentions(Around->Arguments, Name)) ||
         File == &Unit.tree().commandLine() ||
         llvm::any_of(Definitions, [&](const auto &Other) {
           return toWords(Other.Definition->Body) != toWords(First->Body);
         });
}

/// The fix that expands \p Use as far as it takes to spell \p Name, if that
/// means the same in every build.
static std::optional<Fix> writeOut(const PastingUse &Use, const Word &Name,
                                   const TranslationUnit &Unit) {
  constexpr size_t MostWords = 400;
  // CUB's names are recognised only while their qualifier is not yet renamed.
  const Token &Start = Use.Tokens.front();
  const bool FollowsCub = isQualified(Start) && isMemberOf(Start, "cub", Unit);
  if (isAboutLanes(Name.Text) && !FollowsCub &&
      (isQualified(Start) || getsQualifier(Start, Unit)))
    return std::nullopt;
  const Words Written = toWords(Use.Tokens);
  Expander All(Unit, Use.Choice);
  const Words Full = All.expand(Written);
  SmallVector<StringRef> Kept;
  Words Text = Full;
  for (StringRef Macro : All.macros()) {
    Kept.push_back(Macro);
    Words Partial = Expander(Unit, Use.Choice, Kept).expand(Written);
    if (llvm::any_of(Partial,
                     [&](const Word &W) { return W.Pieces == Name.Pieces; }) &&
        Expander(Unit, Use.Choice).expand(Partial) == Full)
      Text = std::move(Partial);
    else
      Kept.pop_back();
  }
  Expander Needed(Unit, Use.Choice, Kept);
  Needed.expand(Written);
  const Macro *Around = Unit.file().macroOf(Start);
  // In a macro's body, a parameter must neither appear nor be consumed.
  const auto ChangesParameter = [&](const Word &W) {
    return Around && llvm::any_of(W.Pieces, [&](const Token *T) {
             return Around->hasParameter(T->Text) &&
                    (W.Pieces.size() > 1 || !holds(Use.Tokens, *T));
           });
  };
  if (Text.size() > MostWords || llvm::any_of(Text, ChangesParameter) ||
      Expander(Unit, Use.Choice).expand(Text) != Full ||
      llvm::any_of(Needed.macros(),
                   [&](StringRef M) { return isConfigurable(M, Unit); }) ||
      llvm::any_of(Use.Tokens, [&](const Token &T) {
        return T.InDirective != Start.InDirective;
      }))
    return std::nullopt;

  // What ends both texts keeps its layout.
  TokenRange Replaced = Use.Tokens;
  for (; Text.size() > 1 && Text.back().Pieces.size() == 1 &&
         Text.back().Pieces[0] == &Replaced.back();
       Text.pop_back())
    Replaced.consume_back();
  return Fix().replace(
      {(FollowsCub ? startOfQualifier(Start) : Start).Range.Begin,
       Replaced.back().Range.End},
      (FollowsCub ? "cub::" : "") + spell(Text));
}

static void check(RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  llvm::DenseMap<const Token *, bool> IsRenamed;
  const auto Renames = [&](const Token &Prefix) {
    auto [Entry, IsNew] = IsRenamed.try_emplace(&Prefix);
    if (std::optional<Fix> Remedy =
            IsNew ? renamePrefix(Prefix, Unit) : std::nullopt) {
      Entry->second = true;
      if (holds(Ctx.file().tokens(), Prefix))
        Ctx.rewrite(Prefix.Range,
                    "HIP lacks or differs in the intrinsics pasted from '" +
                        Prefix.Text + "'",
                    std::move(*Remedy));
    }
    return Entry->second;
  };
  // Their uses may all lie in other files.
  for (const Macro &M : Ctx.file().directives().Macros)
    for (const Token &T : M.Body)
      if (T.next().isOneOf({"##", ","}))
        Renames(T);

  const Token *Reported = nullptr;
  for (const PastingUse &Use : findPastingUses(Unit))
    for (const auto &[Index, W] : llvm::enumerate(Use.Result)) {
      const Token &Start = Use.Tokens.front();
      if (Reported == &Start || !needsTranslation(Use, Index, Ctx) ||
          Renames(*W.Pieces.front()) || isRightAsItIs(W.Text, Use, Unit) ||
          isMadeByInnerUse(W, Use, Unit))
        continue;
      Reported = &Start;
      const std::string Message =
          "this macro makes '" + W.Text + "', which may differ in HIP";
      if (std::optional<Fix> Remedy = writeOut(Use, W, Unit))
        Ctx.rewrite(Start.Range, Message, std::move(*Remedy));
      else
        Ctx.warn(Start.Range,
                 Message + "; write that name out, so that it is translated");
    }
}

extern const Rule MacroPastedName{
    .Id = "macro-pasted-name",
    .Summary = "Translates intrinsics and warpSize where ## makes the name",
    .Documentation = R"(
The rule expands each use of a macro that pastes, through any number of macros and
headers. If every name made from one prefix has a helper, only the prefix changes.

```cuda
#define TO_INT(mode, h) __half2int_##mode(h)          // before
#define TO_INT(mode, h) hipshift::half2int_##mode(h)  // after
```

Otherwise the use is written out, and then translated like any other code.

```cuda
int lane = threadIdx.x % SIZE_OF(warp);        // before
int lane = threadIdx.x % hipshift::warp_size;  // after
```

A use gets a warning instead if its expansion is long, or depends on a macro that has
several definitions.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
