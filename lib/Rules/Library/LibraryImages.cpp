//===- LibraryImages.cpp - Textures where there is no hardware ------------===//

#include "RuleKit/ApiUses.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

/// `tex2DLayeredLod`, `surf1Dwrite`, `texCubemap`...
static bool isImageAccess(StringRef Name) {
  const bool IsSurface = Name.consume_front("surf");
  if (!IsSurface && !Name.consume_front("tex"))
    return false;
  if (!Name.consume_front("1D") && !Name.consume_front("2D") &&
      !Name.consume_front("3D") && !Name.consume_front("Cubemap"))
    return false;
  Name.consume_front("Layered");
  return IsSurface
             ? Name == "read" || Name == "write"
             : llvm::is_contained({"", "fetch", "Lod", "Grad", "gather"}, Name);
}

static bool createsImage(StringRef Name) {
  if (!Name.consume_front("cuda") && !Name.consume_front("cu") &&
      !Name.consume_front("hip"))
    return false;
  return Name.starts_with("BindTexture") ||
         llvm::is_contained({"CreateTextureObject", "CreateSurfaceObject",
                             "MallocArray", "Malloc3DArray",
                             "MallocMipmappedArray", "GraphicsGLRegisterImage",
                             "TexObjectCreate", "ArrayCreate", "Array3DCreate",
                             "MipmappedArrayCreate"},
                            Name);
}

/// Whether \p File has a way round GPUs that lack the hardware.
static bool asksForImages(const SyntaxFile &File) {
  return !File.uses("__HIP_NO_IMAGE_SUPPORT").empty() ||
         !File.uses("__gfx942__").empty() ||
         !File.uses("hipDeviceAttributeImageSupport").empty();
}

static void check(RuleContext &Ctx) {
  SmallVector<StringRef> Lacking;
  for (const Architecture &Gpu : Ctx.target().Architectures)
    if (!Gpu.HasImages)
      Lacking.push_back(Gpu.Name);
  if (Lacking.empty() || asksForImages(Ctx.file()))
    return;

  SmallVector<const Token *> Accesses, Creations;
  for (const auto &[Name, Uses] : Ctx.file().names()) {
    const bool IsAccess = isImageAccess(Name);
    if (IsAccess || createsImage(Name))
      for (const Token *Use : Ctx.vendorUses(Name))
        if (parseCall(*Use))
          (IsAccess ? Accesses : Creations).push_back(Use);
  }
  reportObstacleOnce(Ctx, Accesses.empty() ? Creations : Accesses,
                     "this file uses textures or surfaces, and " +
                         llvm::join(Lacking, " and ") +
                         (Lacking.size() == 1 ? " has" : " have") +
                         " no image hardware; read global memory and filter in "
                         "code, or choose other "
                         "targets with --arch");
}

extern const Rule LibraryImages{
    .Id = "library-images",
    .Summary = "Reports textures and surfaces on a target that has none",
    .Documentation = R"(
gfx942 and later data-center GPUs have no image hardware. A texture fetch or a
surface access does not compile for them, and creating a texture, a surface or an
array fails when the program runs. A file that does either gets one error if
`--arch` names such a GPU. The code is translated all the same, and works on the
others.

```cuda
float v = tex2D<float>(image, x, y);  // error for gfx942, fine for gfx1100
```
)",
    .Check = check,
};

} // namespace hipshift::rules
