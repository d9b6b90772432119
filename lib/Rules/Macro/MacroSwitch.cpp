//===- MacroSwitch.cpp - A project's own macro for AMD --------------------===//

#include "RuleKit/LaneSites.h"
#include "Syntax/Vendors.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

static bool includesTorch(const SyntaxFile *File) {
  const StringRef Text = File->source().text();
  return (Text.contains("ATen/") || Text.contains("c10/") ||
          Text.contains("torch/")) &&
         llvm::any_of(File->directives().Includes, [](const Include &I) {
           return warp::isTorchHeader(I.path());
         });
}

/// Whether \p C chooses between GPUs, and not between a HIP back end and none.
static bool choosesGpu(const Conditional &C, const SyntaxFile &File) {
  if (File.source().language() == Language::Cuda ||
      File.path().ends_with(".cuh"))
    return true;
  return llvm::any_of(C.Branches, [&](int Index) {
    const Branch &B = File.directives().Branches[Index];
    return B.For == Platform::NvidiaOnly &&
           llvm::any_of(File.tokensIn(B.Body), [](const Token &T) {
             return T.isOneOf({"include", "32", "asm"}) ||
                    T.Text.starts_with("__") ||
                    T.Text.starts_with_insensitive("cu") ||
                    T.Text.starts_with_insensitive("nv");
           });
  });
}

namespace {

/// The macros without which AMD would compile code that is left to NVIDIA.
struct NeededSwitches {
  explicit NeededSwitches(const Environment &Env) {
    const HipFiles &Hip = Env.OfTree.get<HipFiles>(Env);
    for (const SyntaxFile *File : Env.Tree.inputs())
      if (const StringRef Text = File->source().text();
          (Text.contains("HIP") || Text.contains("ROCM")) &&
          !Hip.Paths.contains(File->path()))
        for (const Conditional &C : File->directives().Conditionals)
          if (C.KnowsHip && choosesGpu(C, *File))
            Names.insert_range(switchesNeededBy(C, File->directives()));
    // PyTorch's build defines this one.
    if (Names.contains("USE_ROCM") &&
        llvm::any_of(Env.Tree.inputs(), includesTorch))
      Names.erase("USE_ROCM");
  }
  llvm::StringSet<> Names;
};

} // namespace

/// The first test of \p Name in \p File that AMD can reach, or null.
static const Token *firstTest(StringRef Name, const SyntaxFile &File) {
  for (const Token *Use : File.uses(Name))
    if (const Directive *In = File.directiveOf(*Use);
        In && In->Name->Text.contains("if") &&
        File.platformOf(*Use) == Platform::Both && !File.isFenced(Use->Range))
      return Use;
  return nullptr;
}

/// Whether a header that comes before \p Limit will define \p Name.
static bool comesFromHeader(StringRef Name, const SyntaxFile &File,
                            const Token *Limit, RuleContext &Ctx,
                            llvm::StringSet<> &Seen) {
  const SourceTree &Tree = Ctx.unit().tree();
  return llvm::any_of(File.directives().Includes, [&](const Include &I) {
    const SyntaxFile *Header = Tree.resolve(File, I);
    if ((Limit && &I.hash() > Limit) || File.branchOf(I.header()) || !Header ||
        !Tree.isInput(Header->path()) || !Seen.insert(Header->path()).second)
      return false;
    // A header that includes this file in turn cannot be relied on.
    const bool Defines =
        firstTest(Name, *Header) &&
        !Ctx.treeAnalysis<HipFiles>().Paths.contains(Header->path()) &&
        !llvm::is_contained(Ctx.unit().reachableFrom(*Header), &Ctx.file());
    return Defines || comesFromHeader(Name, *Header, nullptr, Ctx, Seen);
  });
}

/// The start of a line before \p Test that is outside all brackets and
/// branches.
static unsigned placeBefore(const Token &Test, const SyntaxFile &File) {
  const Token *T = &File.directiveOf(Test)->hash();
  for (const Branch &B : File.directives().Branches)
    if (B.IsOptional && B.Name < &Test &&
        File.conditionalOf(B).End.Name > &Test)
      T = std::min(T, &B.hash());
  const Token *Code = T;
  while (Code->InDirective && Code != File.tokens().begin())
    --Code;
  if (Code->InDirective || (!Code->enclosing() && Code->isOneOf({";", "}"})))
    return File.source().lineAt(T->Range.Begin).Begin;
  unsigned Place = File.source().contentBegin();
  for (const Directive &D : File.directives().All) {
    if (!D.hash().previous().isEnd() || &D.hash() >= T)
      break;
    if (!File.branchOf(D.end().next()))
      Place = File.source().lineAt(D.span().End).End;
  }
  return Place;
}

/// The project's own #define of \p Name that this file may see.
static std::optional<TranslationUnit::VisibleMacro>
ownDefinition(StringRef Name, RuleContext &Ctx) {
  if (const auto Visible = Ctx.unit().macros(Name); !Visible.empty())
    return Visible.front();
  for (const SyntaxFile *File : Ctx.unit().tree().compiledWith(Ctx.file()))
    for (const Token *Use : File->uses(Name))
      if (const Macro *M = File->macroOf(*Use); M && M->Name == Use)
        return {{File, M}};
  return std::nullopt;
}

static void checkSwitch(StringRef Name, RuleContext &Ctx) {
  const Token *Test = firstTest(Name, Ctx.file());
  if (!Test)
    return;
  if (const auto Own = ownDefinition(Name, Ctx)) {
    const Macro &M = *Own->Definition;
    if (Own->File == &Ctx.file() && Ctx.unit().macros(Name).size() == 1 &&
        M.Body.size() == 1 && M.Body[0].is("0"))
      Ctx.warn(M.Name->Range,
               "code that is not translated is compiled while '" + Name +
                   "' is 0; make it 1 when building for AMD");
    return;
  }
  if (llvm::StringSet<> Seen;
      comesFromHeader(Name, Ctx.file(), Test, Ctx, Seen))
    return;
  Ctx.rewrite(Test->Range,
              "the branches for AMD need '" + Name + "' to be defined",
              Fix().insert(placeBefore(*Test, Ctx.file()),
                           "#if !defined(" + Name +
                               ") && (defined(__HIP__) || "
                               "defined(__HIP_PLATFORM_AMD__))\n#define " +
                               Name + " 1\n#endif\n"));
}

static void check(RuleContext &Ctx) {
  llvm::SmallSetVector<StringRef, 2> Tested;
  for (const Branch &B : Ctx.file().directives().Branches)
    if (Ctx.file().conditionalOf(B).KnowsHip)
      for (const Token &T : B.Arguments)
        if (Ctx.treeAnalysis<NeededSwitches>().Names.contains(T.Text))
          Tested.insert(T.Text);
  for (const StringRef Name : Tested)
    checkSwitch(Name, Ctx);
}

extern const Rule MacroSwitch{
    .Id = "macro-switch",
    .Summary = "Defines the macro by which a project chooses its AMD branches",
    .Documentation = R"(
The other side of a test such as `#ifdef USE_ROCM` is NVIDIA's, and is not
translated. So the macro must be defined in every build for AMD. Its definition
goes before the first test, unless a header has brought it by then.

```cuda
#if !defined(USE_ROCM) && (defined(__HIP__) || defined(__HIP_PLATFORM_AMD__))
#define USE_ROCM 1
#endif
```

Nothing is added for a macro that the sources define or that `-D` gives, nor for
`USE_ROCM` in a PyTorch extension. A macro that the sources set to 0 is reported.
)",
    .Check = check,
};

} // namespace hipshift::rules
