//===- Slice.cpp - The part of a unit that a question depends on ----------===//

#include "Facts/Slice.h"
#include "Facts/Pieces.h"
#include "Facts/Prelude.h"
#include "Syntax/Templates.h"
#include <deque>

namespace hipshift {

/// What the language, a launch or a placeholder uses without naming it.
constexpr StringLiteral ImplicitNames[] = {
    "begin",         "end",        "get",       "initializer_list",
    "tuple_element", "tuple_size", "type_info", "cudaConfigureCall",
    "cudaError_t",   "CUresult",   "__opaque"};

static ArrayRef<Piece> preludePieces() {
  static const std::vector<Piece> Pieces =
      cutIntoPieces(prelude(), MacroTable({}));
  return Pieces;
}

static SmallVector<const SyntaxFile *>
withPrelude(const TranslationUnit &Unit) {
  SmallVector<const SyntaxFile *> Files(Unit.files());
  Files.push_back(&prelude());
  return Files;
}

/// Whether \p M opens a class or a function, so that the declarations after its
/// uses are not at namespace scope, as they seem to be.
static bool hidesScope(const Macro &M) {
  return !mentions(M.Body, "namespace") && !mentions(M.Body, "extern") &&
         llvm::any_of(M.Body,
                      [](const Token &T) { return T.is("{") && !T.partner(); });
}

/// What every name that \p Paste can make contains.
static StringRef fixedPart(const Token &Paste, const Macro &In) {
  for (const Token *Side : {&Paste.previous(), &Paste.next()})
    if (!In.hasParameter(Side->Text))
      return Side->Text;
  return "";
}

/// Whether \p T is the second `A` of `A::A`, `A<T>::A` or `A::~A`.
static bool endsConstructorName(const Token &T) {
  if (!T.previous().is("::"))
    return T.previous().is("~");
  const Token *Less = findOpeningAngle(T.previous(2));
  return (Less ? Less->previous() : T.previous(2)).is(T.Text);
}

class Slice::Builder {
public:
  Builder(Slice &Result, const TranslationUnit &Unit, bool Instantiates)
      : Result(Result), Unit(Unit), Macros(withPrelude(Unit)),
        Instantiates(Instantiates) {
    add(prelude(), preludePieces());
    for (const SyntaxFile *File : Unit.files())
      add(*File, Storage.emplace_back(cutIntoPieces(*File, Macros)));
    for (StringRef Name : ImplicitNames)
      use(Name);
  }

  void keepAround(const Token &Site) {
    ArrayRef<Piece> All = Pieces[&Unit.file()];
    const Piece *Around = llvm::partition_point(
        All, [&](const Piece &P) { return P.Tokens.end() <= &Site; });
    if (Around != All.end())
      keep(*Around, Part::Whole);
  }

  void keepAll(const SyntaxFile &File) {
    for (const Piece &P : Pieces[&File])
      keep(P, Part::Whole);
  }

  void finish() {
    while (!Pending.empty())
      follow(Pending.pop_back_val());
    if (!IsSound) {
      for (const SyntaxFile *File : Unit.files()) {
        Result.Names.insert_range(File->names().keys());
        Result.KeptTokens += File->tokens().size();
      }
      return;
    }
    for (auto [File, All] : Pieces)
      for (const Piece &P : All)
        if (Part Has = Kept.lookup(&P); Has == Part::None)
          Result.Gaps[File].push_back(spanOf(P.Tokens));
        else if (Has == Part::Head)
          Result.Gaps[File].push_back(
              {P.Body->Range.End, P.Tokens.back().Range.Begin});
  }

private:
  enum class Part { None, Head, Whole };

  void add(const SyntaxFile &File, ArrayRef<Piece> All) {
    Pieces[&File] = All;
    for (const Piece &P : All) {
      for (StringRef Name : P.Names)
        ByName[Name].push_back(&P);
      if (P.Names.empty())
        keep(P, neededPart(P));
    }
    // A file that is included in a class or a function has no pieces.
    for (const Include &I : File.directives().Includes) {
      const Piece *Around = llvm::partition_point(
          All, [&](const Piece &P) { return P.Tokens.end() <= I.Name; });
      IsSound &= Around == All.end() || !holds(Around->Tokens, *I.Name);
    }
  }

  /// A body matters to its callers if it gives them a value or a type. That of
  /// a constructor or destructor decides whether an object is plain data.
  Part neededPart(const Piece &P) const {
    auto NeedsBody = [&](const Token &T) {
      return T.isOneOf({"constexpr", "consteval", "auto"}) ||
             (Instantiates && T.is("template")) || endsConstructorName(T);
    };
    return !P.Body || llvm::any_of(TokenRange(P.Tokens.begin(), P.Body),
                                   [&](const Token &T) {
                                     return NeedsBody(T) ||
                                            Macros.expandsTo(T, NeedsBody);
                                   })
               ? Part::Whole
               : Part::Head;
  }

  void keep(const Piece &P, Part Needed) {
    Part &Has = Kept[&P];
    if (Has >= Needed)
      return;
    Has = Needed;
    use(Needed == Part::Whole ? P.Tokens
                              : TokenRange(P.Tokens.begin(), P.Body));
  }

  void use(StringRef Name) {
    if (Result.Names.insert(Name).second)
      Pending.push_back(Name);
  }

  void use(TokenRange Tokens) {
    Result.KeptTokens += Tokens.size();
    for (const Token &T : Tokens)
      if (T.isIdentifier())
        use(T.Text);
  }

  void useNamesWith(StringRef Text) {
    auto UseIfMatching = [&](StringRef Name) {
      if (Name.contains(Text))
        use(Name);
    };
    if (!Pasted.insert(Text).second)
      return;
    llvm::for_each(ByName.keys(), UseIfMatching);
    llvm::for_each(Macros.names(), UseIfMatching);
  }

  void follow(StringRef Name) {
    if (auto Found = ByName.find(Name); Found != ByName.end())
      for (const Piece *P : Found->second)
        keep(*P, neededPart(*P));
    for (const Macro *M : Macros.find(Name)) {
      IsSound &= !hidesScope(*M);
      use(M->Body);
      for (const Token &T : M->Body)
        if (T.is("##"))
          useNamesWith(fixedPart(T, *M));
    }
  }

  Slice &Result;
  const TranslationUnit &Unit;
  MacroTable Macros;
  bool Instantiates;
  /// Whether the pieces are what they seem. If not, everything is kept.
  bool IsSound = true;
  std::deque<std::vector<Piece>> Storage;
  llvm::DenseMap<const SyntaxFile *, ArrayRef<Piece>> Pieces;
  llvm::DenseMap<StringRef, SmallVector<const Piece *, 1>> ByName;
  llvm::DenseMap<const Piece *, Part> Kept;
  llvm::DenseSet<StringRef> Pasted;
  SmallVector<StringRef, 0> Pending;
};

Slice::Slice(const TranslationUnit &Unit, ArrayRef<const Token *> Sites)
    : Subject(Unit.file()) {
  SmallVector<const SyntaxFile *> Whole;
  if (Sites.empty())
    for (Whole = {&Subject}; Whole.back() != &Unit.root();)
      Whole.push_back(Unit.tree().includers(*Whole.back()).front());
  Builder Build(*this, Unit, llvm::any_of(Whole, [&](const SyntaxFile *File) {
    return mayInstantiate(*File, Unit);
  }));
  for (const Token *Site : Sites)
    Build.keepAround(*Site);
  for (const SyntaxFile *File : Whole)
    Build.keepAll(*File);
  Build.finish();
}

ArrayRef<Span> Slice::gapsIn(const SyntaxFile &File) const {
  auto Found = Gaps.find(&File);
  if (Found == Gaps.end())
    return {};
  return Found->second;
}

bool Slice::keeps(const Token &T) const {
  ArrayRef<Span> All = gapsIn(Subject);
  const Span *Next = llvm::partition_point(
      All, [&](Span Gap) { return Gap.End <= T.Range.Begin; });
  return Next == All.end() || !Next->contains(T.Range.Begin);
}

} // namespace hipshift
