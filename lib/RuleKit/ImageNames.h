//===- ImageNames.h - The names of textures and surfaces --------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_IMAGENAMES_H
#define HIPSHIFT_RULEKIT_IMAGENAMES_H

#include "Syntax/SyntaxFile.h"
#include "llvm/ADT/STLExtras.h"

namespace hipshift {

/// The functions of HIP that need image hardware.
constexpr StringLiteral HipImageMakers[] = {
    "hipArray3DCreate",
    "hipArrayCreate",
    "hipBindTexture",
    "hipBindTexture2D",
    "hipBindTextureToArray",
    "hipBindTextureToMipmappedArray",
    "hipCreateSurfaceObject",
    "hipCreateTextureObject",
    "hipGraphicsSubResourceGetMappedArray",
    "hipMalloc3DArray",
    "hipMallocArray",
    "hipMallocMipmappedArray",
    "hipMipmappedArrayCreate",
    "hipModuleGetTexRef",
    "hipTexObjectCreate"};

/// `tex2DLayeredLod`, `surf1Dwrite`, `texCubemap`...
inline bool isImageAccess(StringRef Name) {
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

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_IMAGENAMES_H
