//===- Slice.cpp - The part of a unit that a question depends on ----------===//

#include "Facts/Slice.h"
#include "Facts/Prelude.h"
#include "Facts/Pruning.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"
#include "Syntax/Templates.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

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
         llvm::any_of(M.Body, [](const Token &T) {
           return T.is("{") && !T.partner() && !T.previous().is("=");
         });
}

/// A glob for the names that the pastes from \p First on can make.
static std::string pastedPattern(const Token &First, const Macro &In) {
  std::string Pattern;
  for (const Token *T = &First;; T += 2) {
    if (!T->isIdentifier() && T->What != Token::Kind::Number)
      return "";
    Pattern += In.hasParameter(T->Text) ? "*" : T->Text;
    if (!T->next().is("##"))
      return Pattern;
  }
}

static bool isArithmetic(const Token &T) {
  return T.isOneOf({"+", "-", "*", "/", "+=", "-=", "*=", "/="});
}

/// The symbol of \p P, if that is one of the many operators on vectors which a
/// program tends to have. It matters only to code that has this symbol too.
static StringRef symbolOf(const Piece &P) {
  const Function *F = P.Body ? P.File->functionOf(*P.Body) : nullptr;
  return F && F->Name->is("operator") && isArithmetic(F->Name->next())
             ? F->Name->next().Text
             : "";
}

static bool isExplicitInstantiation(const Piece &P) {
  return P.Tokens.front().is("template") && !P.Tokens.front().next().is("<");
}

/// A file that is included in a class or a function has no pieces.
static bool includesInBrackets(const SyntaxFile &File, UnitPieces &Pieces) {
  return llvm::any_of(File.directives().Includes, [&](const Include &I) {
    const Piece *Around = Pieces.around(*I.Name, File);
    const Token &Next = skipDirectives(*I.Name);
    return Around &&
           (Next.ToPartner < 0 ||
            (Next.enclosing() && holds(Around->Tokens, *Next.enclosing()))) &&
           Pieces.unit().tree().resolve(File, I);
  });
}

/// The unit's file, and those through which the root includes it.
static SmallVector<const SyntaxFile *>
withIncluders(const TranslationUnit &Unit) {
  SmallVector<const SyntaxFile *> Files{&Unit.file()};
  while (Files.back() != &Unit.root())
    Files.push_back(Unit.tree().includers(*Files.back()).front());
  return Files;
}

class Slice::Builder {
public:
  Builder(Slice &Result, const SitesByPiece &Sites, bool Instantiates)
      : Result(Result), Pieces(Result.Pieces), Sites(Sites),
        Instantiates(Instantiates) {}

  void keepSitesIn(const SyntaxFile &File) {
    for (const Piece &P : Pieces.in(File))
      if (Sites.contains(&P) || isExplicitInstantiation(P))
        keep(P);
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
      IsSound &= !includesInBrackets(*File, Pieces);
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
  void keep(const Piece &P) {
    auto [Entry, IsNew] = Kept.try_emplace(&P);
    if (!IsNew)
      return;
    Entry->second = prune(P, Sites.lookup(&P), Pieces.macros(), Instantiates);
    const Token *Unread = P.Tokens.begin();
    for (Omission &Left : Entry->second) {
      use(TokenRange(Unread, Left.Tokens.begin()));
      Unread = Left.Tokens.end();
      if (llvm::any_of(Left.Names, [&](StringRef Name) {
            return Result.Names.contains(Name);
          }))
        use(std::exchange(Left.Tokens, {}));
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
      if (T.isIdentifier() ||
          (isArithmetic(T) && !isBuiltinType(T.previous()) &&
           !holds(prelude().tokens(), T)))
        use(T.Text);
      else if (T.is("<<<") ||
               (T.isOneOf({"<", "<<"}) && T.next().Text.starts_with("<")))
        use("cudaConfigureCall");
  }

  void useNamesLike(const std::string &Glob) {
    if (!Pasted.insert(Glob).second)
      return;
    std::optional<llvm::GlobPattern> Pattern =
        llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
    auto UseIfMatching = [&](StringRef Name) {
      if (Pattern && Pattern->match(Name))
        use(Name);
    };
    llvm::for_each(Pieces.byName().keys(), UseIfMatching);
    llvm::for_each(Locals.keys(), UseIfMatching);
    llvm::for_each(Pieces.macros().names(), UseIfMatching);
  }

  void follow(StringRef Name) {
    for (const Piece *P : Pieces.byName().lookup(Name))
      if (StringRef Symbol = symbolOf(*P);
          Symbol.empty() || Result.Names.contains(Symbol))
        keep(*P);
      else
        BySymbol[Symbol].push_back(P);
    for (const Piece *P : BySymbol.lookup(Name))
      keep(*P);
    for (Omission *Local : Locals.lookup(Name))
      use(std::exchange(Local->Tokens, {}));
    for (const Macro *M : Pieces.macros().find(Name)) {
      IsSound &= !hidesScope(*M);
      use(M->Body);
      for (const Token &T : M->Body)
        if (T.next().is("##") && !T.previous().is("##"))
          useNamesLike(pastedPattern(T, *M));
        else if (T.is("=") && T.previous().is("##"))
          for (StringRef Symbol : {"+=", "-=", "*=", "/="})
            use(Symbol);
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
  const SitesByPiece &Sites;
  bool Instantiates;
  /// Whether the pieces are what they seem. If not, everything is kept.
  bool IsSound = true;
  /// With what each still lacks. An omission that was needed after all is
  /// empty.
  llvm::DenseMap<const Piece *, std::vector<Omission>> Kept;
  /// The declarations among the statements around the sites.
  llvm::DenseMap<StringRef, SmallVector<Omission *, 1>> Locals;
  /// The operators whose operands' type is used, and that wait for their
  /// symbol.
  PiecesByName BySymbol;
  llvm::StringSet<> Pasted;
  SmallVector<StringRef, 0> Pending;
};

Slice::Slice(UnitPieces &Pieces) : Pieces(Pieces) {
  SmallVector<const SyntaxFile *> Files = withIncluders(Pieces.unit());
  SitesByPiece None;
  Builder Build(*this, None, llvm::any_of(Files, [&](const SyntaxFile *File) {
    return mayInstantiate(*File, Pieces.unit());
  }));
  for (const SyntaxFile *File : Files)
    Build.keepAll(*File);
  Build.finish();
}

Slice::Slice(UnitPieces &Pieces, const SitesByPiece &Sites) : Pieces(Pieces) {
  Builder Build(*this, Sites, /*Instantiates=*/false);
  for (const SyntaxFile *File : withIncluders(Pieces.unit()))
    Build.keepSitesIn(*File);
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
