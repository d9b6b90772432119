//===- BackEnds.h - Files that only a build for NVIDIA picks ----*- C++ -*-===//
//
// A project for both vendors may keep `system/cuda/` beside `system/hip/`, or
// `bench_curand.cpp` beside `bench_rocrand.cpp`, and let its build choose.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_BACKENDS_H
#define HIPSHIFT_ENGINE_BACKENDS_H

#include "Syntax/SyntaxFile.h"
#include <map>

namespace hipshift {

/// Groups \p Files by the folder, or their own path, whose name gives them to
/// NVIDIA. A word such as "cuda" does that only if somewhere among \p Files it
/// has a twin for AMD.
std::map<StringRef, std::vector<const SyntaxFile *>>
findNvidiaBackEnds(ArrayRef<const SyntaxFile *> Files);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_BACKENDS_H
