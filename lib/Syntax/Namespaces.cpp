//===- Namespaces.cpp - Which namespace a name comes from -----------------===//

#include "Syntax/Namespaces.h"
#include "Syntax/Expander.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>
#include <set>

namespace hipshift {

/// How many macros or aliases deep a name is followed.
constexpr unsigned DeepestChain = 32;

/// The token before \p Name, or before the keyword in `::template Name`.
static const Token &colonsOf(const Token &Name) {
  return Name.previous(Name.previous().is("template") ? 2 : 1);
}

bool isQualified(const Token &Name) {
  const Token &Colons = colonsOf(Name), &Last = Colons.previous();
  // `Type ::a::b` has a blank on one side, where `a::b` and `a :: b` do not.
  if (!Colons.is("::") || (Last.Range.End != Colons.Range.Begin &&
                           Colons.Range.End == Name.Range.Begin))
    return false;
  if (Last.is(")")) // `decltype(x)` or a macro's use, but not a cast.
    return Last.partner() && Last.partner()->previous().isIdentifier() &&
           !isStatementKeyword(Last.partner()->previous());
  return findOpeningAngle(Last) ||
         (Last.isIdentifier() && !isStatementKeyword(Last) &&
          !isSpecifier(Last) && !isBuiltinType(Last) && !Last.is("namespace") &&
          !Last.previous().is("define"));
}

const Token &startOfQualifier(const Token &Name) {
  const Token *First = &Name;
  while (isQualified(*First)) {
    const Token &Last = colonsOf(*First).previous();
    if (findOpeningAngle(Last))
      break;
    First = Last.is(")") ? Last.partner() - 1 : &Last;
  }
  return *First;
}

/// The token before \p Name and all its qualifiers.
static const Token &introducerOf(const Token &Name) {
  const Token &Before = startOfQualifier(Name).previous();
  return Before.is("::") ? Before.previous() : Before;
}

/// Whether \p Name ends an item of `using a::x, b::y;`.
static bool isInUsingDeclaration(const Token &Name) {
  const Token *Before = &introducerOf(Name);
  while (Before->is(",") && isQualified(Before->previous()))
    Before = &introducerOf(Before->previous());
  return Name.next().isOneOf({";", ","}) && Before->is("using");
}

/// The macro or namespace alias whose definition ends with \p Last, or null.
static const Token *aliasEndingAt(const Token &Last, const SyntaxFile &File) {
  const Token &Before = introducerOf(Last);
  if (Before.is("=") && Before.previous(2).is("namespace"))
    return Last.next().is(";") ? &Before.previous() : nullptr;
  const Macro *Around = Last.next().isEnd() ? File.macroOf(Last) : nullptr;
  return Around && Around->Body.begin() == &Before.next() ? Around->Name
                                                          : nullptr;
}

/// The last token of the use of a macro or name at \p Name.
static const Token &endOfUse(const Token &Name) {
  return Name.next().is("(") ? Name.next().afterGroup().previous()
                             : Name.next(0);
}

static bool isUsedAsNamespace(const Token &Name, const SyntaxFile &File,
                              const TranslationUnit &Unit,
                              llvm::SmallPtrSetImpl<const Token *> &Seen) {
  const Token &Before = introducerOf(Name);
  if (endOfUse(Name).next().is("::") ||
      (!Name.next().is("{") && Before.is("namespace") &&
       Before.previous().is("using")) ||
      (Before.is("=") && Before.previous(2).is("namespace")))
    return true;
  if (Seen.size() > DeepestChain || !Seen.insert(&Name).second)
    return false;
  if (const Token *Alias = aliasEndingAt(Name, File))
    for (const SyntaxFile *In : Unit.filesAndInputs())
      for (const Token *Use : In->uses(Alias->Text))
        if (isUsedAsNamespace(*Use, *In, Unit, Seen))
          return true;
  return llvm::any_of(parameterUses(Name, Unit), [&](const Token *Use) {
    return isUsedAsNamespace(*Use, *Unit.fileOf(*Use), Unit, Seen);
  });
}

bool isUsedAsNamespace(const Token &Name, const TranslationUnit &Unit) {
  llvm::SmallPtrSet<const Token *, 8> Seen;
  return isUsedAsNamespace(Name, Unit.file(), Unit, Seen);
}

/// "::a::b" for the namespaces from the bracket \p Open outwards, without
/// inline and unnamed ones.
static std::string pathWithin(const Token *Open, const SyntaxFile &File) {
  std::string Path;
  for (; Open; Open = Open->enclosing()) {
    const Scope *S = File.scopeOpenedBy(*Open);
    if (!S || S->What != Scope::Kind::Namespace ||
        !Open->previous().is(S->Name))
      continue;
    const Token &First = startOfQualifier(Open->previous());
    if (!First.previous(2).is("inline"))
      for (const Token *Name = Open - 1; Name >= &First; Name -= 2)
        Path.insert(0, ("::" + Name->Text).str());
  }
  return Path;
}

namespace {

/// Full names such as "::cub::WarpScan". The global namespace is "".
using Paths = std::set<std::string>;

/// Knows the project's namespaces, and assumes that the library's has every
/// name which is looked up in it.
class Resolver {
public:
  Resolver(StringRef Namespace, const TranslationUnit &Unit)
      : Library(Namespace.empty() ? "" : ("::" + Namespace).str()), Unit(Unit) {
  }

  bool isMember(const Token &Name) {
    return resolve(Name).contains(Library + "::" + Name.Text.str());
  }

private:
  /// A using-directive, using-declaration or namespace alias.
  struct Import {
    const Token *Target; ///< The last name of what it refers to.
    std::string Path;    ///< The namespace that it lies in.
    TokenRange Block;    ///< What follows it in its block, if it is local.
  };

  Paths resolve(const Token &Name);
  Paths lookUp(const Token &Name, const SyntaxFile &File);
  Paths lookIn(const std::string &Path, StringRef Name, const Token *From);
  const std::vector<Import> &importsOf(StringRef Name);
  bool isNamespace(const std::string &Path, StringRef LastName);
  bool isOpenedByMacro(StringRef Name) const;

  std::string Library;
  const TranslationUnit &Unit;
  std::map<const Token *, Paths> Resolved;
  /// Whether the project opens a namespace, by path.
  std::map<std::string, bool> Namespaces;
  /// By the name that they introduce. Using-directives have the empty name.
  std::map<StringRef, std::vector<Import>> Imports;
  /// The namespaces being searched, for using-directives that form a cycle.
  std::set<std::pair<std::string, StringRef>> Searching;
  unsigned Depth = 0;
};

} // namespace

const std::vector<Resolver::Import> &Resolver::importsOf(StringRef Name) {
  auto [Entry, IsNew] = Imports.try_emplace(Name);
  if (!IsNew)
    return Entry->second;
  for (const SyntaxFile *File : Unit.files())
    for (const Token *Use : File->uses(Name.empty() ? "namespace" : Name)) {
      const bool IsAlias =
          Use->previous().is("namespace") && Use->next().is("=");
      const bool IsUsing = Name.empty() ? Use->previous().is("using")
                                        : isInUsingDeclaration(*Use);
      if (!IsAlias && !IsUsing)
        continue;
      const Token *Last = Use + IsAlias;
      while (Last->next().isIdentifier() || Last->next().is("::"))
        Last = &endOfUse(Last->next());
      const Token *Open = Use->enclosing();
      const bool IsLocal = Open && Open->partner() && File->functionOf(*Use) &&
                           !Use->InDirective;
      Entry->second.push_back(
          {Last, pathWithin(Open, *File),
           IsLocal ? TokenRange(Last, Open->partner()) : TokenRange()});
    }
  return Entry->second;
}

bool Resolver::isNamespace(const std::string &Path, StringRef LastName) {
  if (auto Known = Namespaces.find(Path); Known != Namespaces.end())
    return Known->second;
  return Namespaces[Path] = llvm::any_of(Unit.files(), [&](const auto *File) {
           return llvm::any_of(File->uses(LastName), [&](const Token *Use) {
             if (!Use->next().isOneOf({"{", "::"}) ||
                 !introducerOf(*Use).is("namespace"))
               return false;
             while (Use->next().is("::"))
               Use += 2;
             return Use->next().is("{") &&
                    StringRef(pathWithin(&Use->next(), *File) + "::")
                        .starts_with(Path + "::");
           });
         });
}

bool Resolver::isOpenedByMacro(StringRef Name) const {
  const auto Opens = [](const Token *T) {
    return T->InDirective && T->previous().is("namespace") &&
           T->next().is("{") && !T->next().partner();
  };
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name), [&](const Token *Use) {
      return Opens(Use) || (Use->previous().is("(") && Use->next().is(")") &&
                            llvm::any_of(parameterUses(*Use, Unit), Opens));
    });
  });
}

/// \p From is the use, if the lookup is unqualified. A macro's body can be
/// expanded anywhere, so every import counts for it.
Paths Resolver::lookIn(const std::string &Path, StringRef Name,
                       const Token *From) {
  Paths Found;
  if (!Searching.emplace(Path, Name).second)
    return Found;
  const auto Applies = [&](const Import &I) {
    return (From && From->InDirective) ||
           (I.Path == Path &&
            (I.Block.empty() || (From && holds(I.Block, *From))));
  };
  const std::string Full = Path + "::" + Name.str();
  if (Path == Library || StringRef(Library + "::").starts_with(Full + "::") ||
      isNamespace(Full, Name))
    Found.insert(Full);
  for (const Import &I : importsOf(Name))
    if (Applies(I))
      Found.merge(resolve(*I.Target));
  // What a macro's namespace holds seems to lie in the one around it.
  if (!Library.empty() && isOpenedByMacro(Name))
    Found.insert(Path);
  if (Found.empty())
    for (const Import &I : importsOf(""))
      if (Applies(I))
        for (const std::string &Used : resolve(*I.Target))
          Found.merge(lookIn(Used, Name, nullptr));
  Searching.erase({Path, Name});
  return Found;
}

Paths Resolver::lookUp(const Token &Name, const SyntaxFile &File) {
  if (Name.is(")")) {
    const Words Expansion =
        Expander(Unit).expand(toWords(tokensFrom(Name.partner()[-1], Name)));
    return Expansion.empty() ? Paths() : resolve(*Expansion.back().Pieces[0]);
  }
  Paths Found;
  const Macro *Around = File.macroOf(Name);
  if (Around && Around->hasParameter(Name.Text)) {
    for (const MacroArguments &Use : Expander(Unit).findUses(*Around))
      if (const Words Argument = Use.lookup(Name.Text); !Argument.empty())
        Found.merge(resolve(*Argument.back().Pieces.front()));
    return Found;
  }
  for (const auto &[In, M] : Unit.macros(Name.Text))
    if (M != Around && !M->IsFunctionLike && !M->Body.empty())
      Found.merge(resolve(M->Body.back()));
  // Translated code has some libraries within namespace hipshift.
  if (isQualified(Name) &&
      !(Name.previous(2).is("hipshift") &&
        StringRef(Library).substr(2).starts_with(Name.Text))) {
    const Paths Outer = resolve(colonsOf(Name).previous());
    for (const std::string &Path : Outer)
      Found.merge(lookIn(Path, Name.Text, nullptr));
    // A macro may have opened the namespace that holds an alias.
    for (const Import &I : importsOf(Name.Text))
      if (Outer.empty() && Name.next().is("::"))
        Found.merge(resolve(*I.Target));
    return Found;
  }
  const bool IsGlobal = Name.previous().is("::");
  const std::string Innermost =
      IsGlobal ? "" : pathWithin(Name.enclosing(), File);
  // The library is only assumed to have the name, so it hides no other.
  const Paths Assumed{Library + "::" + Name.Text.str()};
  for (StringRef Path = Innermost; Found.empty() || Found == Assumed;
       Path = Path.rsplit("::").first) {
    Found.merge(lookIn(Path.str(), Name.Text, &Name));
    if (Path.empty())
      break;
  }
  return Found;
}

Paths Resolver::resolve(const Token &Name) {
  const SyntaxFile *File = Unit.fileOf(Name);
  if (!File || !(Name.isIdentifier() || (Name.is(")") && Name.partner())) ||
      Depth > DeepestChain)
    return {};
  // The empty entry ends a cycle.
  auto [Entry, IsNew] = Resolved.try_emplace(&Name);
  if (IsNew) {
    ++Depth;
    auto Outer = std::exchange(Searching, {});
    Entry->second = lookUp(Name, *File);
    Searching = std::move(Outer);
    --Depth;
  }
  return Entry->second;
}

bool isMemberOf(const Token &Name, StringRef Namespace,
                const TranslationUnit &Unit) {
  return Resolver(Namespace, Unit).isMember(Name);
}

SmallVector<const Token *> findQualifiedNames(StringRef Namespace,
                                              const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 4> Spellings;
  Spellings.insert(Namespace.substr(Namespace.rfind(':') + 1));
  for (size_t Next = 0; Next < Spellings.size(); ++Next)
    for (const SyntaxFile *File : Unit.files())
      for (const Token *Use : File->uses(Spellings[Next])) {
        if (Use->next().is("::"))
          continue;
        if (const Token *Alias = aliasEndingAt(*Use, *File))
          Spellings.insert(Alias->Text);
        else if (Use->enclosing() && introducerOf(*Use).is("namespace"))
          if (const Scope *S = File->scopeOpenedBy(*Use->enclosing()))
            Spellings.insert(S->Name);
        for (const Token *Parameter : parameterUses(*Use, Unit))
          Spellings.insert(Parameter->next().isEnd()
                               ? Use->enclosing()->previous().Text
                               : Parameter->Text);
      }

  Resolver Names(Namespace, Unit);
  SmallVector<const Token *> Found;
  for (StringRef Spelling : Spellings)
    for (const Token *Use : Unit.file().uses(Spelling))
      if (const Token &Last = endOfUse(*Use); Last.next().is("::"))
        if (const Token &Name = Last.next(Last.next(2).is("template") ? 3 : 2);
            Names.isMember(Name))
          Found.push_back(&Name);
  llvm::sort(Found);
  return Found;
}

} // namespace hipshift
