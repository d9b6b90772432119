//===- CallChains.cpp - The code that instantiates a site -----------------===//

#include "Facts/CallChains.h"
#include "Facts/Pruning.h"
#include "Syntax/Statements.h"
#include "Syntax/Templates.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

static bool isCalledImplicitly(const Function &F, const SyntaxFile &File) {
  return F.Name->isOneOf({"operator", "begin", "end", "get"}) ||
         namesConstructor(*F.Name, File);
}

static StringRef classOf(const Function &F, const SyntaxFile &File) {
  const Token *Brace = F.Name->enclosing();
  const Scope *In = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  return In && In->What == Scope::Kind::Class ? In->Name : F.qualifier();
}

/// The calls of a generic lambda are statements that name nothing we follow.
static bool hasGenericLambda(const Function &F) {
  return llvm::any_of(F.tokens(), [](const Token &T) {
    const Token *Open = T.enclosing();
    return (T.is("]") && T.next().is("<") &&
            T.next(2).isOneOf({"class", "typename"})) ||
           (T.is("auto") && Open && Open->is("(") &&
            !conditionOf(Open->previous()));
  });
}

/// The `name` of `static ... name = ... T ...;` in a class, or null.
static const Token *staticMemberAround(const Token &T, const SyntaxFile &File) {
  const Token *At = &T, *Name = nullptr;
  while (At->enclosing() && !File.scopeOpenedBy(*At->enclosing()))
    At = At->enclosing();
  for (; !At->isEnd() && !At->is(";") && At != T.enclosing(); --At) {
    Name = At->is("=") ? &At->previous() : Name;
    if (At->is("static"))
      return Name && Name->isIdentifier() ? Name : nullptr;
  }
  return nullptr;
}

namespace {

class ChainFinder {
public:
  explicit ChainFinder(UnitPieces &Pieces) : Pieces(Pieces) {}

  std::optional<SitesByPiece> from(ArrayRef<const Token *> Sites) {
    for (const Token *Site : Sites)
      for (const SyntaxFile *File : Pieces.unit().files())
        if (holds(File->tokens(), *Site) && !add(*Site, *File))
          return std::nullopt;
    for (size_t Next = 0; Next < Names.size();) {
      StringRef Name = Names[Next++];
      for (const SyntaxFile *File : Pieces.unit().files())
        for (const Token *Use : File->uses(Name))
          if (!(Polymorphic.contains(Name) ? addConstruction(*Use, *File)
                                           : add(*Use, *File)))
            return std::nullopt;
    }
    for (auto &[Holder, InPiece] : Found)
      llvm::sort(InPiece);
    return std::move(Found);
  }

private:
  bool isInTemplate(const Token &T, const SyntaxFile &File) {
    auto [Entry, IsNew] = Templates.try_emplace(&File);
    if (IsNew)
      Entry->second = templatesIn(File, Pieces.unit());
    return holds(Entry->second, T);
  }

  bool mayBeVirtual(const Token &Name) const {
    return llvm::any_of(Pieces.unit().files(), [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Name.Text), [&](const Token *Use) {
        const Function *F = File->functionOf(*Use);
        return F && F->Name == Use && mentions(F->Head, "virtual");
      });
    });
  }

  /// Making an object instantiates the virtual functions of its class, \p Name.
  bool addConstruction(const Token &Name, const SyntaxFile &File) {
    const Token *Close = findClosingAngle(Name.next());
    const Token &After = (Close ? *Close : Name).next();
    if (Name.previous().is("new"))
      return add(Name, File);
    const Function *Around = File.functionOf(Name);
    return After.isOneOf({"*", "&", "::"}) ||
           Name.previous().isOneOf({"class", "struct"}) ||
           (Around && Around->Name == &Name);
  }

  /// Says whether all that leads to \p T has a name.
  bool add(const Token &T, const SyntaxFile &File) {
    if (T.InDirective) {
      if (const Macro *Around = File.macroOf(T))
        Names.insert(Around->Name->Text);
      return true;
    }
    const Piece &P = *Pieces.around(T, File);
    const Function *Around = File.functionOf(T);
    if (Around && Around->Name == &T)
      return true;
    Found[&P].push_back(&T);
    if (!isInTemplate(T, File))
      return true;
    if (Around) {
      if (!Followed.insert(Around).second)
        return true;
      if (hasGenericLambda(*Around))
        Found[&P].push_back(P.Tokens.begin());
      Names.insert(Around->Name->Text);
      if (StringRef Class = classOf(*Around, File);
          !Class.empty() && mayBeVirtual(*Around->Name)) {
        Polymorphic.insert(Class);
        Names.insert(Class);
      }
      return !isCalledImplicitly(*Around, File) &&
             Pieces.macros().find(Around->Name->Text).empty();
    }
    const Token *Member = staticMemberAround(T, File);
    if (Member)
      Names.insert(Member->Text);
    return Member;
  }

  UnitPieces &Pieces;
  SitesByPiece Found;
  llvm::SetVector<StringRef> Names;
  /// Those of the names that are classes.
  llvm::DenseSet<StringRef> Polymorphic;
  llvm::DenseSet<const Function *> Followed;
  llvm::DenseMap<const SyntaxFile *, std::vector<TokenRange>> Templates;
};

} // namespace

std::optional<SitesByPiece> findCallChains(UnitPieces &Pieces,
                                           ArrayRef<const Token *> Sites) {
  return ChainFinder(Pieces).from(Sites);
}

} // namespace hipshift
