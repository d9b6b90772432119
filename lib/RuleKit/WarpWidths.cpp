//===- WarpWidths.cpp - One width for each kernel -------------------------===//

#include "RuleKit/WarpWidths.h"
#include "RuleKit/LaneSites.h"
#include "RuleKit/UseGraph.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace hipshift::warp {

/// Code with one of these changes its meaning with the width, and so does all
/// that uses it.
constexpr unsigned Shared = Widthless | Width | Fixed;
/// Host code with one of these may size a launch by the width.
constexpr unsigned Sizing = Width | May64 | Likely64;

/// Whether code with these traits may break if it is narrowed.
static bool needsWavefront(unsigned Traits) {
  return (Traits & Fixed) ||
         ((Traits & Ported) && (Traits & (May64 | May64IfPorted)));
}

/// Whether it seems to be written for the wavefront, though 32 lanes may do.
static bool prefersWavefront(unsigned Traits) {
  return (Traits & (Translated | Shared)) &&
         ((Traits & Likely64) || ((Traits & May64) && (Traits & Width)));
}

namespace {

using Node = UseGraph::Node;
using Group = llvm::SetVector<unsigned>;
using FileDecisions = llvm::StringMap<Decision>;

class Decider {
public:
  Decider(ArrayRef<const SyntaxFile *> Files, const SourceTree &Tree,
          Platforms &Where);

  llvm::StringMap<FileDecisions> run();

private:
  struct State {
    SmallVector<LaneSite, 0> Sites;
    unsigned Own = 0;
    /// Those of all that it uses too, short of kernels and their launchers.
    unsigned Traits = 0;
    /// Those of the kernels and launchers that it leads to.
    unsigned Launched = 0;
    Decision Decided;

    unsigned all() const { return Traits | Launched; }
  };

  bool isOpen(unsigned Id) const {
    return States[Id].Decided.Keeps == Decision::Lanes::Any;
  }
  bool assumes32(unsigned Id) const;
  void inheritTraits();
  bool sizesLaunch(unsigned Host, unsigned Launched) const;
  Group groupOf(unsigned Start) const;
  unsigned seedTraits(unsigned Id) const;
  std::string describeCause(const Group &Members) const;
  void decide(const Group &Members, Decision::Lanes Keeps);
  void markWideOperations();

  UseGraph Graph;
  ArrayRef<Node> Nodes;
  std::vector<State> States;
};

/// The decisions for a tree, by path and name.
struct Widths {
  explicit Widths(const Environment &Env);
  llvm::StringMap<FileDecisions> ByPath;
};

/// Those for the current text of one file.
struct FileWidths {
  explicit FileWidths(RuleContext &Ctx) {
    const auto &ByPath = Ctx.treeAnalysis<Widths>().ByPath;
    if (const auto Found = ByPath.find(Ctx.file().path());
        Found != ByPath.end()) {
      ByName = &Found->second;
      Owners.emplace(Ctx.file());
    }
  }
  const FileDecisions *ByName = nullptr;
  std::optional<Definitions> Owners;
  Decision None;
};

} // namespace

Decider::Decider(ArrayRef<const SyntaxFile *> Files, const SourceTree &Tree,
                 Platforms &Where)
    : Graph(Files, Tree, Where), Nodes(Graph.nodes()), States(Nodes.size()) {
  for (const SyntaxFile *File : Files)
    for (const LaneSite &Site :
         findLaneSites(TranslationUnit(*File, Tree), Where)) {
      State &S = States[Graph.nodeOf(Site.Tokens.front(), *File)];
      S.Sites.push_back(Site);
      S.Traits = S.Own |= Site.Traits;
    }
  inheritTraits();
}

void Decider::inheritTraits() {
  SmallVector<unsigned> Pending =
      llvm::to_vector(llvm::seq<unsigned>(Nodes.size()));
  while (!Pending.empty()) {
    const unsigned Used = Pending.pop_back_val();
    const unsigned Gained = States[Used].all();
    for (const unsigned User : Nodes[Used].Users) {
      unsigned &Into = Nodes[Used].LeadsToKernel ? States[User].Launched
                                                 : States[User].Traits;
      if (Gained & ~std::exchange(Into, Into | Gained))
        Pending.push_back(User);
    }
  }
}

/// The variable that \p Statement assigns or declares, or an empty name.
static StringRef targetOf(TokenRange Statement, const SyntaxFile &File) {
  for (const Token &T : Statement) {
    if (T.is("=") && &T != Statement.begin())
      return startOfPostfix(T.previous()).Text;
    if (T.isIdentifier() && isDeclaration(T, File))
      return T.Text;
    if (T.Text.ends_with("DeviceGetAttribute") && T.next(2).is("&"))
      return T.next(3).Text;
  }
  return "";
}

/// Whether the width flows into a statement of \p Host that names \p Launched.
bool Decider::sizesLaunch(unsigned Host, unsigned Launched) const {
  llvm::SmallDenseSet<StringRef, 8> Sized;
  for (const unsigned Used : Nodes[Host].Uses)
    if (!Nodes[Used].LeadsToKernel && (States[Used].Traits & Sizing))
      Sized.insert(Nodes[Used].Name);
  const auto IsSized = [&](const Token &T) {
    return Sized.contains(T.Text) ||
           llvm::any_of(States[Host].Sites, [&](const LaneSite &Site) {
             return (Site.Traits & Sizing) && holds(Site.Tokens, T);
           });
  };
  for (TokenRange Rest : Nodes[Host].Parts)
    while (!Rest.empty()) {
      const TokenRange Statement = Rest.take_until([](const Token &T) {
        return T.is(";") || (T.is("{") && T.previous().is(")"));
      });
      Rest = Rest.drop_front(std::min(Statement.size() + 1, Rest.size()));
      if (llvm::none_of(Statement, IsSized))
        continue;
      if (mentions(Statement, Nodes[Launched].Name))
        return true;
      if (const StringRef Target = targetOf(Statement, *Nodes[Host].File);
          !Target.empty())
        Sized.insert(Target);
    }
  return false;
}

/// All that must have the same width as \p Start.
Group Decider::groupOf(unsigned Start) const {
  Group Members;
  // Each with whether its caller hands it the width.
  llvm::SetVector<std::pair<unsigned, unsigned>> Pending;
  Pending.insert({Start, false});
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    const auto [Id, IsGivenWidth] = Pending[Next];
    const bool Sizes = IsGivenWidth || (States[Id].Traits & Sizing);
    Members.insert(Id);
    for (const unsigned Used : Nodes[Id].Uses) {
      const unsigned Theirs = States[Used].all();
      if (!Nodes[Used].LeadsToKernel)
        Pending.insert({Used, false});
      else if (Sizes &&
               ((!(Theirs & Assumes32) && (IsGivenWidth || (Theirs & Width))) ||
                sizesLaunch(Id, Used)))
        Pending.insert({Used, true});
    }
    if (States[Id].all() &
        (Nodes[Id].LeadsToKernel ? Shared | Likely64 : Shared))
      for (const unsigned User : Nodes[Id].Users)
        Pending.insert({User, false});
  }
  return Members;
}

/// The traits by which \p Id may decide for its group. A launcher that has no
/// say in the width leaves that to each of its kernels.
unsigned Decider::seedTraits(unsigned Id) const {
  const State &S = States[Id];
  return S.Traits & (May64 | Likely64) ? S.all() & (~Fixed | S.Traits)
                                       : S.Traits;
}

/// A kernel that shuffles, and never asks for the width, takes it to be 32.
bool Decider::assumes32(unsigned Id) const {
  const State &S = States[Id];
  return (S.Own & Assumes32) ||
         (Nodes[Id].IsKernel && (S.Traits & Widthless) &&
          !(S.Traits & (Width | Ported | May64)) &&
          llvm::none_of(Nodes[Id].Users, [&](unsigned Host) {
            return States[Host].Traits & Sizing;
          }));
}

std::string Decider::describeCause(const Group &Members) const {
  for (const unsigned Trait : {Fixed, Likely64, May64, May64IfPorted})
    for (const unsigned Id : Members)
      for (const LaneSite &Site : States[Id].Sites)
        if (Site.Traits & Trait) {
          const SyntaxFile &File = *Nodes[Id].File;
          const unsigned Line =
              File.source().position(Site.Tokens.front().Range.Begin).Line;
          return ("'" + Site.Tokens.front().Text.take_front(40) + "' at " +
                  llvm::sys::path::filename(File.path()) + ":" + Twine(Line))
              .str();
        }
  return "";
}

void Decider::decide(const Group &Members, Decision::Lanes Keeps) {
  const std::string Cause =
      Keeps == Decision::Lanes::Wavefront ? describeCause(Members) : "";
  for (const unsigned Id : Members)
    if (isOpen(Id))
      States[Id].Decided = {Keeps, Cause};
}

void Decider::markWideOperations() {
  Group Marked;
  for (const auto [Id, S] : llvm::enumerate(States))
    if (S.Decided.Keeps == Decision::Lanes::Wavefront && (S.Traits & Widthless))
      Marked.insert(Id);
  for (size_t Next = 0; Next < Marked.size(); ++Next) {
    States[Marked[Next]].Decided.MeetsWideOperation = true;
    for (const unsigned Used : Nodes[Marked[Next]].Uses)
      if (!Nodes[Used].LeadsToKernel)
        Marked.insert(Used);
  }
}

llvm::StringMap<FileDecisions> Decider::run() {
  for (const unsigned Id : llvm::seq<unsigned>(Nodes.size()))
    if (isOpen(Id) && needsWavefront(seedTraits(Id)))
      decide(groupOf(Id), Decision::Lanes::Wavefront);

  llvm::BitVector Refused(Nodes.size());
  for (const unsigned Id : llvm::seq<unsigned>(Nodes.size())) {
    if (Refused[Id] || !isOpen(Id) || !prefersWavefront(seedTraits(Id)))
      continue;
    const Group Members = groupOf(Id);
    if (llvm::none_of(Members,
                      [&](unsigned Member) { return assumes32(Member); }))
      decide(Members, Decision::Lanes::Wavefront);
    else
      for (const unsigned Member : Members)
        Refused[Member] = (States[Member].Traits & Shared) != 0;
  }

  for (const unsigned Id : llvm::seq<unsigned>(Nodes.size()))
    if (isOpen(Id) && (States[Id].Traits & Translated))
      decide(groupOf(Id), Decision::Lanes::Warp);
  markWideOperations();

  llvm::StringMap<FileDecisions> ByPath;
  for (const auto [N, S] : llvm::zip(Nodes, States))
    if (S.Decided.Keeps == Decision::Lanes::Wavefront ||
        (S.Decided.Keeps == Decision::Lanes::Warp && (S.Own & Ported)))
      ByPath[N.File->path()][N.Name] = S.Decided;
  return ByPath;
}

/// A test on the text, which spares most trees the analysis.
static bool mayKnowWavefronts(const SyntaxFile *File) {
  constexpr StringLiteral Words[] = {
      "HIP", "ROCM", "AMD",        "amdgcn",           "hip/", "__gfx", "__GFX",
      "HCC", "WAVE", "cuda_utils", "BlockRakingLayout"};
  return llvm::any_of(Words, [&](StringRef Word) {
    return File->source().text().contains(Word);
  });
}

Widths::Widths(const Environment &Env) {
  const SourceTree &Tree = Env.Tree;
  const HipFiles &Hip = Env.OfTree.get<HipFiles>(Env);
  llvm::SetVector<const SyntaxFile *> Files;
  for (const SyntaxFile *Input : Tree.inputs())
    if (!Input->path().contains("/hipshift/") ||
        !Input->source().text().starts_with("// hipshift: off"))
      Files.insert(Input);
  if (llvm::all_of(Files, [&](const SyntaxFile *File) {
        return Hip.Paths.contains(File->path());
      }))
    return;
  for (const SyntaxFile *Input : Tree.inputs())
    for (const SyntaxFile *Header : Tree.reachableFrom(*Input))
      if (!Tree.isInput(Header->path()) && !isTorchHeader(Header->path()))
        Files.insert(Header);

  Platforms Where(Tree, Hip);
  const auto HasTie = [&](const SyntaxFile *File) {
    return (mayKnowWavefronts(File) ||
            llvm::any_of(Tree.includers(*File), mayKnowWavefronts)) &&
           llvm::any_of(findLaneSites(TranslationUnit(*File, Tree), Where),
                        [](const LaneSite &Site) {
                          return Site.Traits &
                                 (Ported | Fixed | May64 | Likely64);
                        });
  };
  if (llvm::any_of(Files, HasTie))
    ByPath = Decider(Files.getArrayRef(), Tree, Where).run();
}

const Decision &decisionAt(const Token &T, RuleContext &Ctx) {
  const FileWidths &File = Ctx.fileAnalysis<FileWidths>();
  if (!File.ByName)
    return File.None;
  const auto Found = File.ByName->find(File.Owners->around(T).Name);
  return Found == File.ByName->end() ? File.None : Found->second;
}

bool hasDecisions(RuleContext &Ctx) {
  return Ctx.fileAnalysis<FileWidths>().ByName != nullptr;
}

} // namespace hipshift::warp
