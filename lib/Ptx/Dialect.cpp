//===- Dialect.cpp - Telling PTX from other assembly ----------------------===//

#include "Ptx/Dialect.h"
#include "Ptx/Lexer.h"
#include "Ptx/Types.h"

namespace hipshift::ptx {
namespace {

struct Family {
  StringLiteral Prefix;
  StringLiteral Advice;
};

constexpr StringLiteral Warpgroups =
    "in place of warpgroup matrix instructions use mma.sync, which is "
    "translated, or rocWMMA";
constexpr StringLiteral Sparse =
    "AMD's sparse matrix instructions have other layouts; use hipSPARSELt, or "
    "the __builtin_amdgcn_smfmac_* (CDNA 3) builtins";
constexpr StringLiteral TensorMemory =
    "in place of fifth-generation tensor cores use mma.sync, which is "
    "translated, or rocWMMA";
constexpr StringLiteral BulkCopies =
    "AMD has no tensor memory accelerator; copy with cp.async, which is "
    "translated, or with ordinary loads and stores";
constexpr StringLiteral Clusters =
    "AMD has no thread block clusters; exchange the data through global memory";
constexpr StringLiteral Textures =
    "use HIP's texture and surface functions, such as tex2D and surf2Dwrite";

constexpr Family Unportable[] = {
    {"mma.sp", Sparse},
    {"mma.sp::ordered_metadata", Sparse},
    {"wmma", "use nvcuda::wmma, which is translated"},
    {"wgmma", Warpgroups},
    {"tcgen05", TensorMemory},
    {"cp.async.bulk", BulkCopies},
    {"cp.reduce", BulkCopies},
    {"tensormap", BulkCopies},
    {"prefetch.tensormap", BulkCopies},
    {"barrier.cluster", Clusters},
    {"mapa", Clusters},
    {"getctarank", Clusters},
    {"clusterlaunchcontrol", Clusters},
    {"st.async", Clusters},
    {"red.async", Clusters},
    {"multimem", "use RCCL, or write to each device's memory in turn"},
    {"tex", Textures},
    {"tld4", Textures},
    {"txq", Textures},
    {"suld", Textures},
    {"sust", Textures},
    {"sured", Textures},
    {"suq", Textures},
    {"exit",
     "AMD can only end a whole wavefront; return from the kernel instead"},
    {"call", "call the function from C++"},
};

} // namespace

static bool startsWithParts(StringRef Word, StringRef Prefix) {
  return Word.consume_front(Prefix) && (Word.empty() || Word.front() == '.');
}

/// Calls \p Test with each word that starts an instruction or a directive, and
/// with whether a semicolon comes next.
static bool anyOpcode(StringRef Template,
                      llvm::function_ref<bool(StringRef, bool)> Test) {
  std::vector<Lexeme> All = lex(Template);
  bool AtStart = true;
  for (size_t I = 0; I < All.size(); ++I) {
    const Lexeme &This = All[I];
    bool IsGuard = I > 0 && (All[I - 1].is("@") || All[I - 1].is("!"));
    if (This.What == Lexeme::Kind::Symbol) {
      AtStart |= This.is(";") || This.is(":");
    } else if (AtStart && !IsGuard) {
      if (This.What == Lexeme::Kind::Word &&
          Test(This.Text, I + 1 < All.size() && All[I + 1].is(";")))
        return true;
      AtStart = false;
    }
  }
  return false;
}

static bool isPtxOpcode(StringRef Word, bool EndsStatement) {
  static constexpr StringLiteral OnlyInPtx[] = {".reg",
                                                ".pragma",
                                                "bar",
                                                "barrier",
                                                "membar",
                                                "cp.async",
                                                "cp.reduce",
                                                "fence.sc",
                                                "fence.acq_rel",
                                                "fence.acquire",
                                                "fence.release",
                                                "fence.cta",
                                                "fence.gpu",
                                                "fence.sys",
                                                "fence.cluster",
                                                "fence.proxy",
                                                "fence.mbarrier_init",
                                                "prefetch.global",
                                                "prefetch.local",
                                                "prefetch.L1",
                                                "prefetch.L2",
                                                "prefetch.tensormap",
                                                "prefetchu",
                                                "discard",
                                                "applypriority",
                                                "griddepcontrol",
                                                "elect.sync",
                                                "shfl",
                                                "vote",
                                                "mma",
                                                "wmma",
                                                "wgmma",
                                                "tcgen05",
                                                "ldmatrix",
                                                "stmatrix",
                                                "mbarrier",
                                                "cvta",
                                                "setp",
                                                "isspacep",
                                                "pmevent",
                                                "brkpt",
                                                "bra.uni",
                                                "ld.global",
                                                "st.global",
                                                "ld.shared",
                                                "st.shared"};
  if (llvm::any_of(OnlyInPtx, [&](StringRef Prefix) {
        return startsWithParts(Word, Prefix);
      }))
    return true;
  // The label of a declaration: `float load() asm("llvm.amdgcn.load.f32")`.
  if (Word.starts_with("llvm."))
    return false;
  if (Word == "trap" || Word == "exit")
    return EndsStatement;
  SmallVector<StringRef> Parts;
  Word.split(Parts, '.');
  auto Types = llvm::count_if(llvm::drop_begin(Parts), findType);
  // ARM's vector instructions have types too, as in vadd.f32 and vcvt.f32.u32.
  if (Word.starts_with("v"))
    return Types >= (Word.starts_with("vset") ? 2 : 3);
  return Types > 0;
}

bool isPtx(StringRef Template) { return anyOpcode(Template, isPtxOpcode); }

bool isAmdAssembly(StringRef Template) {
  return anyOpcode(Template, [](StringRef Word, bool) {
    return Word.contains('_') &&
           llvm::is_contained({"s", "v", "ds", "buffer", "tbuffer", "flat",
                               "global", "scratch", "image"},
                              Word.split('_').first);
  });
}

bool isEmpty(StringRef Template) { return lex(Template).empty(); }

Error checkPortable(StringRef Template) {
  std::string Problem;
  bool Found = anyOpcode(Template, [&](StringRef Word, bool) {
    // A fence may name the cluster's memory, and orders the block's all the
    // same.
    StringRef Advice =
        Word.contains("shared::cluster") && !Word.starts_with("fence")
            ? StringRef(Clusters)
            : StringRef();
    for (const Family &Candidate : Unportable)
      if (startsWithParts(Word, Candidate.Prefix))
        Advice = Candidate.Advice;
    if (!Advice.empty())
      Problem =
          ("PTX instruction '" + Word + "' has no AMD equivalent; " + Advice)
              .str();
    return !Problem.empty();
  });
  return Found ? llvm::createStringError(Problem) : Error::success();
}

} // namespace hipshift::ptx
