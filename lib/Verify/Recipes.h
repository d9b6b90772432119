//===- Recipes.h - The commands that build each variant ---------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_RECIPES_H
#define HIPSHIFT_VERIFY_RECIPES_H

#include "Verify/Bundle.h"
#include "Verify/Sources.h"

namespace hipshift {

/// Commands that make one object file, in order.
struct Compilation {
  std::string Object;
  std::vector<Command> Steps;
};

struct Recipe {
  /// Two recipes that name the same object make it in the same way.
  std::vector<Compilation> Objects;
  Command Link;
};

/// Looks for each toolchain when it is first needed.
class BuildPlanner {
public:
  explicit BuildPlanner(const VerifyOptions &Options) : Options(Options) {}

  /// Finds the tools for \p Which, or says why it cannot be built here.
  Error prepare(const Variant &Which);

  const std::optional<AmdToolchain> &amdToolchain() const { return Amd; }
  void setCudaArch(StringRef Arch) { CudaArch = Arch; }

  /// \p Which has been prepared. Objects go in \p Scratch.
  Expected<Recipe> recipe(const Variant &Which, const Program &Source,
                          const Sources &Input, StringRef Scratch,
                          StringRef Executable) const;

private:
  Error prepareNvidia(bool NeedsHip);
  Expected<Recipe> nvidiaRecipe(const Variant &Which, const Program &Source,
                                const Sources &Input, StringRef Scratch,
                                StringRef Executable) const;
  Expected<Recipe> amdRecipe(const Variant &Which, const Program &Source,
                             const Sources &Input, StringRef Scratch,
                             StringRef Executable) const;

  const VerifyOptions &Options;
  /// The oldest that has every warp intrinsic. Later GPUs run its PTX.
  std::string CudaArch = "sm_80";
  std::optional<AmdToolchain> Amd;
  std::optional<NvidiaToolchain> Nvidia;
  std::optional<HipNvidiaHeaders> HipNvidia;
  std::string Simulator;
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_RECIPES_H
