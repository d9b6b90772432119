//===- DialectQualifier.cpp - Qualifiers on one declaration only ----------===//

#include "Rules/Dialect/Detail/FunctionEdits.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {
namespace {

struct Declared {
  const SyntaxFile &File;
  const Function &What;

  TokenRange specifiers() const { return {What.Head.begin(), What.Name}; }

  /// `template <>`, or an explicit instantiation.
  bool isSpecialisation() const {
    return llvm::any_of(specifiers(), [](const Token &T) {
      return T.is("template") && (!T.next().is("<") || T.next(2).is(">"));
    });
  }

  /// The class or namespace that the function is a member of.
  StringRef owner() const {
    if (!What.qualifier().empty())
      return What.qualifier();
    bool IsFriend = mentions(specifiers(), "friend");
    for (const Scope &S : llvm::reverse(File.outline().Scopes))
      if (holds(contentsOf(*S.Body), *What.Name) &&
          S.Body->previous().What != Token::Kind::String &&
          !(IsFriend && S.What == Scope::Kind::Class))
        return S.Name.empty() ? File.path() : S.Name;
    return "";
  }

  /// The operator, the parameters' types and a final `const`.
  SmallVector<StringRef, 16> signature() const {
    SmallVector<StringRef, 16> Words{What.Name->previous().is("~") ? "~" : ""};
    if (What.Name->is("operator"))
      for (const Token &T : TokenRange(What.Name, What.Parameters))
        Words.push_back(T.Text);
    for (TokenRange Parameter : splitList(contentsOf(*What.Parameters)).Items) {
      Parameter =
          Parameter.take_until([](const Token &T) { return T.is("="); });
      bool HasType = false;
      for (const Token &T : Parameter) {
        bool IsName = HasType && T.isIdentifier() && !isBuiltinType(T) &&
                      !T.previous().is("::") &&
                      (&T == &Parameter.back() || T.next().is("["));
        HasType |= T.isIdentifier() && !isSpecifier(T);
        if (!IsName && !T.isOneOf({"const", "__restrict__", "void"}))
          Words.push_back(T.Text);
      }
      Words.push_back(",");
    }
    if (Words.size() == 2 && Words[1] == ",") // `f(void)`
      Words.pop_back();
    Words.push_back(What.Head.end()->is("const") ? "const" : "");
    return Words;
  }
};

} // namespace

static size_t parameterCount(const Function &F) {
  return splitList(contentsOf(*F.Parameters)).Items.size();
}

/// Whether a definition and a declaration that have no namesake differ only in
/// how they spell their parameters' types.
static bool mayDifferByAlias(const Declared &Ours, const Declared &Other,
                             const TranslationUnit &Unit) {
  // Whether an alias in one list is made from a type that the other names.
  const auto Respells = [&](const Function &F, const Function &Plain) {
    const auto IsInPlain = [&](const Token &Word) {
      return Word.isIdentifier() && !Word.is("const") &&
             mentions(contentsOf(*Plain.Parameters), Word.Text);
    };
    return llvm::any_of(contentsOf(*F.Parameters), [&](const Token &T) {
      return llvm::any_of(Unit.declarations(T.Text), [&](const Declaration &D) {
        return D.What == Declaration::Kind::TypeAlias &&
               llvm::any_of(D.Type, IsInPlain);
      });
    });
  };
  return Ours.What.Body && !Other.What.Body &&
         Unit.declarations(Ours.What.Name->Text).size() == 2 &&
         parameterCount(Ours.What) == parameterCount(Other.What) &&
         Respells(Ours.What, Other.What) != Respells(Other.What, Ours.What);
}

static bool isSameFunction(const Declared &Ours, const Declared &Other,
                           const TranslationUnit &Unit) {
  if (Ours.isSpecialisation())
    return !Other.isSpecialisation() &&
           parameterCount(Ours.What) == parameterCount(Other.What) &&
           Ours.owner() == Other.owner() &&
           (mentions(Other.specifiers(), "template") ||
            !Ours.What.qualifier().empty());
  // Two definitions, or two #if branches, do not redeclare each other.
  bool AreVersions =
      (Ours.What.Body && Other.What.Body) ||
      (Ours.File.branchOf(*Ours.What.Name) &&
       Other.File.branchOf(*Other.What.Name) && &Ours.File == &Other.File &&
       Ours.What.Name->Branch != Other.What.Name->Branch);
  return !AreVersions && !Other.isSpecialisation() &&
         (Ours.signature() == Other.signature() ||
          mayDifferByAlias(Ours, Other, Unit)) &&
         Ours.owner() == Other.owner();
}

/// The qualifiers that \p Other has and \p Ours lacks, as \p Other spells them.
static std::string missingQualifiers(const Declared &Ours,
                                     const Declared &Other,
                                     const TranslationUnit &Unit) {
  std::optional<TranslationUnit> Includer;
  if (!llvm::is_contained(Unit.files(), &Other.File))
    Includer.emplace(Other.File, Unit.tree());
  const TranslationUnit &Theirs = Includer ? *Includer : Unit;

  std::string Missing;
  for (const Token &T : Other.specifiers()) {
    std::string Words;
    for (StringRef Word : {"__host__", "__device__"})
      if (!T.InDirective && Theirs.canExpandTo(T, Word) &&
          !Unit.canExpandTo(Ours.specifiers(), Word))
        Words += (Word + " ").str();
    // The user's macro may also hide the words from host compilers.
    bool MacroServes =
        llvm::any_of(Unit.macros(T.Text),
                     [](auto M) { return !M.Definition->IsFunctionLike; }) &&
        !Unit.canExpandTo(T, "inline") &&
        !Unit.canExpandTo(T, "__forceinline__") &&
        !Unit.canExpandTo(T, "static");
    Missing += MacroServes && !Words.empty() ? (T.Text + " ").str() : Words;
  }
  // `__host__` alone is the default.
  return Missing == "__host__ " &&
                 !Unit.canExpandTo(Ours.specifiers(), "__device__")
             ? ""
             : Missing;
}

/// Whether \p A and \p B are included in opposite branches of one #if.
static bool areAlternatives(const SyntaxFile &A, const SyntaxFile &B,
                            const TranslationUnit &Unit) {
  const auto Brings = [&](const SyntaxFile &From, const Include &I,
                          const SyntaxFile &Header) {
    const SyntaxFile *Named = Unit.tree().resolve(From, I);
    return Named && llvm::is_contained(Unit.reachableFrom(*Named), &Header);
  };
  for (const SyntaxFile *From : Unit.files())
    for (const Include &I : From->directives().Includes)
      if (From->branchOf(I.header()) && Brings(*From, I, A) &&
          !Brings(*From, I, B) &&
          llvm::any_of(From->directives().Includes, [&](const Include &J) {
            return From->areAlternatives(I.header(), J.header()) &&
                   Brings(*From, J, B) && !Brings(*From, J, A);
          }))
        return true;
  return false;
}

/// Whether the function has a back end for the CPU: a host source and another
/// file both define it.
static bool hasHostTwin(const Declared &Ours, const Declared &Other,
                        const TranslationUnit &Unit) {
  SmallVector<Language, 2> Definers;
  for (const SyntaxFile *File : Unit.tree().compiledWith(Other.File))
    if (llvm::any_of(File->uses(Ours.What.Name->Text), [&](const Token *Use) {
          const Function *F = File->functionOf(*Use);
          return F && F->Name == Use && F->Body &&
                 Declared{*File, *F}.signature() == Ours.signature() &&
                 Declared{*File, *F}.owner() == Ours.owner();
        }))
      Definers.push_back(File->source().language());
  return Definers.size() > 1 && (llvm::is_contained(Definers, Language::Cxx) ||
                                 llvm::is_contained(Definers, Language::C));
}

/// Whether \p Ours is the version for a build that does not see \p Other.
static bool isOfOtherBackEnd(const Declared &Ours, const Declared &Other,
                             const TranslationUnit &Unit) {
  if (&Ours.File == &Other.File)
    return false;
  const bool IsCudaFile = Ours.File.source().language() == Language::Cuda ||
                          Ours.File.path().ends_with(".cuh");
  return areAlternatives(Ours.File, Other.File, Unit) ||
         (!IsCudaFile && hasHostTwin(Ours, Other, Unit));
}

static void checkFunction(const Declared &Ours,
                          ArrayRef<const SyntaxFile *> Files,
                          RuleContext &Ctx) {
  for (const SyntaxFile *File : Files)
    for (const Token *Use : File->uses(Ours.What.Name->Text)) {
      const Function *Other = File->functionOf(*Use);
      if (!Other || Other->Name != Use || Other == &Ours.What ||
          File->platformOf(*Use) == Platform::NvidiaOnly ||
          !isSameFunction(Ours, {*File, *Other}, Ctx.unit()))
        continue;
      std::string Missing =
          missingQualifiers(Ours, {*File, *Other}, Ctx.unit());
      if (!Missing.empty() &&
          !isOfOtherBackEnd(Ours, {*File, *Other}, Ctx.unit()))
        return Ctx.rewrite(Ours.What.Name->Range,
                           "only nvcc takes '" + StringRef(Missing).rtrim() +
                               "' from another declaration",
                           addQualifiers(Ours.What, Missing, Ctx));
    }
}

static void check(RuleContext &Ctx) {
  SmallVector<const SyntaxFile *> Files(Ctx.unit().files());
  // A header's functions may be defined by the files that include it.
  for (const SyntaxFile *Includer : Ctx.unit().tree().includers(Ctx.file()))
    if (Includer->source().language() != Language::Cxx &&
        !llvm::is_contained(Files, Includer))
      Files.push_back(Includer);
  if (llvm::all_of(Files, [](const SyntaxFile *File) {
        return File->uses("__device__").empty();
      }))
    return;

  for (const Function &F : Ctx.file().outline().Functions) {
    // An unknown macro may well be the qualifiers.
    bool MayHideQualifiers =
        llvm::any_of(TokenRange(F.Head.begin(), F.Name), [&](const Token &T) {
          return T.isIdentifier() && T.Text.contains('_') &&
                 T.Text == T.Text.upper() &&
                 Ctx.unit().macros(T.Text).empty() && T.next().isIdentifier() &&
                 &T.next() != F.Name;
        });
    if (!MayHideQualifiers && !mentions(F.Head, "__global__") &&
        !mentions(F.Head, "HIPSHIFT_HOST_DEVICE") &&
        !mentions(F.Head, "HIPSHIFT_DEVICE") &&
        Ctx.unit().spaceOf(F) != ExecutionSpace::HostDevice)
      checkFunction({Ctx.file(), F}, Files, Ctx);
  }
}

extern const Rule DialectQualifier{
    .Id = "dialect-qualifier",
    .Summary =
        "Repeats __host__ and __device__ on every declaration of a function",
    .Documentation = R"(
nvcc merges the execution-space qualifiers of a function's declarations, and gives
a template's to its specialisations. To Clang, each spelling is another overload,
so the build fails, or the link does.

```cuda
struct Line { __device__ float at(float x); };
float Line::at(float x) { return x; }             // before
__device__ float Line::at(float x) { return x; }  // after
```

A file that host compilers can read gets `HIPSHIFT_HOST_DEVICE` or `HIPSHIFT_DEVICE`,
which they do not see.

Declarations are matched by how their parameters' types are spelled. A CPU back
end's function of the same name stays as it is.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
