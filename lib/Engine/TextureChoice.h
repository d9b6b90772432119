//===- TextureChoice.h - Textures in software or in hardware ----*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_TEXTURECHOICE_H
#define HIPSHIFT_ENGINE_TEXTURECHOICE_H

#include "Portable/PortableTree.h"

namespace hipshift {

/// One choice holds for a whole project, since handles pass between its files.
Textures texturesFor(const SourceTree &Tree, const PortableTree &Portable,
                     const Target &For);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_TEXTURECHOICE_H
