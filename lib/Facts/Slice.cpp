//===- Slice.cpp - The part of a unit that a question depends on ----------===//

#include "Facts/Slice.h"
#include "Facts/Pruning.h"
#include "Syntax/Templates.h"

namespace hipshift {

/// What the language or a placeholder uses without naming it.
constexpr StringLiteral ImplicitNames[] = {
    "begin",         "end",        "get",       "initializer_list",
    "tuple_element", "tuple_size", "type_info", "cudaError_t",
    "CUresult",      "__opaque"};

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

class Slice::Builder {
public:
  Builder(Slice &Result, bool Instantiates)
      : Result(Result), Pieces(Result.Pieces), Instantiates(Instantiates) {}

  void keepAround(SmallVector<const Token *> Sites) {
    llvm::sort(Sites);
    for (ArrayRef<const Token *> Rest = Sites; !Rest.empty();) {
      const Piece *P = Pieces.around(*Rest.front(), Pieces.unit().file());
      if (!P) {
        Rest.consume_front();
        continue;
      }
      ArrayRef<const Token *> Inside = Rest.take_while(
          [&](const Token *Site) { return holds(P->Tokens, *Site); });
      keep(*P, Inside);
      Rest = Rest.drop_front(Inside.size());
    }
  }

  void keepAll(const SyntaxFile &File) {
    for (const Piece &P : Pieces.in(File))
      if (Kept.try_emplace(&P).second)
        use(P.Tokens);
  }

  void finish() {
    for (StringRef Name : ImplicitNames)
      use(Name);
    for (const SyntaxFile *File : Pieces.files()) {
      for (const Piece &P : Pieces.in(*File))
        if (P.Names.empty())
          keep(P);
      // A file that is included in a class or a function has no pieces.
      for (const Include &I : File->directives().Includes)
        IsSound &= !Pieces.around(*I.Name, *File);
    }
    while (!Pending.empty())
      follow(Pending.pop_back_val());

    for (const SyntaxFile *File : Pieces.files())
      if (IsSound) {
        Result.Gaps[File] = gapsIn(*File);
      } else {
        Result.Names.insert_range(File->names().keys());
        Result.KeptTokens += File->tokens().size();
      }
  }

private:
  void keep(const Piece &P, ArrayRef<const Token *> Sites = {}) {
    auto [Entry, IsNew] = Kept.try_emplace(&P);
    if (!IsNew)
      return;
    Entry->second = prune(P, Sites, Pieces.macros(), Instantiates);
    const Token *Unread = P.Tokens.begin();
    for (Omission &Left : Entry->second) {
      use(TokenRange(Unread, Left.Tokens.begin()));
      Unread = Left.Tokens.end();
      for (StringRef Name : Left.Names)
        Locals[Name].push_back(&Left);
    }
    use(TokenRange(Unread, P.Tokens.end()));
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
      else if (T.is("<<<") ||
               (T.isOneOf({"<", "<<"}) && T.next().Text.starts_with("<")))
        use("cudaConfigureCall");
  }

  void useNamesWith(StringRef Text) {
    auto UseIfMatching = [&](StringRef Name) {
      if (Name.contains(Text))
        use(Name);
    };
    if (!Pasted.insert(Text).second)
      return;
    llvm::for_each(Pieces.byName().keys(), UseIfMatching);
    llvm::for_each(Locals.keys(), UseIfMatching);
    llvm::for_each(Pieces.macros().names(), UseIfMatching);
  }

  void follow(StringRef Name) {
    for (const Piece *P : Pieces.byName().lookup(Name))
      keep(*P);
    for (Omission *Local : Locals.lookup(Name))
      use(std::exchange(Local->Tokens, {}));
    for (const Macro *M : Pieces.macros().find(Name)) {
      IsSound &= !hidesScope(*M);
      use(M->Body);
      for (const Token &T : M->Body)
        if (T.is("##"))
          useNamesWith(fixedPart(T, *M));
    }
  }

  std::vector<Span> gapsIn(const SyntaxFile &File) {
    std::vector<Span> Gaps;
    for (const Piece &P : Pieces.in(File)) {
      auto Found = Kept.find(&P);
      if (Found == Kept.end()) {
        Gaps.push_back(spanOf(P.Tokens));
        continue;
      }
      for (const Omission &Left : Found->second)
        if (!Left.Tokens.empty())
          Gaps.push_back(spanOf(Left.Tokens));
    }
    return Gaps;
  }

  Slice &Result;
  UnitPieces &Pieces;
  bool Instantiates;
  /// Whether the pieces are what they seem. If not, everything is kept.
  bool IsSound = true;
  /// With what each still lacks. An omission that was needed after all is
  /// empty.
  llvm::DenseMap<const Piece *, std::vector<Omission>> Kept;
  /// The declarations among the statements around the sites.
  llvm::DenseMap<StringRef, SmallVector<Omission *, 1>> Locals;
  llvm::DenseSet<StringRef> Pasted;
  SmallVector<StringRef, 0> Pending;
};

Slice::Slice(UnitPieces &Pieces, ArrayRef<const Token *> Sites)
    : Pieces(Pieces) {
  const TranslationUnit &Unit = Pieces.unit();
  SmallVector<const SyntaxFile *> Whole;
  if (Sites.empty())
    for (Whole = {&Unit.file()}; Whole.back() != &Unit.root();)
      Whole.push_back(Unit.tree().includers(*Whole.back()).front());
  Builder Build(*this, llvm::any_of(Whole, [&](const SyntaxFile *File) {
    return mayInstantiate(*File, Unit);
  }));
  Build.keepAround(llvm::to_vector_of<const Token *>(Sites));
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

bool Slice::keeps(const Token &Site) const {
  const SyntaxFile &File = Pieces.unit().file();
  const Piece *Around =
      isInBody(Site, File) ? nullptr : Pieces.around(Site, File);
  Span Needed = Around ? spanOf(Around->Tokens) : Site.Range;
  ArrayRef<Span> All = gapsIn(File);
  const Span *Next = llvm::partition_point(
      All, [&](Span Gap) { return Gap.End <= Needed.Begin; });
  return Next == All.end() || Next->Begin >= Needed.End;
}

} // namespace hipshift
