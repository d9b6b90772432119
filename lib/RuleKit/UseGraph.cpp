//===- UseGraph.cpp - Which definitions of a tree use which ---------------===//

#include "RuleKit/UseGraph.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift {
namespace {

/// Finds what a name can mean in one file.
class Lookup {
public:
  Lookup(const SyntaxFile &File, const SourceTree &Tree,
         ArrayRef<UseGraph::Node> Nodes)
      : File(File), Tree(Tree), Nodes(Nodes),
        Included(llvm::from_range, Tree.reachableFrom(File)) {
    Included.insert(&File);
  }

  SmallVector<unsigned> choose(ArrayRef<unsigned> Namesakes) {
    SmallVector<unsigned> Found = within(Namesakes, Included);
    // A header may rely on what its includers bring.
    if (Found.empty() && !Tree.includers(File).empty()) {
      if (!Beside)
        Beside.emplace(llvm::from_range, Tree.compiledWith(File));
      Found = within(Namesakes, *Beside);
    }
    const bool IsOnlyDeclared =
        !Found.empty() && llvm::all_of(Found, [&](unsigned Id) {
          return Nodes[Id].IsFunction && !Nodes[Id].HasBody;
        });
    for (const unsigned Id : Namesakes)
      if (Nodes[Id].IsStore || (IsOnlyDeclared && Nodes[Id].HasBody))
        Found.push_back(Id);
    return Found;
  }

private:
  using FileSet = llvm::SmallPtrSet<const SyntaxFile *, 16>;

  SmallVector<unsigned> within(ArrayRef<unsigned> Ids,
                               const FileSet &Files) const {
    return llvm::filter_to_vector(
        Ids, [&](unsigned Id) { return Files.contains(Nodes[Id].File); });
  }

  const SyntaxFile &File;
  const SourceTree &Tree;
  ArrayRef<UseGraph::Node> Nodes;
  FileSet Included;
  std::optional<FileSet> Beside;
};

} // namespace

static bool isLocal(const Token &Name, const SyntaxFile &File) {
  if (const Macro *Around = File.macroOf(Name);
      Around && Around->hasParameter(Name.Text))
    return true;
  const std::optional<Declaration> D = nearestDeclaration(Name, File);
  return D && D->IsLocal;
}

unsigned UseGraph::add(const SyntaxFile &File, StringRef Name) {
  const auto [Entry, IsNew] = Ids.try_emplace({&File, Name}, Nodes.size());
  if (IsNew) {
    Nodes.push_back({&File, Name});
    ByName[Name].push_back(Entry->second);
    ByFile[&File].push_back(Entry->second);
  }
  return Entry->second;
}

void UseGraph::link(unsigned User, unsigned Used) {
  if (User == Used || !Links.insert({User, Used}).second)
    return;
  Nodes[User].Uses.push_back(Used);
  Nodes[Used].Users.push_back(User);
}

void UseGraph::addNodes(const SyntaxFile &File, Platforms &Where) {
  const Definitions &Owners = Defined.try_emplace(&File, File).first->second;
  const TokenRange All = File.tokens();
  for (const Token *First = All.begin(), *End = First; First != All.end();
       First = End) {
    const Definition &What = Owners.around(*First);
    while (End != All.end() && &Owners.around(*End) == &What &&
           End->Branch == First->Branch)
      ++End;
    if (Where.of(*First, File) == Platform::NvidiaOnly)
      continue;
    const unsigned Id = add(File, What.Name);
    if (!What.Class.empty())
      link(add(File, What.Class), Id);
    Node &N = Nodes[Id];
    N.Parts.emplace_back(First, End);
    N.IsMember |= !What.Class.empty();
    N.IsStore |= What.IsStore;
    N.IsField = What.IsField && (N.IsField || N.Parts.size() == 1);
    if (const Function *F = What.AsFunction) {
      N.IsFunction = true;
      N.HasBody |= F->Body != nullptr;
      N.IsKernel |= mentions(F->Head, "__global__");
      N.IsDeviceCode |= N.IsKernel || mentions(F->Head, "__device__");
    }
  }
}

void UseGraph::addUses(const SyntaxFile &File, const SourceTree &Tree) {
  Lookup Names(File, Tree, Nodes);
  llvm::StringMap<SmallVector<unsigned>> Meanings;
  const auto AddUse = [&](unsigned User, const Token &T) {
    const auto Namesakes = ByName.find(T.Text);
    if (Namesakes == ByName.end())
      return;
    const auto [Meant, IsNew] = Meanings.try_emplace(T.Text);
    if (IsNew)
      Meant->second = Names.choose(Namesakes->second);
    if (Meant->second.empty() || Links.contains({User, Meant->second.back()}) ||
        isLocal(T, File))
      return;
    const bool IsAccess = T.previous().isOneOf({".", "->"});
    for (const unsigned Used : Meant->second)
      if (IsAccess ? Nodes[Used].IsMember || Nodes[Used].IsStore
                   : !Nodes[Used].IsField)
        link(User, Used);
  };
  for (const unsigned Id : ByFile[&File])
    for (const TokenRange Part : Nodes[Id].Parts)
      for (const Token &T : Part)
        // The rest of a file holds #ifdef and #undef, which use no value.
        if (T.isIdentifier() && !T.is(Nodes[Id].Name) &&
            !(T.InDirective && Nodes[Id].Name.empty()))
          AddUse(Id, T);
}

void UseGraph::findLaunchers() {
  SmallVector<unsigned> Pending;
  for (const auto [Id, N] : llvm::enumerate(Nodes))
    if (N.IsKernel) {
      N.LeadsToKernel = true;
      Pending.push_back(Id);
    }
  while (!Pending.empty())
    for (const unsigned User : Nodes[Pending.pop_back_val()].Users)
      if (!Nodes[User].IsDeviceCode &&
          !std::exchange(Nodes[User].LeadsToKernel, true))
        Pending.push_back(User);
  // Device code that seems to use one has met a namesake.
  const auto IsFalse = [&](const Node &User, const Node &Used) {
    return User.IsDeviceCode && Used.LeadsToKernel;
  };
  for (Node &N : Nodes) {
    llvm::erase_if(N.Uses, [&](unsigned Id) { return IsFalse(N, Nodes[Id]); });
    llvm::erase_if(N.Users, [&](unsigned Id) { return IsFalse(Nodes[Id], N); });
  }
}

UseGraph::UseGraph(ArrayRef<const SyntaxFile *> Files, const SourceTree &Tree,
                   Platforms &Where) {
  for (const SyntaxFile *File : Files)
    addNodes(*File, Where);
  for (const SyntaxFile *File : Files)
    addUses(*File, Tree);
  findLaunchers();
}

unsigned UseGraph::nodeOf(const Token &T, const SyntaxFile &File) const {
  return Ids.at({&File, Defined.at(&File).around(T).Name});
}

} // namespace hipshift
