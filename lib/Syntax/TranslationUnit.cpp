//===- TranslationUnit.cpp - A file with the headers that it sees ---------===//

#include "Syntax/TranslationUnit.h"
#include "Syntax/OwnHead.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

static const SyntaxFile *findRoot(const SyntaxFile &File,
                                  const SourceTree &Tree) {
  llvm::SmallPtrSet<const SyntaxFile *, 4> Seen;
  const SyntaxFile *Root = &File;
  while (Tree.includers(*Root).size() == 1) {
    Root = Tree.includers(*Root).front();
    if (Root->path() == File.path() || !Seen.insert(Root).second)
      return &File;
  }
  return Root;
}

TranslationUnit::TranslationUnit(const SyntaxFile &File, const SourceTree &Tree)
    : File(File), Tree(Tree), Root(findRoot(File, Tree)),
      Visible(reachableFrom(*Root)) {
  if (!llvm::is_contained(Visible, &File))
    Visible.push_back(&File);
  Visible.push_back(&Tree.commandLine());
}

SmallVector<const SyntaxFile *>
TranslationUnit::reachableFrom(const SyntaxFile &Start) const {
  SmallVector<const SyntaxFile *> Found = Tree.reachableFrom(Start);
  // The tree has the original; File may be a later version of it.
  for (const SyntaxFile *&Each : Found)
    if (Each->path() == File.path())
      Each = &File;
  return Found;
}

SmallVector<StringRef> TranslationUnit::includeFolders() const {
  SmallVector<StringRef> Folders;
  for (const SyntaxFile *From : Visible)
    for (const Include &I : From->directives().Includes)
      if (const SyntaxFile *Header = Tree.resolve(*From, I))
        if (StringRef Folder = Header->path();
            Folder.consume_back(I.path()) && Folder.consume_back("/") &&
            (I.isAngled() ||
             Folder != llvm::sys::path::parent_path(From->path())) &&
            !llvm::is_contained(Folders, Folder))
          Folders.push_back(Folder);
  return Folders;
}

SmallVector<const SyntaxFile *> TranslationUnit::filesAndInputs() const {
  SmallVector<const SyntaxFile *> Files(files());
  const llvm::SmallPtrSet<const SyntaxFile *, 16> Seen(llvm::from_range, Files);
  for (const SyntaxFile *Input : Tree.inputs())
    // Our own headers name much that the project does not use.
    if (!Seen.contains(Input) && Input->path() != File.path() &&
        !(Input->path().contains("/hipshift/") &&
          Input->source().text().starts_with("// hipshift: off")))
      Files.push_back(Input);
  return Files;
}

const SyntaxFile *TranslationUnit::fileOf(const Token &T) const {
  if (holds(File.tokens(), T))
    return &File;
  const auto *Found = llvm::find_if(
      files(), [&](const SyntaxFile *F) { return holds(F->tokens(), T); });
  return Found == files().end() ? nullptr : *Found;
}

ArrayRef<Declaration> TranslationUnit::declarations(StringRef Name) const {
  auto [Entry, IsNew] = DeclarationsByName.try_emplace(Name);
  if (IsNew)
    for (const SyntaxFile *F : files())
      for (const Token *Use : F->uses(Name))
        // `RETURN x;` has the shape of a declaration.
        if (std::optional<Declaration> D = parseDeclaration(*Use, *F);
            D && F->platformOf(*Use) != Platform::NvidiaOnly &&
            !(D->IsLocal && canExpandTo(D->Type.take_front(), "return")))
          Entry->second.push_back(*D);
  return Entry->second;
}

SmallVector<Declaration, 1> TranslationUnit::lookUp(const Token &Use) const {
  if (const SyntaxFile *In = fileOf(Use)) {
    if (const Macro *M = In->macroOf(Use); M && M->hasParameter(Use.Text))
      return {};
    if (std::optional<Declaration> D = nearestDeclaration(Use, *In);
        D && D->IsLocal)
      return {*D};
  }
  return llvm::filter_to_vector<1>(
      declarations(Use.Text), [](const Declaration &D) {
        return !D.IsLocal && D.What != Declaration::Kind::Macro;
      });
}

SmallVector<TranslationUnit::VisibleMacro, 1>
TranslationUnit::macros(StringRef Name) const {
  auto [Entry, IsNew] = MacrosByName.try_emplace(Name);
  if (IsNew)
    for (const SyntaxFile *F : Visible)
      for (const Token *Use : F->uses(Name))
        if (const Macro *M = F->macroOf(*Use);
            M && M->Name == Use && F->platformOf(*Use) != Platform::NvidiaOnly)
          Entry->second.push_back({F, M});
  return Entry->second;
}

bool TranslationUnit::anyExpandedName(
    TokenRange Tokens, llvm::function_ref<bool(StringRef)> Test) const {
  llvm::SmallDenseSet<StringRef, 16> Seen;
  SmallVector<TokenRange> Pending{Tokens};
  while (!Pending.empty())
    for (const Token &T : Pending.pop_back_val()) {
      if (!T.isIdentifier() || !Seen.insert(T.Text).second)
        continue;
      if (Test(T.Text))
        return true;
      for (const VisibleMacro &M : macros(T.Text))
        Pending.push_back(M.Definition->Body);
    }
  return false;
}

bool TranslationUnit::canExpandTo(TokenRange Tokens, StringRef Word) const {
  return anyExpandedName(Tokens, [&](StringRef Name) { return Name == Word; });
}

bool TranslationUnit::usesVaryingMacro(TokenRange Tokens) const {
  return anyExpandedName(Tokens, [&](StringRef Name) {
    auto All = macros(Name);
    return llvm::any_of(All, [&](const VisibleMacro &M) {
      // `#ifndef NAME` invites the build to define it.
      const Branch *Around = M.File->branchOf(*M.Definition->Name);
      return (Around && mentions(Around->Arguments, Name) &&
              !M.Definition->IsFunctionLike) ||
             !std::ranges::equal(M.Definition->Body, All[0].Definition->Body,
                                 {}, &Token::Text, &Token::Text);
    });
  });
}

/// Whether the body means the same inside any larger expression.
static bool isSelfContained(TokenRange Body) {
  while (!Body.empty() && Body.front().isOneOf({"-", "~", "!"}))
    Body.consume_front();
  return !Body.empty() && &Body.front().afterGroup() == Body.end();
}

std::optional<Integer> TranslationUnit::macroValue(StringRef Name,
                                                   bool IsWholeExpression,
                                                   unsigned Depth) const {
  constexpr unsigned DeepestNesting = 8;
  std::optional<Integer> Agreed;
  for (auto [In, M] : macros(Name)) {
    if (M->IsFunctionLike || Depth > DeepestNesting ||
        !(IsWholeExpression || isSelfContained(M->Body)))
      return std::nullopt;
    bool IsAlias = M->Body.size() == 1;
    std::optional<Integer> Value =
        hipshift::evaluate(M->Body, [&](const Token &T) {
          return macroValue(T.Text, IsWholeExpression && IsAlias, Depth + 1);
        });
    if (!Value || (Agreed && Agreed->Value != Value->Value))
      return std::nullopt;
    Agreed = Value;
  }
  return Agreed;
}

std::optional<Integer> TranslationUnit::evaluate(TokenRange Expression) const {
  return hipshift::evaluate(
      Expression, [&](const Token &T) -> std::optional<Integer> {
        const Macro *Around =
            holds(File.tokens(), T) ? File.macroOf(T) : nullptr;
        if (Around && Around->hasParameter(T.Text))
          return std::nullopt;
        return macroValue(T.Text, Expression.size() == 1, 0);
      });
}

std::optional<ExecutionSpace>
TranslationUnit::writtenSpace(const Function &F) const {
  TokenRange Specifiers(ownHead(F, *this).begin(),
                        F.Parameters ? F.Parameters : F.Head.end());
  bool OnHost = canExpandTo(Specifiers, "__host__");
  if (canExpandTo(Specifiers, "__device__") ||
      canExpandTo(Specifiers, "__global__"))
    return OnHost ? ExecutionSpace::HostDevice : ExecutionSpace::Device;
  return OnHost ? std::optional(ExecutionSpace::Host) : std::nullopt;
}

ExecutionSpace TranslationUnit::spaceOf(const Function &F) const {
  if (auto Known = Spaces.find(&F); Known != Spaces.end())
    return Known->second;
  if (std::optional<ExecutionSpace> Written = writtenSpace(F))
    return Spaces[&F] = *Written;

  bool MayBeDevice =
      llvm::any_of(TokenRange(F.Head.begin(), F.Name), [&](const Token &T) {
        bool LooksLikeMacro =
            T.isIdentifier() && T.Text.size() > 2 && T.Text == T.Text.upper();
        return T.is("constexpr") || (LooksLikeMacro && macros(T.Text).empty());
      });
  // nvcc lets a definition inherit the qualifiers of its declaration.
  for (const SyntaxFile *In : Visible)
    for (const Token *Use : In->uses(F.Name->Text))
      if (const Function *Other = In->functionOf(*Use);
          Other && Other->Name == Use && !Other->Body)
        MayBeDevice |= writtenSpace(*Other).value_or(ExecutionSpace::Host) !=
                       ExecutionSpace::Host;
  return Spaces[&F] =
             MayBeDevice ? ExecutionSpace::Unknown : ExecutionSpace::Host;
}

ExecutionSpace TranslationUnit::spaceOf(const Token &T) const {
  if (T.InDirective)
    return ExecutionSpace::Unknown;
  for (const Function &Lambda : llvm::reverse(File.outline().AnnotatedLambdas))
    if (holds(Lambda.tokens(), T))
      if (ExecutionSpace Space = spaceOf(Lambda); Space != ExecutionSpace::Host)
        return Space;
  const Function *Around = File.functionOf(T);
  return Around ? spaceOf(*Around) : ExecutionSpace::Unknown;
}

} // namespace hipshift
