//===- Toolchain.h - Finding the vendors' compilers -------------*- C++ -*-===//
//
// A flag wins, then the environment, then the usual places. A choice that the
// user made is never replaced: if it is wrong, that is the error. Only a
// release that the user names can win over $ROCM_PATH.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_TOOLCHAIN_TOOLCHAIN_H
#define HIPSHIFT_TOOLCHAIN_TOOLCHAIN_H

#include "Core/Target.h"
#include <string>

namespace hipshift {

/// What the command line says. Empty means not given.
struct ToolchainFlags {
  std::string RocmPath;
  std::string AmdCompiler;
  std::string CudaPath;
  std::string HipNvidiaPath;
};

struct AmdToolchain {
  std::string Rocm;
  std::string Compiler;
  unsigned ClangVersion = 0;  ///< The major version; 0 if it does not say.
  llvm::VersionTuple Release; ///< Of that ROCm; empty if it does not say.
  /// Clang's own runtime library, if the release needs it and it is there.
  std::string Builtins;

  /// What to tell a user who named another release than this.
  std::optional<std::string> noteOnRelease(const Target &For) const;
};

struct NvidiaToolchain {
  std::string Nvcc;
  unsigned CudaVersion = 0; ///< The major version; 0 if it does not say.
};

/// The headers of HIP's NVIDIA back end.
struct HipNvidiaHeaders {
  std::string Include;
  /// Where hipCUB and the like are. May be empty.
  std::string LibraryInclude;
  /// The newest major version of CUDA that they compile with.
  unsigned NewestCuda = ~0U;
};

/// The installation that a program on PATH belongs to, or nothing.
std::string homeOf(StringRef Program);

/// Links those of the libraries in \p Folder that exist, and that the program
/// uses.
std::vector<std::string> flagsForLibraries(StringRef Folder,
                                           ArrayRef<StringRef> Names);

// Each error says what is missing and how to supply it.

/// A ROCm of the release that \p For names, or the nearest to it, and a Clang
/// for that release and for the GPUs of \p For.
Expected<AmdToolchain> findAmdToolchain(const ToolchainFlags &Flags,
                                        const Target &For);
Expected<HipNvidiaHeaders> findHipNvidiaHeaders(const ToolchainFlags &Flags);
/// Among the usual places, prefers a toolkit no newer than \p NewestCuda.
Expected<NvidiaToolchain> findNvidiaToolchain(const ToolchainFlags &Flags,
                                              unsigned NewestCuda = ~0U);

/// The folder of libhipshift-sim.so, which is installed with this program.
Expected<std::string> findSimulator();

/// The decimal number that follows \p Label in \p Text, or 0.
unsigned numberAfter(StringRef Text, StringRef Label);

} // namespace hipshift

#endif // HIPSHIFT_TOOLCHAIN_TOOLCHAIN_H
