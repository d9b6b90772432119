//===- PortableTree.cpp - What a portable tree shares ---------------------===//

#include "Portable/PortableTree.h"
#include "Headers/Forwarder.h"
#include "RuleKit/PortableEdits.h"
#include "Support/Enclosing.h"
#include "Support/Paths.h"
#include "Syntax/Structure.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace hipshift {

constexpr unsigned Format = 1;
constexpr StringLiteral FormatMacro = "HIPSHIFT_PORTABLE_FORMAT";

constexpr StringLiteral Introduction = R"(// hipshift: off
// Lets AMD's compilers read the CUDA names that this project uses.
//
// 'hipshift translate' adds the names that are new, and keeps your changes.
#ifndef HIPSHIFT_PORTABLE_FORMAT
)";

// The list is outside the guard: a program may join two portable projects.
constexpr StringLiteral Switches = R"(
#if defined(__HIP__)
#include <hip/hip_runtime.h> // As nvcc includes cuda_runtime.h.
#endif

#if defined(__HIP_PLATFORM_AMD__)
#define HIPSHIFT_PICK(nvidia, amd) amd
#define HIPSHIFT_IF_NVIDIA(...)
#define HIPSHIFT_IF_AMD(...) __VA_ARGS__
#else
#define HIPSHIFT_PICK(nvidia, amd) nvidia
#define HIPSHIFT_IF_NVIDIA(...) __VA_ARGS__
#define HIPSHIFT_IF_AMD(...)
#endif
#endif

#if defined(__HIP_PLATFORM_AMD__)
)";

std::optional<std::string> findPortableRoot(StringRef Path) {
  std::optional<std::string> Root = findFolderWith(portable::Header, Path);
  if (Root && *Root != "/" && isForwarder(joinPath(*Root, portable::Header)))
    return findPortableRoot(llvm::sys::path::parent_path(*Root));
  return Root;
}

static bool isGuarded(const Macro &M, const SyntaxFile &File) {
  const Branch *Around = File.branchOf(*M.Name);
  return Around && mentions(Around->Arguments, M.Name->Text);
}

Error PortableTree::read(StringRef Root) {
  const std::string Path = joinPath(Root, portable::Header);
  if (!llvm::sys::fs::is_regular_file(Path))
    return Error::success();
  Expected<SourceFile> Source = SourceFile::read(Path);
  if (!Source)
    return llvm::createFileError(Path, Source.takeError());
  const SyntaxFile File(std::move(*Source));
  if (!Present)
    Present = File.source().text();
  unsigned Written = 0;
  for (const Macro &M : File.directives().Macros) {
    if (M.Name->is(FormatMacro) && File.text(M.Body).getAsInteger(10, Written))
      Written = 0;
    if (M.Name->Text.starts_with("HIPSHIFT_"))
      continue;
    Aliases.emplace(File.text({M.Name, M.Body.begin()}), File.text(M.Body));
    GuardsAliases |= isGuarded(M, File);
  }
  if (Written == 0)
    return llvm::createStringError("'" + Path + "' does not define " +
                                   FormatMacro +
                                   "; restore it, or move it away");
  if (Written > Format)
    return llvm::createStringError("'" + Path + "' has format " +
                                   Twine(Written) +
                                   ", which needs a newer hipshift");
  return Error::success();
}

Error PortableTree::readOutput(StringRef Path) {
  const std::string Output = absolutePath(Path);
  const bool IsFile =
      languageOf(Output) && !llvm::sys::fs::is_directory(Output);
  return read(IsFile ? llvm::sys::path::parent_path(Output)
                     : StringRef(Output));
}

/// Whether \p File is ever compiled together with the Toolkit's headers, and so
/// with the aliases. One that declares CUDA's API for itself is not.
static bool isBuiltWithToolkit(const SyntaxFile &File, const Environment &Env) {
  llvm::SmallSetVector<const SyntaxFile *, 8> Users;
  Users.insert(&File);
  for (size_t Next = 0; Next < Users.size(); ++Next)
    Users.insert_range(Env.Tree.includers(*Users[Next]));
  const auto BringsToolkit = [&](const SyntaxFile *In) {
    return In->source().language() == Language::Cuda ||
           llvm::any_of(In->directives().Includes, [&](const Include &I) {
             return portable::bringsHeader(I) ||
                    (Env.Names.findHeader(I.path()) &&
                     !Env.Tree.resolve(*In, I));
           });
  };
  const TranslationUnit Unit(File, Env.Tree);
  return llvm::any_of(Users, [&](const SyntaxFile *User) {
    return llvm::any_of(Unit.reachableFrom(*User), BringsToolkit);
  });
}

/// Whether the project itself declares \p Name here. Locals do not count, since
/// a macro renames all their uses alike. Nor does `#define cudaFree hipFree`.
static bool isProjectsOwn(const Token &Name, const SyntaxFile &File,
                          const SourceTree &Tree) {
  const Macro *Around = File.macroOf(Name);
  const Function *Within = File.functionOf(Name);
  if ((Within && Within->Name != &Name) || !isDeclaration(Name, File) ||
      File.platformOf(Name) == Platform::NvidiaOnly ||
      (Around && Around->Name == &Name && File.branchOf(Name)))
    return false;
  const TranslationUnit Unit(File, Tree);
  return Ownership(Unit).ownerOf(Name) == Owner::User;
}

/// Earlier releases mapped these names to hipRAND's, which give other numbers.
static void updateRandomAliases(AliasMap &Aliases, const Mappings &Names) {
  for (auto &[Name, Body] : Aliases)
    if (const NameMapping *Mapping = Names.findName(Name);
        Mapping && Mapping->Hip.starts_with("hipshift_rand") &&
        (Body == "hip" + Name.substr(2) || Body.starts_with("rocrand_")))
      Body = Mapping->Hip;
}

void PortableTree::survey(const Environment &Env) {
  updateRandomAliases(Aliases, Env.Names);
  // rocThrust defines this itself, and tells the systems apart by it.
  Reserved.insert("THRUST_DEVICE_SYSTEM_CUDA");
  llvm::StringSet<> ForHelpers;
  Env.Tree.forEach(Env.Tree.inputs(), /*Jobs=*/1, [&](size_t Index) {
    const SyntaxFile *File = Env.Tree.inputs()[Index];
    if (isWithin(File->path(), joinPath(Env.Root, "hipshift")) ||
        llvm::errorToBool(checkStructure(*File)))
      return;
    GuardsAliases |=
        llvm::any_of(File->directives().Includes, [](const Include &I) {
          return llvm::is_contained({"torch", "ATen", "c10"},
                                    I.path().split('/').first);
        });
    SmallVector<StringRef> Own;
    for (const auto &[Name, Uses] : File->names()) {
      const NameMapping *Mapped = Env.Names.findName(Name);
      if (Mapped && Mapped->Hip.starts_with_insensitive("hipshift"))
        ForHelpers.insert(Name);
      if (Mapped && mayAlias(Name) && llvm::any_of(Uses, [&](const Token *Use) {
            return isProjectsOwn(*Use, *File, Env.Tree);
          }))
        Own.push_back(Name);
    }
    if (!Own.empty() && isBuiltWithToolkit(*File, Env))
      Reserved.insert_range(Own);
  });
  // PyTorch's build would rename these to HIP's own, and so skip our helpers.
  if (GuardsAliases)
    Reserved.insert_range(ForHelpers.keys());
}

std::string PortableTree::header() const {
  const SyntaxFile File(SourceFile(
      "", Present.value_or((Introduction + "#define " + FormatMacro + " " +
                            Twine(Format) + "\n" + Switches + "#endif\n")
                               .str())));
  const SourceFile &Source = File.source();
  const Directives &All = File.directives();
  const auto List =
      llvm::find_if(llvm::reverse(All.Branches), [](const Branch &B) {
        return B.Parent < 0 && B.For == Platform::AmdOnly;
      });
  const auto StartOf = [&](const Token &T) {
    return Source.lineAt(T.Range.Begin).Begin;
  };

  std::vector<Edit> Edits;
  AliasMap New = Aliases;
  std::map<std::string, unsigned> Places;
  for (const Macro &M : All.Macros) {
    const std::string Name = File.text({M.Name, M.Body.begin()}).str();
    const auto Alias = New.extract(Name);
    if (Alias && !M.Body.empty() && File.text(M.Body) != Alias.mapped())
      Edits.push_back({spanOf(M.Body), Alias.mapped()});
    if (!Alias || List == All.Branches.rend() ||
        !List->Body.contains(M.Name->Range.Begin))
      continue;
    const Branch &Around = *File.branchOf(*M.Name);
    if (isGuarded(M, File))
      Places[Name] = StartOf(Around.hash());
    else if (&Around == &*List)
      Places[Name] = StartOf(*M.Name);
    if (GuardsAliases && !isGuarded(M, File)) {
      const unsigned Begin = StartOf(*M.Name),
                     End = Source.lineAt(M.Body.end()->Range.Begin).End;
      Edits.push_back(
          {{Begin, Begin + 1},
           ("#ifndef " + M.Name->Text + "\n" + Source.text({Begin, Begin + 1}))
               .str()});
      Edits.push_back({{End, End}, "#endif\n"});
    }
  }
  for (const auto &[Name, Body] : New) {
    std::string Text = llvm::formatv("#define {0}{1}{2}\n", Name,
                                     Body.empty() ? "" : " ", Body);
    if (GuardsAliases)
      Text = llvm::formatv("#ifndef {0}\n{1}#endif\n",
                           StringRef(Name).split('(').first, Text)
                 .str();
    unsigned At = Source.text().size();
    if (const auto Next = Places.upper_bound(Name); Next != Places.end())
      At = Next->second;
    else if (List != All.Branches.rend())
      At = Source.lineAt(List->Body.End).Begin;
    else
      Text = llvm::formatv("\n#if defined(__HIP_PLATFORM_AMD__)\n{0}#endif\n",
                           Text)
                 .str();
    Edits.push_back({{At, At}, Text});
  }
  finishEdits(Edits, Source);
  return applyEdits(Source.text(), Edits);
}

} // namespace hipshift
