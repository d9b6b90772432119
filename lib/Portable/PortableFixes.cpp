//===- PortableFixes.cpp - Turns renames into aliases ---------------------===//

#include "Portable/PortableFixes.h"
#include "Headers/SupportHeaders.h"
#include "Portable/PortableWrappers.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuntimeInclude.h"
#include "Support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace {

/// Finds the #includes that give AMD a header, once the tree is translated.
class IncludeSearch {
public:
  explicit IncludeSearch(const RuleContext &Ctx) : Ctx(Ctx) {}

  bool isIncludedAt(StringRef Header, const Token &Site) {
    const SyntaxFile &File = Ctx.file();
    auto [Entry, IsNew] = Providers.try_emplace(Header);
    if (IsNew)
      for (const Include &I : File.directives().Includes) {
        Seen.clear();
        if (provides(File, I, Header))
          Entry->second.push_back(&I);
      }
    // A macro's body counts only where it is used.
    return llvm::any_of(Entry->second, [&](const Include *I) {
      return (&I->hash() <= &Site || File.macroOf(Site)) &&
             runsWhenever(*I, Site);
    });
  }

private:
  bool runsWhenever(const Include &I, const Token &Site) const {
    const SyntaxFile &File = Ctx.file();
    const Branch *Own = File.branchOf(I.header()),
                 *Around = File.branchOf(Site);
    while (Around && Around != Own)
      Around = File.branchOf(*Around->Name);
    return Around == Own;
  }

  bool wrapperProvides(StringRef Wrapped, StringRef Header) const {
    return Header == portable::Header ||
           llvm::is_contained(supportHeadersOfWrapper(Wrapped, Ctx.mappings()),
                              Header);
  }

  /// False if \p I names a support header of another, nested portable project.
  bool isOfThisTree(const SyntaxFile &File, const Include &I) const {
    const auto Resolved = [](const SyntaxFile &From, StringRef Path) {
      return absolutePath(
          joinPath(llvm::sys::path::parent_path(From.path()), Path));
    };
    const std::string Ours = Ctx.includeSpelling(portable::Header);
    const std::string Named = Resolved(File, I.path());
    return isWithin(Named, llvm::sys::path::parent_path(Resolved(
                               Ctx.file(), StringRef(Ours).trim('"')))) ||
           !llvm::sys::fs::exists(Named);
  }

  bool provides(const SyntaxFile &File, const Include &I, StringRef Header) {
    if (File.platformOf(I.header()) == Platform::NvidiaOnly)
      return false;
    if (I.path().contains("hipshift/")) {
      const std::optional<std::string> Wrapped = portable::wrappedBy(I.path());
      return (I.path().ends_with(Header) ||
              (Wrapped && wrapperProvides(*Wrapped, Header))) &&
             isOfThisTree(File, I);
    }
    if (const SyntaxFile *Inner = Ctx.unit().tree().resolve(File, I))
      return Seen.insert(Inner).second &&
             llvm::any_of(Inner->directives().Includes, [&](const Include &J) {
               return !Inner->branchOf(J.header()) &&
                      provides(*Inner, J, Header);
             });
    return I.path() == Header ||
           (willBeWrapped(Ctx, File, I) && wrapperProvides(I.path(), Header));
  }

  const RuleContext &Ctx;
  llvm::StringMap<SmallVector<const Include *, 2>> Providers;
  llvm::SmallPtrSet<const SyntaxFile *, 16> Seen;
};

} // namespace

/// A fix offers an alias and an equivalent edit. Keeps the alias if it may.
static void chooseAliases(Fix &Remedy, const PortableTree &Tree) {
  llvm::erase_if(Remedy.Aliases, [&](const auto &Alias) {
    return !Tree.covers(Alias.first) && !Tree.mayAlias(Alias.first);
  });
  for (const auto &[Cuda, Hip] : Remedy.Aliases)
    llvm::erase_if(Remedy.Edits,
                   [Picked = portable::pick(Cuda, Hip)](const Edit &E) {
                     return E.Text == Picked;
                   });
}

static void chooseIncludes(Fix &Remedy) {
  for (std::string &Header : Remedy.Includes)
    if (Header == RuntimeHeader)
      Header = portable::Header;
    else if (Header.starts_with("hip") && !isSupportHeader(Header))
      Header = portable::wrapperOf(Header);
  const bool Switches = llvm::any_of(Remedy.Edits, [](const Edit &E) {
    return StringRef(E.Text).contains("HIPSHIFT_PICK(") ||
           StringRef(E.Text).contains("HIPSHIFT_IF_");
  });
  if (Switches || !Remedy.Aliases.empty())
    Remedy.include(portable::Header);
}

bool keepCudaNames(std::vector<Finding> &Findings, const RuleContext &Ctx,
                   const PortableTree &Tree, const AliasMap &Added) {
  std::vector<Span> Replaced;
  for (Finding &F : Findings)
    if (F.Remedy) {
      chooseAliases(*F.Remedy, Tree);
      chooseIncludes(*F.Remedy);
      for (const Edit &E : F.Remedy->Edits)
        Replaced.push_back(E.Range);
    }

  bool IsSettled = true;
  IncludeSearch Search(Ctx);
  llvm::StringSet<> Requested;
  const auto IsNeeded = [&](Finding &F) {
    Fix &Remedy = *F.Remedy;
    const bool Edits = !Remedy.Edits.empty();
    if (!Edits && F.hasSafeFix() && !Remedy.Aliases.empty() &&
        llvm::any_of(Replaced, [&](Span S) { return S.contains(F.Range); })) {
      IsSettled = false;
      return false;
    }
    // Keep an edit's #includes: wrappers provide those headers only on AMD.
    llvm::erase_if(Remedy.Includes, [&](StringRef Header) {
      return (!Edits || Header == portable::Header) &&
             Search.isIncludedAt(Header, Ctx.file().tokenAt(F.Range.Begin));
    });
    llvm::erase_if(Remedy.Aliases, [&](const auto &Alias) {
      return Tree.covers(Alias.first) || Added.contains(Alias.first);
    });
    if (Edits || !F.hasSafeFix())
      return true;
    if (!Remedy.Aliases.empty()) {
      F.Message += "; add it to '" + portable::Header.str() + "'";
      return true;
    }
    // One finding is enough for a missing #include.
    llvm::erase_if(Remedy.Includes, [&](StringRef Header) {
      return !Requested.insert(Header).second;
    });
    if (Remedy.Includes.empty())
      return false;
    F.Message += "; include '" + Remedy.Includes.front() + "' first";
    return true;
  };
  std::vector<Finding> Kept;
  for (Finding &F : Findings)
    if (!F.Remedy || IsNeeded(F))
      Kept.push_back(std::move(F));
  Findings = std::move(Kept);
  return IsSettled;
}

std::set<std::string> wrappersIn(ArrayRef<Edit> Edits) {
  std::set<std::string> Wrappers;
  for (const Edit &E : Edits)
    if (E.Text.starts_with('"'))
      if (const std::optional<std::string> Wrapped =
              portable::wrappedBy(StringRef(E.Text).trim('"')))
        Wrappers.insert(portable::wrapperOf(*Wrapped));
  return Wrappers;
}

} // namespace hipshift
