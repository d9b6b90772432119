//===- TestCompile.h - Does the translation compile? ------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_TESTCOMPILE_H
#define HIPSHIFT_VERIFY_TESTCOMPILE_H

#include "Engine/Translation.h"
#include "Toolchain/Toolchain.h"

namespace hipshift {

/// One compiler error, and the files that it is the first error of.
struct CompileCause {
  std::string Message;
  /// The original, and the place in it, that the error leads back to.
  const Translation::Item *In;
  unsigned Offset;
  std::vector<std::string> Files;
};

struct CompileReport {
  size_t Tried = 0;
  size_t Compiled = 0;
  /// Those that stop the most files come first.
  std::vector<CompileCause> Causes;
  /// Why PyTorch's own step could not run on an extension's sources, if so.
  std::string WithoutTorch;
};

/// Compiles, in a scratch folder, each GPU source and each host source that
/// changed or sees a changed header. GPU code is generated for every target,
/// since only the back end refuses inline PTX.
Expected<CompileReport> testCompile(const Translation &T,
                                    const TranslationOptions &Options,
                                    const AmdToolchain &Tools,
                                    std::vector<std::string> Flags);

void printCompileReport(raw_ostream &Out, const CompileReport &Report,
                        const Target &For);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_TESTCOMPILE_H
