//===- ApiPastedName.cpp - CUDA's names, put together with ## -------------===//
//
// The macro's own file renames the prefix, and each file that uses the macro
// mends or reports the arguments for which that is not enough.
//
//===----------------------------------------------------------------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {
namespace {

/// `cublas##T##gemm` in the body of a macro.
struct Paste {
  const Macro *In;
  SmallVector<const Token *> Pieces;
  std::string HipPrefix;

  const Token &prefix() const { return *Pieces.front(); }
  /// hipBLAS has no such suffix.
  bool dropsVersion() const {
    return prefix().Text.starts_with("cublas") &&
           Pieces.back()->Text.ends_with("_v2");
  }
};

/// What a paste gives at one use of its macro.
struct Expansion {
  std::string Cuda;
  std::string Hip;
  const Token *LastArgument = nullptr;
  /// An argument is itself a macro's parameter, or more than one token.
  bool IsOpaque = false;
};

} // namespace

/// The usual change at the start of a name, or nothing.
static std::string hipPrefixOf(StringRef Prefix) {
  constexpr std::pair<StringLiteral, StringLiteral> Starts[] = {
      {"cuda", "hip"}, {"cu", "hip"}, {"nvrtc", "hiprtc"},
      {"CUDA", "HIP"}, {"CU", "HIP"}, {"NVRTC", "HIPRTC"}};
  for (const auto &[Cuda, Hip] : Starts)
    if (Prefix.consume_front(Cuda))
      return (Hip + Prefix).str();
  return "";
}

static SmallVector<Paste> findPastes(const Macro &M, const Mappings &Table) {
  SmallVector<Paste> Found;
  for (const Token &T : M.Body) {
    if (!T.next().is("##") || T.previous().isOneOf({"##", ".", "->"}) ||
        M.hasParameter(T.Text))
      continue;
    Paste P{&M, {&T}, hipPrefixOf(T.Text)};
    for (const Token *Piece = &T; Piece->next().is("##"); Piece += 2)
      P.Pieces.push_back(Piece + 2);
    if (!P.HipPrefix.empty() &&
        llvm::any_of(Table.names(), [&](const NameMapping &Name) {
          return Name.Cuda.starts_with(T.Text);
        }))
      Found.push_back(std::move(P));
  }
  return Found;
}

static Expansion expand(const Paste &P, const Call &Site,
                        const SyntaxFile &File) {
  Expansion Result{P.prefix().Text.str(), P.HipPrefix};
  const List Parameters = splitList(P.In->Parameters);
  const Macro *Outer = File.macroOf(*Site.Name);
  for (const Token *Piece : llvm::drop_begin(P.Pieces)) {
    const auto *Parameter =
        llvm::find_if(Parameters.Items, [&](TokenRange Item) {
          return mentions(Item, Piece->Text);
        });
    const Token *Text = Piece;
    if (Parameter != Parameters.Items.end()) {
      const size_t Index = Parameter - Parameters.Items.begin();
      if (Index >= Site.Arguments.size() || Site.Arguments[Index].empty())
        continue;
      // In `CALL(Free(p))`, only the first token is pasted.
      Text = Site.Arguments[Index].begin();
      Result.IsOpaque |= Outer && Outer->hasParameter(Text->Text);
      if (Piece == P.Pieces.back())
        Result.LastArgument = Text;
    }
    Result.Cuda += Text->Text;
    Result.Hip += Text->Text;
  }
  if (P.dropsVersion())
    Result.Hip.resize(Result.Hip.size() - 3);
  return Result;
}

static SmallVector<Call> usesOf(const Macro &M, const SyntaxFile &File) {
  SmallVector<Call> Sites;
  for (const Token *Use : File.uses(M.Name->Text))
    if (std::optional<Call> Site = parseCall(*Use);
        Site && !Use->previous().is("define"))
      Sites.push_back(std::move(*Site));
  return Sites;
}

/// A macro that only ever makes names which CUDA lacks makes the project's own.
static bool makesVendorNames(const Paste &P, const RuleContext &Ctx) {
  SmallVector<const SyntaxFile *> Files(Ctx.unit().tree().inputs());
  llvm::append_range(Files, Ctx.unit().files());
  bool MakesOthers = false;
  for (const SyntaxFile *File : Files)
    for (const Call &Site : usesOf(*P.In, *File)) {
      const Expansion Made = expand(P, Site, *File);
      if (Ctx.mappings().findName(Made.Cuda))
        return true;
      MakesOthers |= !Made.IsOpaque;
    }
  return !MakesOthers && P.prefix().Text.size() > 2;
}

static void renamePrefix(const Paste &P, RuleContext &Ctx) {
  Fix Remedy = Fix().replace(P.prefix(), P.HipPrefix);
  const Token &Last = *P.Pieces.back();
  if (P.dropsVersion() && Last.is("_v2"))
    Remedy.remove({Last.previous(2).Range.End, Last.Range.End});
  else if (P.dropsVersion())
    Remedy.replace(Last, Last.Text.drop_back(3));
  Ctx.rewrite(P.prefix().Range,
              "names that start with '" + P.prefix().Text + "' start with '" +
                  P.HipPrefix + "' in HIP",
              Remedy);
}

/// The preprocessor expands a pasted name like any other.
static void aliasPasted(const NameMapping &Mapping, const Call &Site,
                        RuleContext &Ctx) {
  Fix Remedy = defineOnAmd(Mapping.Cuda, Mapping.Hip);
  if (!Mapping.Header.empty())
    Remedy.include(Mapping.Header);
  Ctx.rewrite(Site.Name->Range,
              "this macro makes '" + Mapping.Cuda + "', which is '" +
                  Mapping.Hip + "' in HIP",
              Remedy);
}

/// Whether \p Pieces give \p Name for some arguments that the project spells.
static bool canMake(StringRef Name, ArrayRef<const Token *> Pieces,
                    const Macro &In, const SourceTree &Tree) {
  if (Pieces.empty())
    return Name.empty();
  if (!In.hasParameter(Pieces.front()->Text))
    return Name.consume_front(Pieces.front()->Text) &&
           canMake(Name, Pieces.drop_front(), In, Tree);
  for (size_t Size = 1; Size <= Name.size(); ++Size)
    if (canMake(Name.drop_front(Size), Pieces.drop_front(), In, Tree) &&
        llvm::any_of(Tree.inputs(), [&](const SyntaxFile *File) {
          return !File->uses(Name.take_front(Size)).empty();
        }))
      return true;
  return false;
}

static void checkUse(const Paste &P, const Call &Site, RuleContext &Ctx) {
  const Expansion Made = expand(P, Site, Ctx.file());
  const bool IsPortable = Ctx.target().IsPortable;
  if (IsPortable && Made.IsOpaque)
    for (const NameMapping &Any : Ctx.mappings().names())
      if (isTranslatable(Any, Ctx) &&
          canMake(Any.Cuda, P.Pieces, *P.In, Ctx.unit().tree()))
        aliasPasted(Any, Site, Ctx);
  const NameMapping *Mapping = Ctx.mappings().findName(Made.Cuda);
  const bool IsMapped = Mapping && isTranslatable(*Mapping, Ctx);
  if (IsPortable && IsMapped && !Made.IsOpaque)
    return aliasPasted(*Mapping, Site, Ctx);
  if (Made.IsOpaque || (IsPortable && !Mapping) ||
      (IsMapped && Mapping->Hip == Made.Hip))
    return;
  const std::string Makes = "this macro makes '" + Made.Cuda + "', ";
  if (!Mapping) {
    Ctx.warn(Site.Name->Range, Makes + "and will make '" + Made.Hip +
                                   "'; make sure that it exists");
    return;
  }
  if (!IsMapped) {
    reportObstacle(Ctx, *Site.Name,
                   Makes + "which has no counterpart; see 'hipshift explain " +
                       Made.Cuda + "'");
    return;
  }
  const Token *Argument = Made.LastArgument;
  StringRef Tail = Mapping->Hip;
  const auto IsParameter = [&](const Token &T) {
    return T.is(P.Pieces.back()->Text) && !T.previous().is("#");
  };
  if (Argument && llvm::count_if(P.In->Body, IsParameter) == 1 &&
      Tail.consume_front(StringRef(Made.Hip).drop_back(Argument->Text.size())))
    Ctx.rewrite(Argument->Range,
                Makes + "which is '" + Mapping->Hip + "' in HIP",
                Fix().replace(*Argument, Tail));
  else
    reportObstacle(Ctx, *Site.Name,
                   Makes + "which is '" + Mapping->Hip +
                       "' in HIP; write that name out");
}

static void check(RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Macro &M : File->directives().Macros) {
      const bool IsHere = File == &Ctx.file();
      if (!M.IsFunctionLike ||
          (!IsHere && Ctx.file().uses(M.Name->Text).empty()) ||
          File->platformOf(*M.Name) == Platform::NvidiaOnly ||
          File->isFenced(M.Name->Range))
        continue;
      for (const Paste &P : findPastes(M, Ctx.mappings())) {
        if (!makesVendorNames(P, Ctx))
          continue;
        if (IsHere && !Ctx.target().IsPortable)
          renamePrefix(P, Ctx);
        for (const Call &Site : usesOf(M, Ctx.file()))
          checkUse(P, Site, Ctx);
      }
    }
}

extern const Rule ApiPastedName{
    .Id = "api-pasted-name",
    .Summary = "Translates names that a macro puts together with ##",
    .Documentation = R"(
The prefix is renamed, and each use of the macro is checked against the tables. An
argument is changed where HIP's name ends differently. Any other mismatch is
reported at the use.

```cuda
#define GPU(name) cuda##name  // before
GPU(DeviceProp) p;
#define GPU(name) hip##name   // after
GPU(DeviceProp_t) p;
```

A macro that makes only the project's own names stays. The arguments of a call
through a pasted name are not adjusted, and a use inside another macro is checked
only if it spells the argument out.
)",
    .Check = check,
};

} // namespace hipshift::rules
