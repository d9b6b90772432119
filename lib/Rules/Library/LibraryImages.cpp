//===- LibraryImages.cpp - Textures where there is no hardware ------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/ImageNames.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

static bool createsImage(StringRef Name, const RuleContext &Ctx) {
  const NameMapping *Mapping = Ctx.mappings().findName(Name);
  return llvm::is_contained(HipImageMakers, Mapping ? Mapping->Hip : Name);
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
  if (Lacking.empty() || Ctx.mappings().hasSoftwareTextures() ||
      asksForImages(Ctx.file()))
    return;

  SmallVector<const Token *> Accesses, Creations;
  for (const auto &[Name, Uses] : Ctx.file().names()) {
    const bool IsAccess = isImageAccess(Name);
    if (IsAccess || createsImage(Name, Ctx))
      for (const Token *Use : Ctx.vendorUses(Name))
        if (parseCall(*Use))
          (IsAccess ? Accesses : Creations).push_back(Use);
  }
  reportObstacleOnce(Ctx, Accesses.empty() ? Creations : Accesses,
                     "this file uses textures or surfaces, and " +
                         llvm::join(Lacking, " and ") +
                         (Lacking.size() == 1 ? " has" : " have") +
                         " no image hardware; set 'textures: software' in "
                         ".hipshift.yaml, or choose other targets with --arch");
}

extern const Rule LibraryImages{
    .Id = "library-images",
    .Summary = "Reports hardware textures on a target that has none",
    .Documentation = R"(
gfx942 and later data-center GPUs have no image hardware. Where a project uses
HIP's own textures, a fetch or a surface access does not compile for them, and
creating a texture, a surface or an array fails when the program runs. A file that
does either gets one error if `--arch` names such a GPU.

```cuda
float v = tex2D<float>(image, x, y);  // error for gfx942, fine for gfx1100
```
)",
    .Check = check,
};

} // namespace hipshift::rules
