//===- ApiHelpers.cpp - Calls that ROCm answers otherwise -----------------===//

#include "Rules/Api/Detail/ApiHelpers.h"
#include "RuleKit/PortableEdits.h"
#include "Syntax/Expander.h"
#include "Syntax/Routines.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

constexpr StringLiteral Runtime = "hipshift/runtime_calls.h",
                        Driver = "hipshift/driver_calls.h";
constexpr StringLiteral NoDefault = "refuses 'hipMemcpyDefault'",
                        SameDevice = "does not keep track of the device",
                        Idle = "does nothing",
                        Narrow = "writes fewer bytes, or another value";
constexpr StringLiteral OddAttributes =
    "CU_POINTER_ATTRIBUTE_BUFFER_ID CU_POINTER_ATTRIBUTE_IS_MANAGED "
    "CU_POINTER_ATTRIBUTE_MAPPED CU_POINTER_ATTRIBUTE_MEMORY_TYPE "
    "CU_POINTER_ATTRIBUTE_RANGE_SIZE CU_POINTER_ATTRIBUTE_SYNC_MEMOPS";

constexpr ApiHelper Helpers[] = {
    {"cudaMemcpyToSymbol", "hipshift_memcpy_to_symbol", Runtime, NoDefault,
     "cudaMemcpyDefault", 4},
    {"cudaMemcpyToSymbolAsync", "hipshift_memcpy_to_symbol_async", Runtime,
     NoDefault, "cudaMemcpyDefault", 4},
    {"cudaMemcpyFromSymbol", "hipshift_memcpy_from_symbol", Runtime, NoDefault,
     "cudaMemcpyDefault", 4},
    {"cudaMemcpyFromSymbolAsync", "hipshift_memcpy_from_symbol_async", Runtime,
     NoDefault, "cudaMemcpyDefault", 4},
    {.Cuda = "cudaFreeAsync",
     .Name = "hipshift_free_async",
     .Header = Runtime,
     .Difference = "refuses a null pointer",
     .IsFixedInRocm7 = true},
    {.Cuda = "cudaPointerGetAttributes",
     .Name = "hipshift_pointer_get_attributes",
     .Header = Runtime,
     .Difference = "refuses a null pointer",
     .IsFixedInRocm7 = true},
    {"cudaStreamGetFlags cuStreamGetFlags", "hipshift_stream_get_flags",
     Runtime, "refuses the default stream"},
    {"cudaMemAdvise cuMemAdvise", "hipshift_mem_advise", Runtime,
     "takes no device number from 10.2 on"},
    {"cudaHostAlloc cudaMallocHost cuMemHostAlloc", "hipshift_host_malloc",
     Runtime, "gives memory that is not coherent for these flags",
     "cudaHostAllocPortable cudaHostAllocWriteCombined "
     "CU_MEMHOSTALLOC_PORTABLE CU_MEMHOSTALLOC_WRITECOMBINED",
     2, "cudaHostAllocMapped CU_MEMHOSTALLOC_DEVICEMAP"},
    {"cudaGetDeviceProperties", "hipshift_get_device_properties", Runtime,
     "gives another meaning to a field that this project reads",
     "maxBlocksPerMultiProcessor sharedMemPerMultiprocessor unifiedAddressing "
     "sharedMemPerBlockOptin "
     "maxSurface1D maxSurface1DLayered maxSurface2D maxSurface2DLayered "
     "maxSurface3D "
     "maxSurfaceCubemap maxSurfaceCubemapLayered maxTexture1D "
     "maxTexture1DLayered maxTexture1DLinear "
     "maxTexture1DMipmap maxTexture2D maxTexture2DGather maxTexture2DLayered "
     "maxTexture2DLinear "
     "maxTexture2DMipmap maxTexture3D maxTextureCubemap "
     "maxTextureCubemapLayered"},
    {"cudaDeviceGetAttribute cuDeviceGetAttribute",
     "hipshift_get_device_attribute", "hipshift/warp_query.h",
     "gives another meaning to this attribute",
     "cudaDevAttrMaxBlocksPerMultiprocessor "
     "CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR "
     "cudaDevAttrMaxSharedMemoryPerBlockOptin "
     "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN "
     "cudaDevAttrMaxTexture1DWidth cudaDevAttrMaxTexture1DLinearWidth "
     "cudaDevAttrMaxTexture2DWidth cudaDevAttrMaxTexture2DHeight "
     "cudaDevAttrMaxTexture3DWidth cudaDevAttrMaxTexture3DHeight "
     "cudaDevAttrMaxTexture3DDepth",
     1},

    {"cuCtxCreate", "hipshift_ctx_create", Driver, SameDevice},
    {"cuCtxDestroy cuCtxDetach", "hipshift_ctx_destroy", Driver, SameDevice},
    {"cuCtxPushCurrent", "hipshift_ctx_push_current", Driver, SameDevice},
    {"cuCtxPopCurrent", "hipshift_ctx_pop_current", Driver, SameDevice},
    {"cuCtxEnablePeerAccess", "hipshift_ctx_enable_peer_access", Driver, Idle},
    {"cuCtxDisablePeerAccess", "hipshift_ctx_disable_peer_access", Driver,
     Idle},
    {"cuDevicePrimaryCtxReset", "hipshift_primary_ctx_reset", Driver, Idle},
    {"cuDevicePrimaryCtxSetFlags", "hipshift_primary_ctx_set_flags", Driver,
     "always fails"},
    {"cuPointerGetAttribute", "hipshift_pointer_get_attribute", Driver, Narrow,
     OddAttributes, 1},
    {"cuPointerGetAttributes", "hipshift_drv_pointer_get_attributes", Driver,
     Narrow, OddAttributes},
};

static bool lists(StringRef List, StringRef Name) {
  return List.contains(Name) &&
         llvm::is_contained(llvm::split(List, ' '), Name);
}

static const ApiHelper *rowOf(const NameMapping &Mapping,
                              const RuleContext &Ctx) {
  if (Mapping.Kind != NameKind::Function || !isTranslatable(Mapping, Ctx))
    return nullptr;
  StringRef Name = Mapping.Cuda;
  if (!Mapping.Hip.ends_with("_v2"))
    Name.consume_back("_v2");
  const ApiHelper *Row = llvm::find_if(
      Helpers, [&](const ApiHelper &H) { return lists(H.Cuda, Name); });
  if (Row == std::end(Helpers) ||
      (Row->IsFixedInRocm7 && Ctx.target().Rocm.getMajor() >= 7))
    return nullptr;
  // A project that declares the function may load it by itself.
  return llvm::all_of(Ctx.unit().declarations(Mapping.Cuda),
                      [](const Declaration &D) {
                        return D.What != Declaration::Kind::Variable;
                      })
             ? Row
             : nullptr;
}

static bool isTriggered(const ApiHelper &Helper, const RuleContext &Ctx) {
  return Helper.Triggers.empty() ||
         llvm::any_of(Ctx.unit().filesAndInputs(), [&](const SyntaxFile *File) {
           return llvm::any_of(
               llvm::split(Helper.Triggers, ' '),
               [&](StringRef Name) { return !File->uses(Name).empty(); });
         });
}

/// Whether \p Argument needs the helper, if it is made of constants.
static std::optional<bool> needsHelper(TokenRange Argument,
                                       const ApiHelper &Helper,
                                       const RuleContext &Ctx) {
  if (Ctx.unit().usesVaryingMacro(Argument))
    return std::nullopt;
  bool HasTrigger = false, HasCure = false;
  for (const Word &W : Expander(Ctx.unit()).expand(toWords(Argument))) {
    if (llvm::is_contained({"(", ")", "|", "0"}, W.Text))
      continue;
    const bool IsNumber = llvm::isDigit(W.Text.front());
    if (!IsNumber && !Ctx.mappings().findName(W.Text))
      return std::nullopt;
    HasTrigger |= IsNumber || lists(Helper.Triggers, W.Text);
    HasCure |= lists(Helper.Cures, W.Text);
  }
  return HasTrigger && !HasCure;
}

/// Whether \p Name starts an argument that a macro pastes or, if it is all of
/// the argument, quotes. What the macro makes must then match other names.
static bool isSpelledByMacro(const Token &Name, const RuleContext &Ctx) {
  const Token *Open = Name.enclosing();
  if (!Open || !Open->is("("))
    return false;
  const SmallVector<TokenRange, 4> Arguments = argumentsAt(Open->previous());
  const auto Spells = [&](const Routine &R, const Token &T) {
    const bool Pastes = T.previous().is("##") && !T.previous(2).is(",");
    if (!Pastes && (!T.previous().is("#") || Name.next().is("(")))
      return false;
    const std::optional<unsigned> Index = R.parameterIndex(T.Text);
    return Index && *Index < Arguments.size() &&
           Arguments[*Index].begin() == &Name;
  };
  return llvm::any_of(calleesAt(Open->previous(), Ctx.file(), Ctx.unit()),
                      [&](const Routine &R) {
                        return llvm::any_of(R.Body, [&](const Token &T) {
                          return Spells(R, T);
                        });
                      });
}

const ApiHelper *findHelper(const NameMapping &Mapping,
                            const RuleContext &Ctx) {
  const ApiHelper *Row = rowOf(Mapping, Ctx);
  return Row && isTriggered(*Row, Ctx) ? Row : nullptr;
}

const ApiHelper *findHelper(ApiUse Use, const RuleContext &Ctx) {
  const Token &Name = *Use.Name;
  const ApiHelper *Row = rowOf(*Use.Mapping, Ctx);
  if (!Row || Ctx.isPorted(Name) || isDeclaration(Name, Ctx.file()) ||
      (Name.InDirective && !Ctx.file().macroOf(Name)) ||
      isSpelledByMacro(Name, Ctx))
    return nullptr;
  std::optional<bool> IsNeeded;
  if (const std::optional<Call> C = parseCall(Name);
      C && C->IsCertain && Row->Argument)
    IsNeeded = *Row->Argument < C->Arguments.size()
                   ? needsHelper(C->Arguments[*Row->Argument], *Row, Ctx)
                   : false;
  return (IsNeeded ? *IsNeeded : isTriggered(*Row, Ctx)) ? Row : nullptr;
}

Fix useHelper(const ApiHelper &Helper, const Token &Name,
              const RuleContext &Ctx) {
  return replaceOnAmd(Name.Range, Helper.Name, Ctx).include(Helper.Header);
}

} // namespace hipshift
