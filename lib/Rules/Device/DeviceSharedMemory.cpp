//===- DeviceSharedMemory.cpp - More shared memory than AMD has -----------===//

#include "Facts/Records/SharedMemory.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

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

static void checkOptIn(const Token &Attribute, RuleContext &Ctx) {
  const Token *Open = Attribute.enclosing();
  std::optional<Call> Request =
      Open ? parseCall(Open->previous()) : std::nullopt;
  if (!Request || Request->Arguments.size() != 3)
    return;
  const Architecture &Smallest = *std::ranges::min_element(
      Ctx.target().Architectures, {}, &Architecture::SharedMemoryBytes);
  std::string Limit =
      (Smallest.Name + " has " + Twine(Smallest.SharedMemoryBytes)).str();

  TokenRange Size = Request->Arguments[2];
  std::optional<int64_t> Bytes = Ctx.constantValue(Size);
  // One instantiation that asks for too much is enough.
  if (const Fact<int64_t> Seen = Ctx.facts().value(Size);
      !Bytes && !Seen.seen().empty() && (Seen.always([](int64_t) {
        return true;
      }) || Seen.seen().back() > Smallest.SharedMemoryBytes))
    Bytes = Seen.seen().back();
  if (!Bytes) {
    if (!asksDevice(Attribute, Ctx.file()))
      Ctx.warn(spanOf(Size),
               "this may ask for more bytes of shared memory than AMD has: " +
                   Limit + "; bound it by 'sharedMemPerBlock'");
    return;
  }
  int64_t Total = *Bytes;
  const Fact<KernelUse> Kernel = Ctx.facts().at<KernelUse>(*Request->Name);
  if (!Kernel.seen().empty())
    Total += Kernel.seen().back().SharedBytes;
  if (Total > Smallest.SharedMemoryBytes)
    Ctx.error(spanOf(Size), "this kernel asks for " + Twine(Total) +
                                " bytes of shared memory, and " + Limit +
                                "; use smaller tiles on AMD");
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : {"cudaFuncAttributeMaxDynamicSharedMemorySize",
                         "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES",
                         "hipFuncAttributeMaxDynamicSharedMemorySize",
                         "HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"})
    for (const Token *Use : Ctx.vendorUses(Name))
      checkOptIn(*Use, Ctx);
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
warning, unless the function asks the device for its limit.
)",
    .Check = check,
};

} // namespace hipshift::rules
