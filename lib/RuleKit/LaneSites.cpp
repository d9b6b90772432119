//===- LaneSites.cpp - Where code depends on the number of lanes ----------===//

#include "RuleKit/LaneSites.h"
#include "Mappings/Intrinsics.h"
#include "RuleKit/LaneNumbers.h"
#include "RuleKit/WarpHelpers.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::warp {

using Remedy = LaneSite::Remedy;

std::optional<unsigned> widthIndex(StringRef Name) {
  const bool HasMask = Name.consume_back("_sync");
  if (llvm::is_contained({"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor",
                          "WARP_SHFL", "WARP_SHFL_UP", "WARP_SHFL_DOWN",
                          "WARP_SHFL_XOR"},
                         Name))
    return HasMask ? 3 : 2;
  return std::nullopt;
}

static bool isLaneIntrinsic(StringRef Name) {
  return Name.starts_with("__") &&
         (widthIndex(Name) || llvm::is_contained(warpCollectives(), Name));
}

bool hasShim(StringRef Name, const TranslationUnit &Unit, Platforms &Where) {
  return llvm::any_of(Unit.declarations(Name), [&](const Declaration &D) {
    return !D.IsLocal && !D.In &&
           Where.of(*D.Name, *D.File) == Platform::AmdOnly;
  });
}

bool isTorchHeader(StringRef Path) {
  return llvm::any_of(std::array{"ATen/", "c10/", "torch/"}, [&](StringRef In) {
    return Path.starts_with(In) || Path.contains(("/" + In).str());
  });
}

bool isLibraryName(const Token &Name, const TranslationUnit &Unit) {
  return !Name.previous().isOneOf({".", "->"}) &&
         llvm::all_of(Unit.declarations(Name.Text), [&](const Declaration &D) {
           return isTorchHeader(D.File->path()) &&
                  !Unit.tree().isInput(D.File->path());
         });
}

TokenRange torchWidthQuery(const Token &Name) {
  if (!Name.is("warp_size") || !Name.previous(2).is("cuda") ||
      !Name.next().is("(") || !Name.next(2).is(")"))
    return {};
  return tokensFrom(startOfQualifier(Name), Name.next(2));
}

/// Whether \p Text names a builtin or an instruction that joins all lanes.
static bool joinsWavefront(StringRef Text) {
  constexpr StringLiteral Words[] = {
      "mfma",     "smfmac",   "readlane",  "readfirstlane", "writelane",
      "ds_bperm", "ds_permu", "ds_swizzl", "_dpp",          "permlane",
      "ballot",   "mbcnt",    "read_exec", "icmp",          "fcmp",
      "row_shr",  "row_bcas", "row_ror",   "wave_reduce"};
  return llvm::any_of(Words, [&](StringRef W) { return Text.contains(W); });
}

static bool isTorchReduction(const Token &Name, const TranslationUnit &Unit) {
  return (Name.Text.starts_with("WarpReduce") ||
          Name.Text.starts_with("BlockReduce")) &&
         (Name.previous(2).is("cuda_utils") ||
          isMemberOf(Name, "at::native::cuda_utils", Unit));
}

/// The traits of a name from CUB's, PyTorch's or the groups' headers.
static unsigned libraryTraits(const Token &Name, const TranslationUnit &Unit) {
  // The block's are right beside warps of 32 lanes, if it has whole wavefronts.
  if (isTorchReduction(Name, Unit))
    return Name.Text.starts_with("Warp") ? Fixed | Widthless
                                         : Translated | Likely64;
  if (Name.isOneOf({"WarpReduce", "WarpScan"})) {
    const Token *Close = findClosingAngle(Name.next());
    return Close && splitList({&Name.next(2), Close}).Items.size() == 1
               ? Translated | Widthless
               : Translated;
  }
  return llvm::StringSwitch<unsigned>(Name.Text)
      .Case("BlockRakingLayout", Fixed)
      .Cases({"C10_WARP_SIZE", "CUB_PTX_WARP_THREADS", "CUB_WARP_THREADS",
              "cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"},
             Translated | Width)
      .Cases({"WARP_BALLOT", "LaneId", "WarpId"}, Translated | Widthless)
      .Cases({"ShuffleUp", "ShuffleDown", "ShuffleIndex", "tiled_partition"},
             Translated)
      .Case("coalesced_threads", Translated | Assumes32)
      .Cases({"__clzll", "__brevll", "__builtin_clzll"}, May64IfPorted)
      .Default(0);
}

/// The expression that starts or ends with \p Name, if it is HIP's own way to
/// ask for the wavefront's size.
static TokenRange hipWidth(const Token &Name) {
  if (Name.Text.starts_with("__AMDGCN_WAVEFRONT_SIZE") ||
      (Name.Text.starts_with("HIPCUB_") && Name.Text.ends_with("WARP_THREADS")))
    return Name;
  const bool IsQuery =
      Name.is("__builtin_amdgcn_wavefrontsize") ||
      (Name.Text.ends_with("warp_size") && Name.previous(2).is("rocprim"));
  if (!IsQuery || !Name.next().is("(") || !Name.next(2).is(")"))
    return {};
  const Token &First = startOfQualifier(Name);
  return tokensFrom(First.previous().is("::") ? First.previous() : First,
                    Name.next(2));
}

/// Whether \p T lies under a test such as `if (width == warpSize)`.
static bool followsWidthTest(const Token &T) {
  const Token *Brace = T.enclosing();
  const Token *Open = Brace ? Brace->previous().partner() : nullptr;
  const auto IsSize = [](const Token &Name) {
    return Name.Text.contains_insensitive("width") ||
           Name.Text.contains_insensitive("size");
  };
  return Open && Open->previous().isOneOf({"if", "constexpr"}) &&
         Open->next(2).is("==") && IsSize(Open->next()) &&
         IsSize(Open->next(3));
}

namespace {

class SiteFinder {
public:
  SiteFinder(const TranslationUnit &Unit, Platforms &Where)
      : Unit(Unit), File(Unit.file()), Where(Where) {}

  std::vector<LaneSite> run();

private:
  std::optional<LaneSite> ofOperation(const Token &Name, bool IsAmd) const;
  std::optional<LaneSite> ofWarpSize(const Token &Name, bool IsAmd) const;
  std::optional<LaneSite> ofHipName(const Token &Name, bool IsAmd) const;
  std::optional<LaneSite> ofName(const Token &Name, bool IsAmd) const;
  bool asksHipForWidth(const Token &Attribute, bool IsAmd) const;
  bool isInShim(const Token &T) const;

  const TranslationUnit &Unit;
  const SyntaxFile &File;
  Platforms &Where;
};

} // namespace

std::optional<LaneSite> SiteFinder::ofOperation(const Token &Name,
                                                bool IsAmd) const {
  if (Name.is("__syncwarp") || isDeclaration(Name, File) ||
      (!Name.Text.starts_with("__") && !isLibraryName(Name, Unit)))
    return std::nullopt;
  const std::optional<unsigned> Index = widthIndex(Name.Text);
  const std::optional<Call> C = parseCall(Name);
  if (Index && C && C->Arguments.size() > *Index) {
    const std::optional<Integer> Given = evaluate(C->Arguments[*Index]);
    if (Given && Given->Value > 32)
      return LaneSite{Name, IsAmd ? Fixed | Widthless : Translated};
    // HIP's own masked shuffles insist that the mask names the active lanes.
    return IsAmd && Name.Text.ends_with("_sync") &&
                   !hasShim(Name.Text, Unit, Where)
               ? LaneSite{Name, Translated | Ported, Remedy::Intrinsic}
               : LaneSite{Name, Translated};
  }
  if (!IsAmd)
    return LaneSite{Name,
                    Translated | (followsWidthTest(Name) ? Width : Widthless)};
  const bool GivesMask = Name.Text.contains("ballot") ||
                         Name.Text.contains("match") ||
                         Name.Text.contains("mask");
  return LaneSite{Name,
                  Translated | Widthless | Ported | (GivesMask ? Likely64 : 0),
                  Remedy::Intrinsic};
}

std::optional<LaneSite> SiteFinder::ofWarpSize(const Token &Name,
                                               bool IsAmd) const {
  const bool IsField = Name.previous().isOneOf({".", "->"});
  if (isAssignment(Name.next()) ||
      (!IsField && Ownership(Unit).ownerOf(Name) == Owner::User))
    return std::nullopt;
  if (!IsAmd)
    return LaneSite{Name, Translated | Width};
  if (!IsField)
    return LaneSite{Name, Width | Ported, Remedy::Size};
  return LaneSite{tokensFrom(startOfPostfix(Name.previous(2)), Name),
                  Width | Ported, Remedy::Size};
}

/// Whether HIP's \p Attribute reaches a query that gives the wavefront's size.
bool SiteFinder::asksHipForWidth(const Token &Attribute, bool IsAmd) const {
  if (const Token *Open = Attribute.enclosing();
      Open && Open->is("(") && Open->previous().isIdentifier())
    return Open->previous().is("hipDeviceGetAttribute");
  // A query by CUDA's names is translated, even if a shim defines them.
  return IsAmd && !Where.isStandaloneHip(File) &&
         !Attribute.previous().is("cudaDevAttrWarpSize");
}

std::optional<LaneSite> SiteFinder::ofHipName(const Token &Name,
                                              bool IsAmd) const {
  if (const TokenRange Size = hipWidth(Name); !Size.empty())
    return LaneSite{Size, Width | Ported, Remedy::Size};
  if ((Name.Text.contains("_amdgcn_") && joinsWavefront(Name.Text)) ||
      Name.Text.starts_with("__ockl_wf") ||
      Name.Text.starts_with("__hip_ds_") || Name.is("__ballot64") ||
      (Name.previous(2).is("rocprim") && Name.Text.contains("warp")) ||
      (Name.is("wave") && Name.previous(2).is("hipshift")))
    return LaneSite{Name, Fixed};
  if (Name.is("rocwmma") && Name.next().is("::"))
    return LaneSite{Name, Fixed};
  if (Name.is("hipDeviceAttributeWarpSize") && asksHipForWidth(Name, IsAmd))
    return LaneSite{Name, Width | Fixed};
  if (!IsAmd)
    return std::nullopt;
  if ((Name.is("__lane_id") || Name.Text.starts_with("__lanemask_")) &&
      isLibraryName(Name, Unit))
    return LaneSite{Name,
                    Widthless | Ported | (Name.is("__lane_id") ? 0 : Likely64),
                    Remedy::Intrinsic};

  if (Name.is("__global__"))
    return LaneSite{Name, Where.isStandaloneHip(File)
                              ? May64IfPorted
                              : May64IfPorted | Likely64};
  // As `using LaneMask = uint64_t`.
  if (Name.Text.contains_insensitive("mask"))
    if (const std::optional<Declaration> D = parseDeclaration(Name, File);
        D && D->What == Declaration::Kind::TypeAlias &&
        (mentions(D->Type, "long") || mentions(D->Type, "uint64_t")))
      return LaneSite{Name, Likely64};
  return std::nullopt;
}

std::optional<LaneSite> SiteFinder::ofName(const Token &Name,
                                           bool IsAmd) const {
  if (Name.is("warpSize"))
    return ofWarpSize(Name, IsAmd);
  if (isLaneIntrinsic(Name.Text) || widthIndex(Name.Text))
    return ofOperation(Name, IsAmd);
  if (!torchWidthQuery(Name).empty())
    return LaneSite{Name, Translated | Width | (IsAmd ? Ported : 0)};
  const unsigned Traits = libraryTraits(Name, Unit);
  if (!Traits)
    return ofHipName(Name, IsAmd);
  const bool IsVendors =
      (isQualified(Name) && Name.previous(2).Text.ends_with("cub")) ||
      (Name.is("cudaDevAttrWarpSize") && !isDeclaration(Name, File));
  if ((!IsVendors && !isLibraryName(Name, Unit)) ||
      Name.previous(2).is("hipshift"))
    return std::nullopt;
  // Only PyTorch's names are narrowed in AMD's code.
  if (IsAmd && (Traits & (Width | Widthless)))
    return LaneSite{
        Name,
        Traits |
            (Name.isOneOf({"C10_WARP_SIZE", "WARP_BALLOT"}) ? Ported : Fixed)};
  return LaneSite{Name, Traits};
}

/// A shim keeps the wavefront. Calls that need 32 lanes go around it.
bool SiteFinder::isInShim(const Token &T) const {
  if (const Macro *M = File.macroOf(T))
    return isLaneIntrinsic(M->Name->Text);
  const Function *F = File.functionOf(T);
  return F && isLaneIntrinsic(F->Name->Text);
}

std::vector<LaneSite> SiteFinder::run() {
  std::vector<LaneSite> Sites = findLaneNumbers(Unit, Where);
  for (const Token &T : File.tokens()) {
    const bool IsString = T.What == Token::Kind::String;
    if (!T.isIdentifier() && !IsString)
      continue;
    const Platform For = Where.of(T, File);
    if (For == Platform::NvidiaOnly ||
        (T.InDirective && !isCode(T, File) && !T.is("C10_WARP_SIZE")))
      continue;
    if (!IsString) {
      if (std::optional<LaneSite> Site = ofName(T, For == Platform::AmdOnly))
        Sites.push_back(*Site);
    } else if (For == Platform::AmdOnly && T.Text.contains("%0") &&
               joinsWavefront(T.Text)) {
      Sites.push_back({T, Fixed});
    } else if (For == Platform::Both &&
               (T.Text.contains("%lane") || T.Text.contains("shfl.") ||
                T.Text.contains("vote."))) {
      Sites.push_back({T, Translated | Assumes32});
    }
  }

  const bool IsEditable =
      Unit.tree().isInput(File.path()) && !Where.isStandaloneHip(File);
  llvm::erase_if(Sites,
                 [&](const LaneSite &S) { return isInShim(S.Tokens.back()); });
  for (LaneSite &S : Sites)
    if ((S.Traits & Ported) && (!IsEditable || File.isFenced(spanOf(S.Tokens))))
      S = {S.Tokens, S.Traits | Fixed};
  std::ranges::stable_sort(Sites, {},
                           [](const LaneSite &S) { return S.Tokens.begin(); });
  return Sites;
}

std::vector<LaneSite> findLaneSites(const TranslationUnit &Unit,
                                    Platforms &Where) {
  return SiteFinder(Unit, Where).run();
}

} // namespace hipshift::warp
