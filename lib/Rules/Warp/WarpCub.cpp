//===- WarpCub.cpp - CUB's warp-level classes and lane helpers ------------===//

#include "RuleKit/PortableEdits.h"
#include "RuleKit/WarpHelpers.h"

namespace hipshift::rules {
namespace {

struct WarpClass {
  StringLiteral Name;
  /// How many template arguments come before the width.
  unsigned WidthIndex;
  /// The default of the argument before the width, if it has one.
  StringLiteral Algorithm = "";
};

struct LaneHelper {
  StringLiteral Name;
  StringLiteral Ours;
  StringLiteral Header = "hipshift/cub_warp.h";
};

} // namespace

constexpr WarpClass Classes[] = {
    {"WarpExchange", 2},  {"WarpLoad", 3, "WARP_LOAD_DIRECT"},
    {"WarpMergeSort", 2}, {"WarpReduce", 1},
    {"WarpScan", 1},      {"WarpStore", 3, "WARP_STORE_DIRECT"}};

constexpr LaneHelper Helpers[] = {{"LaneId", "lane_id", warp::Header},
                                  {"LaneMaskGe", "lanemask_ge", warp::Header},
                                  {"LaneMaskGt", "lanemask_gt", warp::Header},
                                  {"LaneMaskLe", "lanemask_le", warp::Header},
                                  {"LaneMaskLt", "lanemask_lt", warp::Header},
                                  {"WARP_SYNC", "syncwarp", warp::Header},
                                  {"ShuffleDown", "ShuffleDown"},
                                  {"ShuffleIndex", "ShuffleIndex"},
                                  {"ShuffleUp", "ShuffleUp"},
                                  {"WARP_ALL", "WARP_ALL"},
                                  {"WARP_ANY", "WARP_ANY"},
                                  {"WARP_BALLOT", "WARP_BALLOT"},
                                  {"WarpId", "WarpId"},
                                  {"WarpMask", "WarpMask"}};

/// These arrange items by warp, and take no width.
constexpr StringLiteral WarpStriped[] = {
    "BlockedToWarpStriped", "LoadDirectWarpStriped", "StoreDirectWarpStriped",
    "WarpStripedToBlocked"};

constexpr std::pair<StringLiteral, StringLiteral> WarpTransposes[] = {
    {"BLOCK_LOAD_WARP_TRANSPOSE", "BlockLoad"},
    {"BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED", "BlockLoad"},
    {"BLOCK_STORE_WARP_TRANSPOSE", "BlockStore"},
    {"BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED", "BlockStore"}};

static void addWidth(const Token &Name, const WarpClass &Class,
                     RuleContext &Ctx) {
  const Token *Close = findClosingAngle(Name.next());
  if (!Close && Name.previous(3).is("using"))
    return;
  TokenRange Written = Close ? TokenRange(&Name.next(2), Close) : TokenRange();
  if (!Close || mentions(Written, "...") || mentions(Written, "__VA_ARGS__")) {
    Ctx.warn(Name.Range, "hipCUB's '" + Name.Text +
                             "' spans 64 lanes by default on many AMD GPUs; "
                             "give it a width of 32");
    return;
  }
  // The list may end inside a `>>`, after the lists that are nested in it.
  unsigned Count = 1, Depth = 0;
  for (const Token *T = Written.begin(); T < Written.end();
       T = &T->afterGroup()) {
    if (T->is("<") && T->previous().isIdentifier())
      ++Depth;
    else if (T->isOneOf({">", ">>", ">>>"}))
      Depth -= T->Text.size();
    Count += T->is(",") && Depth == 0;
  }
  if (Count > Class.WidthIndex)
    return;
  std::string Added =
      Count < Class.WidthIndex
          ? ((Ctx.target().IsPortable ? ", cub::" : ", hipcub::") +
             Class.Algorithm + ", 32")
                .str()
          : ", 32";
  Ctx.rewrite(Name.Range,
              "hipCUB's '" + Name.Text +
                  "' spans the whole wavefront by default",
              Fix().insert(Depth ? Close->Range.Begin + Depth
                                 : Written.back().Range.End,
                           Added));
}

/// hipCUB transposes by warps only in a block of whole wavefronts. Transposing
/// by the block gives each thread the same items.
static void checkTranspose(const Token &Algorithm, StringRef Class,
                           RuleContext &Ctx) {
  const Token *Name = &Algorithm;
  while (!Name->isEnd() && !Name->isOneOf({";", Class}))
    --Name;
  const Token *Close =
      Name->is(Class) ? findClosingAngle(Name->next()) : nullptr;
  if (!Close)
    return;
  // Further arguments are the block's other dimensions.
  List Arguments = splitList({&Name->next(2), Close});
  std::optional<int64_t> Threads = Arguments.Items.size() == 4
                                       ? Ctx.constantValue(Arguments.Items[1])
                                       : std::nullopt;
  if (Threads && *Threads % 64 != 0)
    Ctx.rewrite(Algorithm.Range,
                "hipCUB's '" + Algorithm.Text +
                    "' needs a multiple of 64 threads on many AMD GPUs",
                replaceOnAmd(Algorithm.Range,
                             Algorithm.Text.split("WARP_").first + "TRANSPOSE",
                             Ctx));
}

static void replaceWidthMacro(StringRef Name, StringRef Value,
                              RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses(Name)) {
    if (Use->previous().isOneOf({"ifdef", "ifndef", "undef", "defined"}) ||
        Use->previous(2).is("defined"))
      continue;
    std::optional<Call> C =
        Name.starts_with("CUB_PTX") ? std::nullopt : parseCall(*Use);
    Ctx.rewrite(Use->Range, "hipCUB has no '" + Name + "'",
                Fix().replace(C ? C->span() : Use->Range, Value));
  }
}

static void check(RuleContext &Ctx) {
  for (const WarpClass &Class : Classes)
    for (const Token *Use : Ctx.file().uses(Class.Name))
      if (warp::findQualifier(*Use, "cub", Ctx))
        addWidth(*Use, Class, Ctx);

  for (const LaneHelper &Helper : Helpers)
    for (const Token *Use : Ctx.file().uses(Helper.Name))
      if (const Token *First = warp::findQualifier(*Use, "cub", Ctx))
        Ctx.rewrite(Use->Range,
                    "hipCUB's '" + Helper.Name + "' spans the whole wavefront",
                    Fix()
                        .replace(spanOf(tokensFrom(*First, *Use)),
                                 "hipshift::" + Helper.Ours)
                        .include(Helper.Header));

  for (StringRef Name : WarpStriped)
    for (const Token *Use : Ctx.file().uses(Name))
      if (Use->previous().is(".") || warp::findQualifier(*Use, "cub", Ctx))
        Ctx.warn(Use->Range,
                 "hipCUB's '" + Name +
                     "' stripes over 64 lanes on many AMD GPUs; if the code "
                     "depends on "
                     "which thread holds an item, use WarpLoad, WarpStore or "
                     "WarpExchange with a width of 32");

  for (auto [Algorithm, Class] : WarpTransposes)
    for (const Token *Use : Ctx.file().uses(Algorithm))
      checkTranspose(*Use, Class, Ctx);

  replaceWidthMacro("CUB_PTX_WARP_THREADS", "32", Ctx);
  replaceWidthMacro("CUB_WARP_THREADS", "32", Ctx);
  replaceWidthMacro("CUB_PTX_LOG_WARP_THREADS", "5", Ctx);
  replaceWidthMacro("CUB_LOG_WARP_THREADS", "5", Ctx);
}

extern const Rule WarpCub{
    .Id = "warp-cub",
    .Summary = "Keeps CUB's warp-level classes and lane helpers at 32 lanes",
    .Documentation = R"(
hipCUB's warp-level classes default to the width of the wavefront, so a class
that relies on the default is given 32.

```cuda
using Sum = cub::WarpReduce<float>;         // before
using Sum = hipcub::WarpReduce<float, 32>;  // after
```

`LaneId`, `LaneMask*`, `Shuffle*`, `WarpId`, `WarpMask` and `WARP_*` become
helpers that count 32 lanes. The warp-striped arrangements of the block-level
classes have no width to set, and get a warning. A `BlockLoad` or `BlockStore` for a
constant number of threads that is no multiple of 64 transposes by the block, not
by warps.
)",
    .Check = check,
};

} // namespace hipshift::rules
