//===- LibraryTexture.cpp - What ROCm's textures do differently -----------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/ImageNames.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

static void warnOnce(RuleContext &Ctx, std::initializer_list<StringRef> Names,
                     const Twine &Message) {
  for (const StringRef Name : Names)
    if (const auto Uses = Ctx.vendorUses(Name); !Uses.empty())
      return Ctx.warn(Uses.front()->Range, Message);
}

static bool usesAny(const RuleContext &Ctx,
                    std::initializer_list<StringRef> Names) {
  return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
    return llvm::any_of(
        Names, [&](StringRef Name) { return !File->uses(Name).empty(); });
  });
}

/// The last value of `object.Field = a = b` or `object.Field[i] = a`.
static TokenRange assignedTo(const Token &Field) {
  const Token &After =
      Field.next().is("[") ? Field.next().afterGroup() : Field.next();
  if (!Field.previous().isOneOf({".", "->"}) || !After.is("="))
    return {};
  const TokenRange Value = expressionFrom(After.next());
  const auto Last = llvm::find_if(llvm::reverse(Value),
                                  [](const Token &T) { return T.is("="); });
  return {Last.base(), Value.end()};
}

static void checkAddressModes(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  StringRef OfFirstAxis;
  for (const Token *Field : File.uses("addressMode")) {
    const TokenRange Value = assignedTo(*Field);
    if (Value.empty() || !Field->next().is("["))
      continue;
    if (Field->next(2).is("0"))
      OfFirstAxis = File.text(Value);
    else if (Field->next(2).isOneOf({"1", "2"}) &&
             File.text(Value) != OfFirstAxis)
      Ctx.warn(Field->Range,
               "ROCm 6 uses 'addressMode[0]' for every axis; wrap or clamp "
               "this axis's coordinate in the kernel");
  }
}

static void checkSoftware(RuleContext &Ctx) {
  for (const auto &[Name, Uses] : Ctx.file().names())
    if (isImageAccess(Name) && Name.ends_with("Grad"))
      for (const Token *Use : Uses)
        if (mayCallVendor(Ctx, *Use))
          Ctx.warn(Use->Range,
                   Name.contains("Cubemap")
                       ? "the level that NVIDIA takes from a cubemap's "
                         "gradients is not known, and may differ by one; pass "
                         "a level instead"
                       : "gradients that lie close to a boundary between "
                         "levels can pick another level than on NVIDIA; pass a "
                         "level instead");
  if (usesAny(Ctx, {"tex2DGrad", "tex2DLayeredGrad", "tex3DGrad"}))
    for (const Token *Field : Ctx.file().uses("maxAnisotropy"))
      if (const TokenRange Value = assignedTo(*Field);
          !Value.empty() && Ctx.constantValue(Value).value_or(2) > 1)
        Ctx.warn(Field->Range,
                 "NVIDIA's anisotropic filter is not reproduced, "
                 "so a fetch with gradients is more blurred; take "
                 "several samples in the kernel");
}

static void checkHardware(RuleContext &Ctx) {
  const ArrayRef<Architecture> Gpus = Ctx.target().Architectures;
  if (llvm::none_of(Gpus, std::mem_fn(&Architecture::HasImages)))
    return; // library-images says it all.

  warnOnce(Ctx, {"cudaMallocMipmappedArray", "cuMipmappedArrayCreate"},
           "ROCm has no mipmaps on Linux; make a texture for each level");
  warnOnce(Ctx, {"cudaArrayCubemap", "CUDA_ARRAY3D_CUBEMAP"},
           "ROCm refuses cubemaps; use a layered array, and choose the face in "
           "the kernel");
  warnOnce(Ctx, {"surf1DLayeredwrite", "surf2DLayeredwrite"},
           "on some AMD GPUs, every layer then reads as the last one written; "
           "use an array for each layer");
  if (llvm::any_of(Gpus, [](const auto &G) { return G.Name == "gfx90a"; }) &&
      usesAny(Ctx, {"cudaMalloc3DArray", "cuArray3DCreate"}))
    warnOnce(Ctx, {"cudaFilterModeLinear", "CU_TR_FILTER_MODE_LINEAR"},
             "gfx90a refuses linear filtering of an array that has a depth; "
             "filter in the kernel");
  if (!usesAny(Ctx, {"cudaMallocPitch", "cudaMalloc3D", "cuMemAllocPitch",
                     "texturePitchAlignment"}))
    warnOnce(Ctx, {"cudaResourceTypePitch2D", "CU_RESOURCE_TYPE_PITCH2D"},
             "ROCm refuses a pitch that is no multiple of 256 bytes, where "
             "CUDA needs 32; take the pitch from 'hipMallocPitch'");

  if (!usesAny(Ctx, {"cudaTextureDesc", "CUDA_TEXTURE_DESC"}))
    return;
  checkAddressModes(Ctx);
  warnOnce(Ctx, {"cudaFilterModeLinear", "CU_TR_FILTER_MODE_LINEAR"},
           "AMD's filter need not round as NVIDIA's does; compare with a "
           "tolerance, or set 'textures: software' in .hipshift.yaml");
  for (const Token *Field : Ctx.file().uses("borderColor"))
    if (const TokenRange Value = assignedTo(*Field);
        !Value.empty() && !Ctx.file().text(Value).trim("0.f").empty())
      Ctx.warn(Field->Range,
               "ROCm's border is always 0; test the coordinates in the kernel");
  for (const StringRef Name : {"maxAnisotropy", "mipmapLevelBias"})
    for (const Token *Field : Ctx.file().uses(Name))
      if (const TokenRange Value = assignedTo(*Field);
          !Value.empty() && !Ctx.file().text(Value).trim("0.f").empty())
        Ctx.warn(Field->Range, "ROCm refuses a texture whose '" + Name +
                                   "' is not 0; leave it at 0");
}

static void check(RuleContext &Ctx) {
  if (Ctx.mappings().hasSoftwareTextures())
    checkSoftware(Ctx);
  else
    checkHardware(Ctx);
}

extern const Rule LibraryTexture{
    .Id = "library-texture",
    .Summary = "Warns of textures that may read differently on AMD",
    .Documentation = R"(
Textures in software differ from NVIDIA's in anisotropic filtering, and in the level
that gradients give.

With `textures: hardware`, ROCm lacks mipmaps, cubemaps, anisotropy, a level bias, a
border colour, an address mode for each axis, and pitches that are no multiple of 256
bytes. Its filter rounds in its own way. gfx90a cannot filter an array with a depth,
and layers that are written through a surface have been seen to overwrite each other.

```cuda
texture.addressMode[0] = cudaAddressModeWrap;
texture.addressMode[1] = cudaAddressModeClamp;  // warning
```
)",
    .Check = check,
};

} // namespace hipshift::rules
