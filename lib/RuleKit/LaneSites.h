//===- LaneSites.h - Where code depends on the number of lanes --*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_LANESITES_H
#define HIPSHIFT_RULEKIT_LANESITES_H

#include "RuleKit/AmdCode.h"

namespace hipshift::warp {

/// What a site says about the width of the code that it is part of.
enum Trait : unsigned {
  /// Its translation counts 32 lanes, unless the code keeps the wavefront.
  Translated = 1 << 0,
  /// A shuffle or vote that is given no width.
  Widthless = 1 << 1,
  /// It stands for the number of lanes, or for all of them.
  Width = 1 << 2,
  /// It was written for AMD, and spans the wavefront as it stands.
  Ported = 1 << 3,
  /// It spans the wavefront, and no edit can change that.
  Fixed = 1 << 4,
  /// A value or operation that may rest on 64 lanes.
  May64 = 1 << 5,
  /// One that probably does.
  Likely64 = 1 << 6,
  /// It rests on 64 lanes only if the code is ported: a kernel that NVIDIA does
  /// not compile, or a count from the top of a 64-bit mask.
  May64IfPorted = 1 << 7,
  Assumes32 = 1 << 8,
};

struct LaneSite {
  /// How AMD's code comes to count 32 lanes.
  enum class Remedy { None, Size, Logarithm, Mask, Intrinsic };

  TokenRange Tokens;
  unsigned Traits;
  Remedy Narrowing = Remedy::None;
};

/// The sites of the unit's file, in source order.
std::vector<LaneSite> findLaneSites(const TranslationUnit &Unit,
                                    Platforms &Where);

/// The place of the width among the arguments, if \p Name is one of CUDA's or
/// PyTorch's shuffles.
std::optional<unsigned> widthIndex(StringRef Name);

/// Whether the project defines CUDA's intrinsic \p Name for AMD.
bool hasShim(StringRef Name, const TranslationUnit &Unit, Platforms &Where);

/// Whether \p Path is that of one of PyTorch's headers.
bool isTorchHeader(StringRef Path);

/// Whether \p Name is not one that the files to be translated declare.
bool isLibraryName(const Token &Name, const TranslationUnit &Unit);

/// `at::cuda::warp_size()`, if \p Name is the `warp_size` of that.
TokenRange torchWidthQuery(const Token &Name);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULEKIT_LANESITES_H
