//===- TypeMergedOverload.cpp - Two CUDA types, one HIP type --------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/Guards.h"
#include "Rules/Type/Detail/MergedOverloads.h"
#include "llvm/Support/Path.h"

namespace hipshift::rules {

static StringRef libraryOf(StringRef Name, const RuleContext &Ctx) {
  const NameMapping *Mapping = Ctx.mappings().findName(Name);
  return Mapping ? Mapping->Library : "";
}

static bool isSwitchedOff(const Overload &O) {
  const Branch *Around = O.File->branchOf(*O.Name);
  return O.File->platformOf(*O.Name) == Platform::NvidiaOnly ||
         (Around && Around->Arguments.size() == 1 &&
          Around->Arguments[0].is("0"));
}

/// Each of the two files must come to the same answer.
static bool yields(const Overload &Own, const Overload &Other,
                   const Difference &Types, const RuleContext &Ctx) {
  if (Own.File != Other.File)
    return llvm::is_contained(Ctx.unit().reachableFrom(*Own.File), Other.File);
  auto Rank = [&](const Overload &O, StringRef Type) {
    return std::tuple(O.File->branchOf(*O.Name) != nullptr,
                      libraryOf(Type, Ctx) == "driver", O.Name);
  };
  return Rank(Own, Types.InA) > Rank(Other, Types.InB);
}

/// Whether \p Argument has the first of the two types, if that is known.
static std::optional<bool>
hasFirstType(TokenRange Argument, const Difference &Types, RuleContext &Ctx) {
  auto Choose = [](StringRef Actual, StringRef First, StringRef Second) {
    return Actual.empty() || First == Second ||
                   (Actual != First && Actual != Second)
               ? std::nullopt
               : std::optional(Actual == First);
  };
  StringRef First = libraryOf(Types.InA, Ctx),
            Second = libraryOf(Types.InB, Ctx);
  std::optional<Call> Inner = parseCall(Argument.front());
  if (Argument.size() == 1 || (Inner && Inner->Close == &Argument.back()))
    if (StringRef Library = libraryOf(Argument.front().Text, Ctx);
        !Library.empty() && Ctx.isVendorName(Argument.front()))
      return Choose(Library, First, Second);
  if (Argument.size() == 1)
    for (StringRef Word : declaredType(Argument.front(), Ctx.file()))
      if (Word == Types.InA || Word == Types.InB)
        return Word == Types.InA;
  std::optional<TypeFact> Type = Ctx.facts().type(Argument).known();
  if (!Type || Type->What != TypeFact::Kind::Enum)
    return std::nullopt;
  return Choose(libraryOf(Type->Name, Ctx), First, Second);
}

/// Gives nothing unless every use of the name can be told to mean one of them.
static std::optional<Fix> rename(const Overload &Own, const Difference &Types,
                                 RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  StringRef Name = Own.Name->Text;
  auto IsElsewhere = [&](StringRef Word) {
    auto Mentions = [&](const SyntaxFile *Other) {
      return Other->path() != File.path() && !Other->uses(Word).empty();
    };
    return llvm::any_of(Ctx.unit().files(), Mentions) ||
           llvm::any_of(Ctx.unit().tree().inputs(), Mentions);
  };
  if (!Own.IsPlain || File.source().language() == Language::Header ||
      IsElsewhere(Name))
    return std::nullopt;
  StringRef Suffix = libraryOf(Types.InA, Ctx);
  std::string NewName =
      (Name + "_" +
       (Suffix.empty() || Suffix.contains(' ') ? "other" : Suffix.lower()))
          .str();
  while (!File.uses(NewName).empty() || IsElsewhere(NewName))
    NewName += '_';

  Fix Remedy;
  for (const Overload &Declared : findOverloads(File, Ctx.mappings(), Name))
    if (Declared.Signature == Own.Signature)
      Remedy.replace(*Declared.Name, NewName);
  for (const Token *Use : File.uses(Name)) {
    if (const Function *Around = File.functionOf(*Use);
        Around && Around->Name == Use)
      continue;
    std::optional<Call> Made = parseCall(*Use);
    if (!Made || Made->Arguments.size() <= Types.Parameter ||
        Made->Arguments[Types.Parameter].empty())
      return std::nullopt;
    std::optional<bool> IsOwn =
        hasFirstType(Made->Arguments[Types.Parameter], Types, Ctx);
    if (!IsOwn)
      return std::nullopt;
    if (*IsOwn)
      Remedy.replace(*Use, NewName);
  }
  return Remedy;
}

static void separate(const Overload &Own, const Overload &Other,
                     const Difference &Types, RuleContext &Ctx) {
  std::string Cause =
      ("'" + Types.InA + "' and '" + Types.InB + "' are one type in HIP").str();
  bool IsSame = haveSameBody(Own, Other, Ctx.mappings());
  if (std::optional<Fix> Renamed = rename(Own, Types, Ctx))
    return Ctx.rewrite(Own.Name->Range, Cause, std::move(*Renamed));
  if (!canGuard({Own.Tokens.begin(), Own.Body}) ||
      Own.Tokens.front().Branch != Own.Tokens.back().Branch)
    return Ctx.error(Own.Name->Range,
                     Cause +
                         ", so this is defined twice; give it another name");

  // HIP merges the types on NVIDIA too, apart from CUdeviceptr and `void *`.
  bool NvidiaKeepsBoth = Ctx.target().IsPortable || Types.InA.ends_with("*") ||
                         Types.InB.ends_with("*");
  Fix Remedy = guard(Ctx.file(), Own.Tokens,
                     (NvidiaKeepsBoth ? "#if !defined(__HIP_PLATFORM_AMD__) // "
                                      : "#if 0 // ") +
                         Cause + ".");
  if (IsSame &&
      (!Other.File->branchOf(*Other.Name) ||
       (Own.File == Other.File && Own.Name->Branch == Other.Name->Branch)))
    Ctx.rewrite(Own.Name->Range, Cause, std::move(Remedy));
  else
    Ctx.warn(
        Own.Name->Range,
        Cause +
            ", so this definition is left out; make sure that the one for '" +
            Types.InB + "' serves both",
        std::move(Remedy));
}

static bool isSharedByLinker(const Overload &O) {
  const TokenRange Head(O.Tokens.begin(), O.Name);
  return O.Body && O.IsPlain && mentions(Head, "inline") &&
         !mentions(Head, "static");
}

/// Warns if \p Own takes a driver's type, and becomes the same inline function
/// as one that it never meets.
static void checkOtherUnits(const Overload &Own, RuleContext &Ctx) {
  for (const SyntaxFile *File : Ctx.unit().tree().inputs()) {
    if (File->path() == Ctx.file().path() ||
        File->uses(Own.Name->Text).empty() ||
        llvm::is_contained(Ctx.unit().files(), File) ||
        llvm::any_of(Ctx.unit().reachableFrom(*File), [&](const auto *Reached) {
          return Reached->path() == Ctx.file().path();
        }))
      continue;
    for (const Overload &Other :
         findOverloads(*File, Ctx.mappings(), Own.Name->Text))
      if (const std::optional<Difference> Types =
              findMerge(Own, Other, Ctx.mappings());
          Types && isSharedByLinker(Other) &&
          libraryOf(Types->InA, Ctx) == "driver" &&
          !haveSameBody(Own, Other, Ctx.mappings()))
        return Ctx.warn(Own.Name->Range,
                        "'" + Types->InA + "' and '" + Types->InB +
                            "' are one type in HIP, so the linker may take "
                            "this for the function in '" +
                            llvm::sys::path::filename(File->path()) +
                            "'; give it another name");
  }
}

static void check(RuleContext &Ctx) {
  auto IsDefined = [](const Overload &O) {
    return O.Body && !isSwitchedOff(O);
  };
  for (const Overload &Own : findOverloads(Ctx.file(), Ctx.mappings())) {
    if (!IsDefined(Own))
      continue;
    if (isSharedByLinker(Own))
      checkOtherUnits(Own, Ctx);
    std::vector<Overload> Others;
    for (const SyntaxFile *File : Ctx.unit().files())
      if (File->uses(Own.Name->Text).size() > (File == Own.File))
        llvm::append_range(
            Others, findOverloads(*File, Ctx.mappings(), Own.Name->Text));
    for (const Overload &Other : llvm::make_filter_range(Others, IsDefined))
      if (std::optional<Difference> Types =
              findMerge(Own, Other, Ctx.mappings());
          Types && yields(Own, Other, *Types, Ctx)) {
        separate(Own, Other, *Types, Ctx);
        break;
      }
  }
}

extern const Rule TypeMergedOverload{
    .Id = "type-merged-overload",
    .Summary = "Separates overloads on CUDA types that are one type in HIP",
    .Documentation = R"(
`CUresult` and `cudaError_t` both become `hipError_t`, and so it goes for many
types of the driver and the runtime. Two overloads on such a pair would be one
function, defined twice. One is renamed, with its callers:

```cuda
const char *describe(CUresult rc);           // before
const char *describe_driver(hipError_t rc);  // after
```

type-merged-argument separates most specialisations. For the others, for an
operator or a member, or where a caller is a macro, a template or another file,
one definition is left out by an `#if`, with a warning unless the two are the same.

Two inline functions that differ, in files of which neither includes the other, get a
warning too.
)",
    .Check = check,
};

} // namespace hipshift::rules
