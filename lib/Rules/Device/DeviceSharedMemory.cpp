//===- DeviceSharedMemory.cpp - More shared memory than AMD has -----------===//

#include "Facts/Records/SharedMemory.h"
#include "RuleKit/RuleContext.h"
#include "RuleKit/Variables.h"
#include "Syntax/Routines.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Regex.h"

namespace hipshift::rules {

/// As in hipshift/named_barrier.h.
constexpr int64_t NamedBarrierBytes = 136;

static bool isOptInLimit(const Token &T) {
  return T.isOneOf({"sharedMemPerBlockOptin", "sharedMemPerMultiprocessor",
                    "cudaDevAttrMaxSharedMemoryPerBlockOptin",
                    "hipDeviceAttributeSharedMemPerBlockOptin",
                    "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN"});
}

/// Whether the function around \p Size asks the device for its limit, or takes
/// \p Size from something that does.
static bool asksDevice(TokenRange Size, const RuleContext &Ctx) {
  const auto Asks = [](TokenRange Code) {
    return llvm::any_of(Code, isOptInLimit);
  };
  return Asks(routineOf(Size.front(), Ctx.file())) ||
         derivesFrom(Size, Ctx.unit(), [&](const Token &T) {
           return isOptInLimit(T) || T.is("sharedMemPerBlock") ||
                  (T.isIdentifier() && holds(Ctx.file().tokens(), T) &&
                   llvm::any_of(
                       calleesAt(T, Ctx.file(), Ctx.unit()),
                       [&](const Routine &R) { return Asks(R.Body); }));
         });
}

/// Whether the unit has a barrier with a count, whose translation takes shared
/// memory.
static bool usesNamedBarriers(const TranslationUnit &Unit) {
  const llvm::Regex Counted("__barrier_sync_count|[^m]bar(rier)?(\\.cta)?\\."
                            "(sync|arrive|red[^;,:]*,[^;,:]*,)[^;,:]*,");
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return Counted.match(File->source().text());
  });
}

static const Architecture &smallestTarget(const RuleContext &Ctx) {
  return *std::ranges::min_element(Ctx.target().Architectures, {},
                                   &Architecture::SharedMemoryBytes);
}

static std::string describeLimit(const RuleContext &Ctx) {
  const Architecture &Smallest = smallestTarget(Ctx);
  return (Smallest.Name + " has " + Twine(Smallest.SharedMemoryBytes)).str();
}

/// Returns whether \p Bytes is too much. Code that \p KnowsLimit may have
/// another way.
static bool checkSize(int64_t Bytes, Span Where, RuleContext &Ctx,
                      bool KnowsLimit = false) {
  const int64_t Room = smallestTarget(Ctx).SharedMemoryBytes;
  const std::string Excess =
      ("this kernel asks for " + Twine(Bytes) +
       " bytes of shared memory, and " + describeLimit(Ctx))
          .str();
  if (Bytes > Room && KnowsLimit)
    Ctx.warn(Where, Excess + "; check that AMD gets smaller tiles");
  else if (Bytes > Room)
    Ctx.error(Where, Excess + "; use smaller tiles on AMD");
  else if (Bytes > Room - NamedBarrierBytes && usesNamedBarriers(Ctx.unit()))
    Ctx.warn(Where,
             "on AMD, barriers with a count take " + Twine(NamedBarrierBytes) +
                 " bytes of shared memory; leave room if this kernel has one");
  return Bytes > Room;
}

/// The opt-ins that the call at \p Name makes: in a macro, those of its uses.
static Fact<KernelUse> requestsAt(const Token &Name, const RuleContext &Ctx) {
  Fact<KernelUse> Here = Ctx.facts().at<KernelUse>(Name);
  const Macro *Around = Ctx.file().macroOf(Name);
  if (!Around)
    return Here;
  Fact<KernelUse> All;
  for (const KernelUse &Use : Here.seen())
    All.add(Use);
  for (const SyntaxFile *File : Ctx.unit().filesAndInputs())
    for (const Token *Use : File->uses(Around->Name->Text)) {
      if (Use == Around->Name || Use->previous().is("undef"))
        continue;
      const Fact<KernelUse> There = File == &Ctx.file()
                                        ? Ctx.facts().at<KernelUse>(*Use)
                                        : Fact<KernelUse>();
      All.join(There);
      if (There.isUnseen())
        All.open();
    }
  return All;
}

/// The most that a kernel gets, if that is sure to fit or sure not to.
static std::optional<int64_t> greatestTotal(const Fact<KernelUse> &Requests,
                                            int64_t Room) {
  int64_t Most = 0, MostExact = 0;
  for (const KernelUse &Use : Requests.seen()) {
    const int64_t Total =
        static_cast<int64_t>(Use.SharedBytes) + Use.MostRequested.value_or(0);
    Most = std::max(Most, Total);
    MostExact = std::max(MostExact, Use.IsRequestExact ? Total : 0);
  }
  if (MostExact > Room)
    return MostExact;
  const bool IsBounded = Requests.always(
      [](const KernelUse &Use) { return Use.MostRequested.has_value(); });
  return IsBounded && Most <= Room ? std::optional(Most) : std::nullopt;
}

/// Returns whether the request is too large.
static bool checkOptIn(const Token &Attribute, RuleContext &Ctx) {
  const Token *Open = Attribute.enclosing();
  const Token *Less = Open ? findOpeningAngle(Open->previous()) : nullptr;
  const std::optional<Call> Request =
      Open ? parseCall((Less ? Less : Open)->previous()) : std::nullopt;
  if (!Request || Request->Arguments.size() < 3 ||
      !holds(Request->Arguments[1], Attribute))
    return false;
  const TokenRange Size = Request->Arguments[2];
  if (Size.empty())
    return false;
  const int64_t Room = smallestTarget(Ctx).SharedMemoryBytes;
  const Fact<KernelUse> Requests = requestsAt(*Request->Name, Ctx);
  std::optional<int64_t> Bytes = Ctx.constantValue(Size);
  if (!Bytes)
    Bytes = greatestTotal(Requests, Room);
  else if (!Requests.seen().empty())
    *Bytes += static_cast<int64_t>(Requests.seen().back().SharedBytes);
  if (const bool KnowsLimit = asksDevice(Size, Ctx); Bytes || KnowsLimit)
    return checkSize(Bytes.value_or(Room), spanOf(Size), Ctx, KnowsLimit);
  Ctx.warn(spanOf(Size),
           "this may ask for more bytes of shared memory than AMD has: " +
               describeLimit(Ctx) + "; bound it by 'sharedMemPerBlock'");
  return false;
}

/// The attribute's names, and the project's macros and constants for it.
static SmallVector<StringRef> attributeNames(const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 8> Names;
  Names.insert_range(std::array<StringRef, 4>{
      "cudaFuncAttributeMaxDynamicSharedMemorySize",
      "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES",
      "hipFuncAttributeMaxDynamicSharedMemorySize",
      "HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"});
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const SyntaxFile *File : Unit.files())
      for (const Token *Use : File->uses(Names[Next])) {
        if (const Macro *M = File->macroOf(*Use); M && !M->IsFunctionLike)
          Names.insert(M->Name->Text);
        else if (Use->previous().is("=") && Use->next().is(";"))
          Names.insert(Use->previous(2).Text);
      }
  return {Names.begin(), Names.end()};
}

static void check(RuleContext &Ctx) {
  bool IsReported = false;
  for (const StringRef Name : attributeNames(Ctx.unit()))
    for (const Token *Use : Ctx.file().uses(Name))
      IsReported |= Ctx.isOpen(*Use) && checkOptIn(*Use, Ctx);
  if (IsReported)
    return;
  // Variables and launches, once for each function.
  llvm::SmallPtrSet<const Function *, 4> Reported;
  for (const auto &[Place, Kernel] : Ctx.facts().seen<KernelUse>())
    if (static_cast<int64_t>(Kernel.SharedBytes) >
            smallestTarget(Ctx).SharedMemoryBytes &&
        !Place.empty() &&
        Reported.insert(Ctx.file().functionOf(Place.front())).second)
      checkSize(static_cast<int64_t>(Kernel.SharedBytes), spanOf(Place), Ctx,
                asksDevice(Place, Ctx));
}

extern const Rule DeviceSharedMemory{
    .Id = "device-shared-memory",
    .Summary =
        "Reports kernels that need more shared memory than the target has",
    .Documentation = R"(
NVIDIA GPUs give a block up to 227 KiB of shared memory; most AMD GPUs give
64 KiB, and refuse the launch beyond that. CUDA needs an opt-in above 48 KiB, so
that is where the size is checked, with the kernel's static shared memory added.

```cuda
cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024);
```

A constant above the smallest target's limit is an error. An unknown size is a
warning. Where the code asks the device for its limit, the first is a warning and the
second is not reported. Launches and `__shared__` variables are checked where their
size is constant, in any instantiation.
)",
    .Check = check,
};

} // namespace hipshift::rules
