//===- CudaBranches.h - Branches that HIP code keeps for NVIDIA -*- C++ -*-===//
//
// `#ifdef HAVE_CUDA` can mean two things. In hand-written HIP it guards a path
// for NVIDIA. In a translation it guards the GPU code, and AMD's build defines
// it too. What the tree keeps under the macro tells them apart.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_CUDABRANCHES_H
#define HIPSHIFT_ENGINE_CUDABRANCHES_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// Whether \p T lies in a branch such as `#ifdef __CUDACC__` or `#if USE_CUDA`,
/// going by the names in its test alone.
bool isInCudaBranch(const Token &T, const SyntaxFile &File);

/// Whether \p T lies in such a branch, or in a macro that only those use, and
/// nothing shows that AMD takes the branch.
bool isKeptForNvidia(const Token &T, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_CUDABRANCHES_H
