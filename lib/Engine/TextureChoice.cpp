//===- TextureChoice.cpp - Textures in software or in hardware ------------===//

#include "Engine/TextureChoice.h"
#include "RuleKit/ImageNames.h"

namespace hipshift {

/// Whether \p File makes HIP's images, or hands HIP's handles to its fetches.
static bool hasHipImages(const SyntaxFile *File) {
  const auto Uses = [&](StringRef Name) { return !File->uses(Name).empty(); };
  if (llvm::any_of(HipImageMakers, Uses))
    return true;
  return (Uses("hipTextureObject_t") || Uses("hipSurfaceObject_t")) &&
         llvm::any_of(File->names(), [](const auto &Entry) {
           return isImageAccess(Entry.first);
         });
}

static bool hasOurImages(const SyntaxFile *File) {
  return llvm::any_of(File->directives().Includes, [](const Include &I) {
    return I.path().contains("hipshift/texture") ||
           I.path().contains("hipshift/array");
  });
}

static bool hasArrays(const SyntaxFile *File) {
  constexpr StringLiteral Names[] = {
      "CU_MEMORYTYPE_ARRAY", "CUarray",  "cudaArray",
      "cudaArray_t",         "dstArray", "hipArray",
      "hipArray_t",          "srcArray", "hipMemoryTypeArray"};
  // Code with no arrays often sets these fields to null.
  const auto IsCleared = [](const Token *Use) {
    return Use->next().is("=") &&
           Use->next(2).isOneOf({"0", "NULL", "nullptr"});
  };
  return llvm::any_of(Names, [&](StringRef Name) {
    return !llvm::all_of(File->uses(Name), IsCleared);
  });
}

Textures texturesFor(const SourceTree &Tree, const PortableTree &Portable,
                     const Target &For) {
  const auto Anywhere = [&](bool (*Test)(const SyntaxFile *)) {
    return llvm::any_of(Tree.inputs(), Test);
  };
  const bool AliasesHipImages =
      llvm::any_of(Portable.aliases(), [](const auto &Alias) {
        return llvm::is_contained(HipImageMakers, Alias.second);
      });
  if (For.HasHardwareTextures.value_or(
          AliasesHipImages ||
          (Anywhere(hasHipImages) && !Anywhere(hasOurImages))))
    return Textures::Hardware;
  // An alias outlasts the run, and so must suit arrays that come later.
  return For.IsPortable || Anywhere(hasArrays) ? Textures::SoftwareWithArrays
                                               : Textures::Software;
}

} // namespace hipshift
