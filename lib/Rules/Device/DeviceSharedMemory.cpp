//===- DeviceSharedMemory.cpp - More shared memory than AMD has -----------===//

#include "Facts/Records/SharedMemory.h"
#include "RuleKit/RuleContext.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Regex.h"

namespace hipshift::rules {

/// As in hipshift/named_barrier.h.
constexpr int64_t NamedBarrierBytes = 136;

/// Whether the function takes its limit from the device.
static bool asksDevice(const Token &Site, const SyntaxFile &File) {
  const Function *Around = File.functionOf(Site);
  return Around && llvm::any_of(Around->tokens(), [](const Token &T) {
           return T.isOneOf(
               {"sharedMemPerBlockOptin",
                "cudaDevAttrMaxSharedMemoryPerBlockOptin",
                "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN"});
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

/// Returns whether \p Bytes is too much.
static bool checkSize(int64_t Bytes, Span Where, RuleContext &Ctx) {
  const int64_t Room = smallestTarget(Ctx).SharedMemoryBytes;
  if (Bytes > Room)
    Ctx.error(Where, "this kernel asks for " + Twine(Bytes) +
                         " bytes of shared memory, and " + describeLimit(Ctx) +
                         "; use smaller tiles on AMD");
  else if (Bytes > Room - NamedBarrierBytes && usesNamedBarriers(Ctx.unit()))
    Ctx.warn(Where,
             "on AMD, barriers with a count take " + Twine(NamedBarrierBytes) +
                 " bytes of shared memory; leave room if this kernel has one");
  return Bytes > Room;
}

/// The greatest value of \p Size, if all are known or one is too much.
static std::optional<int64_t> greatestValue(TokenRange Size, RuleContext &Ctx) {
  if (const std::optional<int64_t> Bytes = Ctx.constantValue(Size))
    return Bytes;
  const Fact<int64_t> Seen = Ctx.facts().value(Size);
  if (!Seen.seen().empty() && (Seen.always([](int64_t) {
        return true;
      }) || Seen.seen().back() > smallestTarget(Ctx).SharedMemoryBytes))
    return Seen.seen().back();
  return std::nullopt;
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
  if (const std::optional<int64_t> Bytes = greatestValue(Size, Ctx)) {
    const Fact<KernelUse> Kernel = Ctx.facts().at<KernelUse>(*Request->Name);
    const int64_t Static =
        Kernel.seen().empty()
            ? 0
            : static_cast<int64_t>(Kernel.seen().back().SharedBytes);
    return checkSize(*Bytes + Static, spanOf(Size), Ctx);
  }
  if (asksDevice(Attribute, Ctx.file()))
    return checkSize(smallestTarget(Ctx).SharedMemoryBytes, spanOf(Size), Ctx);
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
      checkSize(static_cast<int64_t>(Kernel.SharedBytes), spanOf(Place), Ctx);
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
warning, unless the function asks the device for its limit. Launches and
`__shared__` variables are checked where their size is constant, in any instantiation.
)",
    .Check = check,
};

} // namespace hipshift::rules
