//===- WarpCub.cpp - CUB's warp-level classes and lane helpers ------------===//

#include "RuleKit/PortableEdits.h"
#include "RuleKit/Variables.h"
#include "RuleKit/VendorCalls.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"
#include "Syntax/Expander.h"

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

/// The other classes need a power of two.
static bool takesAnyWidth(const WarpClass &Class) {
  return Class.WidthIndex == 1;
}

/// These wrap PTX instructions, which clamp their counts.
constexpr StringLiteral BitHelpers[] = {"BFE", "BFI", "PRMT", "SHL_ADD",
                                        "SHR_ADD"};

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
    "BlockRadixRankMatch", "BlockedToWarpStriped", "LoadDirectWarpStriped",
    "StoreDirectWarpStriped", "WarpStripedToBlocked"};

constexpr StringLiteral ClassHeader = "hipshift/cub_classes.h";

static Fix useHelper(const Token &Name, StringRef Ours, StringRef Header) {
  return Fix().replace(Name, "hipshift::" + Ours).include(Header);
}

/// Whether a macro may put CUB's qualifier before \p Name, which is its body or
/// an argument.
static bool isQualifiedByMacro(const Token &Name, const TranslationUnit &Unit) {
  return ((Name.previous(2).is("define") && Name.next().isEnd()) ||
          !parameterUses(Name, Unit).empty()) &&
         (Unit.lookUp(Name).empty() || getsQualifier(Name, Unit)) &&
         llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
           return !File->uses("cub").empty();
         });
}

static void checkWidth(const Token &Name, const WarpClass &Class,
                       TokenRange Arguments, RuleContext &Ctx) {
  if (!takesAnyWidth(Class))
    return;
  const List Split = splitList(Arguments);
  if (Split.Items.size() > Class.WidthIndex) {
    const TokenRange Written = Split.Items[Class.WidthIndex];
    const std::optional<Integer> Width = constantOf(Written, Ctx.unit());
    if (Width ? llvm::isPowerOf2_64(Width->Value)
              : Written.size() == 1 && Written[0].is("CUB_PTX_WARP_THREADS"))
      return;
  }
  Ctx.rewrite(Name.Range,
              "for a width that is no power of two, hipCUB's '" + Name.Text +
                  "' counts lanes from the start of the wavefront",
              useHelper(Name, Name.Text, ClassHeader));
}

static void addWidth(const Token &Name, const WarpClass &Class,
                     RuleContext &Ctx) {
  const std::string Message =
      ("hipCUB's '" + Name.Text + "' spans the whole wavefront by default")
          .str();
  const Token *Close = findClosingAngle(Name.next());
  // The uses of a using-declaration's name get the width.
  if (Name.next().is(";") && isQualified(Name) && !Name.InDirective)
    return;
  TokenRange Written = Close ? TokenRange(&Name.next(2), Close) : TokenRange();
  if (Written.empty() || mentions(Written, "...") ||
      mentions(Written, "__VA_ARGS__") ||
      llvm::any_of(Written, [&](const Token &T) {
        return llvm::any_of(Ctx.unit().macros(T.Text), [](const auto &M) {
          return splitList(M.Definition->Body).Items.size() > 1;
        });
      }))
    return Ctx.rewrite(Name.Range, Message,
                       useHelper(Name, Name.Text, ClassHeader));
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
    return checkWidth(Name, Class, Written, Ctx);
  std::string Added =
      Count < Class.WidthIndex
          ? ((Ctx.target().IsPortable ? ", cub::" : ", hipcub::") +
             Class.Algorithm + ", 32")
                .str()
          : ", 32";
  Ctx.rewrite(Name.Range, Message,
              Fix().insert(Depth ? Close->Range.Begin + Depth
                                 : Written.back().Range.End,
                           Added));
}

static bool isWarpTranspose(const Token &T) {
  return T.Text.starts_with("BLOCK_") && T.Text.contains("_WARP_TRANSPOSE");
}

/// hipCUB transposes by warps only in a block of whole wavefronts. Transposing
/// by the block gives each thread the same items.
static void checkTranspose(const Token &Class, RuleContext &Ctx) {
  const Token *Close = findClosingAngle(Class.next());
  const List Arguments = Close ? splitList({&Class.next(2), Close}) : List();
  if (Arguments.Items.size() < 4 || Arguments.Items[3].empty())
    return;
  const Token &Algorithm = Arguments.Items[3].back();
  const bool IsSpelledOut = Algorithm.Text.starts_with("BLOCK_") &&
                            Ctx.unit().lookUp(Algorithm).empty() &&
                            Ctx.unit().macros(Algorithm.Text).empty();
  // Further arguments are the block's other dimensions.
  const bool IsFlat = llvm::all_of(
      ArrayRef(Arguments.Items).drop_front(4).take_front(2),
      [&](TokenRange Size) { return Ctx.constantValue(Size) == 1; });
  if (!IsFlat &&
      (!IsSpelledOut || llvm::any_of(Arguments.Items[3], [](const Token &T) {
        return T.Text.contains("_TRANSPOSE");
      })))
    return Ctx.rewrite(Class.Range,
                       "hipCUB's '" + Class.Text +
                           "' transposes only in a block of one dimension",
                       useHelper(Class, Class.Text, ClassHeader));
  const StringRef Prefix = Class.is("BlockLoad") ? "BLOCK_LOAD" : "BLOCK_STORE";
  const auto NamesWarpTranspose = [&](const SyntaxFile *File) {
    return !File->uses((Prefix + "_WARP_TRANSPOSE").str()).empty() ||
           !File->uses((Prefix + "_WARP_TRANSPOSE_TIMESLICED").str()).empty();
  };
  if (IsSpelledOut
          ? llvm::none_of(Arguments.Items[3], isWarpTranspose)
          : llvm::none_of(Ctx.unit().filesAndInputs(), NamesWarpTranspose))
    return;
  const std::optional<int64_t> Threads = Ctx.constantValue(Arguments.Items[1]);
  if (Threads && *Threads % 64 == 0)
    return;
  const bool IsKnown =
      Threads && isWarpTranspose(Algorithm) && Arguments.Items.size() == 4 &&
      &startOfQualifier(Algorithm) == Arguments.Items[3].begin();
  Ctx.rewrite(IsKnown ? Algorithm.Range : Class.Range,
              "hipCUB's '" + Prefix +
                  "_WARP_TRANSPOSE' needs a multiple of 64 threads on many "
                  "AMD GPUs",
              IsKnown
                  ? replaceOnAmd(Algorithm.Range, Prefix + "_TRANSPOSE", Ctx)
                  : useHelper(Class, Class.Text, ClassHeader));
}

/// rocPRIM's sort takes threadIdx.x for a thread's rank, if the block is made
/// of whole wavefronts.
static void checkSortShape(const Token &Class, RuleContext &Ctx) {
  const Token *Close = findClosingAngle(Class.next());
  const List Arguments = Close ? splitList({&Class.next(2), Close}) : List();
  constexpr size_t X = 1, Y = 8, Z = 9;
  const auto Size = [&](size_t Index) {
    return Index < Arguments.Items.size()
               ? Ctx.constantValue(Arguments.Items[Index])
               : 1;
  };
  if ((Size(Y) == 1 && Size(Z) == 1) ||
      (Size(X) && Size(Y) && Size(Z) &&
       *Size(X) * *Size(Y) * *Size(Z) % 32 != 0))
    return;
  Ctx.warn(Class.Range,
           "hipCUB's 'BlockRadixSort' is wrong in a block of several "
           "dimensions; launch the same threads in one dimension");
}

/// The uses of \p Name that mean CUB's. It warns of those that cannot be
/// edited.
static SmallVector<const Token *> cubUses(StringRef Name, RuleContext &Ctx) {
  SmallVector<const Token *> Uses;
  for (const Token *Use : Ctx.file().uses(Name))
    if (isQualifiedByMacro(*Use, Ctx.unit()))
      Ctx.warn(Use->Range,
               "hipCUB's '" + Name +
                   "' counts 64 lanes on many AMD GPUs; write 'cub::" + Name +
                   "' out, so that it can be translated");
    else if (warp::isVendorMember(*Use, "cub", Ctx))
      Uses.push_back(Use);
  llvm::erase_if(
      Uses, [&](const Token *Use) { return warp::keepsWavefront(*Use, Ctx); });
  return Uses;
}

static void replaceWidthMacro(StringRef Name, StringRef Value,
                              RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses(Name)) {
    if (Use->previous().isOneOf({"ifdef", "ifndef", "undef", "defined"}) ||
        Use->previous(2).is("defined"))
      continue;
    std::optional<Call> C =
        Name.starts_with("CUB_PTX") ? std::nullopt : parseCall(*Use);
    const Span Range = C ? C->span() : Use->Range;
    Ctx.rewrite(
        Use->Range, "hipCUB has no '" + Name + "'",
        warp::keepsWavefront(*Use, Ctx)
            ? replaceOnAmd(Range,
                           Value == "32"
                               ? "HIPCUB_DEVICE_WARP_THREADS"
                               : "__builtin_ctz(HIPCUB_DEVICE_WARP_THREADS)",
                           Ctx)
            : Fix().replace(Range, Value));
  }
}

static void check(RuleContext &Ctx) {
  for (const WarpClass &Class : Classes)
    for (const Token *Use : cubUses(Class.Name, Ctx))
      addWidth(*Use, Class, Ctx);

  for (const LaneHelper &Helper : Helpers)
    for (const Token *Use : cubUses(Helper.Name, Ctx))
      Ctx.rewrite(Use->Range,
                  "hipCUB's '" + Helper.Name + "' spans the whole wavefront",
                  useHelper(*Use, Helper.Ours, Helper.Header));

  for (StringRef Name : BitHelpers)
    for (const Token *Use : Ctx.file().uses(Name))
      if (warp::isVendorMember(*Use, "cub", Ctx))
        Ctx.rewrite(Use->Range,
                    "hipCUB's '" + Name + "' differs from PTX's instruction",
                    useHelper(*Use, Name, "hipshift/cub_bits.h"));

  for (StringRef Name : WarpStriped)
    for (const Token *Use : Ctx.file().uses(Name))
      if (Use->previous().is(".") || warp::isVendorMember(*Use, "cub", Ctx))
        Ctx.warn(Use->Range,
                 "hipCUB's '" + Name +
                     "' stripes over 64 lanes on many AMD GPUs; if the code "
                     "depends on "
                     "which thread holds an item, use WarpLoad, WarpStore or "
                     "WarpExchange with a width of 32");

  for (StringRef Class : {"BlockLoad", "BlockStore"})
    for (const Token *Use : Ctx.file().uses(Class))
      if (warp::isVendorMember(*Use, "cub", Ctx))
        checkTranspose(*Use, Ctx);

  for (const Token *Use : Ctx.file().uses("BlockRadixSort"))
    if (warp::isVendorMember(*Use, "cub", Ctx))
      checkSortShape(*Use, Ctx);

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

The classes are found through namespace aliases, using-declarations and macros.
Where the arguments are hidden, as in a pack, `hipshift::WarpReduce` has that
default. It and `hipshift::WarpScan` also serve a width that may be no power of two,
for which CUB takes the first lanes of each warp.

`LaneId`, `LaneMask*`, `Shuffle*`, `WarpId`, `WarpMask` and `WARP_*` become
helpers that count 32 lanes, and `BFE`, `BFI`, `PRMT` and `SH*_ADD` ones that
follow PTX. The warp-striped arrangements of the block-level
classes have no width to set, and get a warning. A `BlockLoad` or `BlockStore` for a
number of threads that is no multiple of 64 transposes by the block, not by warps.
Where that number is not known, `hipshift::BlockLoad` lets the compiler decide. In
a block of several dimensions it does not transpose.
A `BlockRadixSort` in a block of several dimensions gets a warning.
)",
    .Check = check,
};

} // namespace hipshift::rules
