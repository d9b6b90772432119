//===- Manifest.h - How to build, run and judge one program -----*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_MANIFEST_H
#define HIPSHIFT_VERIFY_MANIFEST_H

#include "Support/LLVM.h"
#include <map>
#include <string>
#include <vector>

namespace hipshift {

inline constexpr StringLiteral ManifestSuffix = ".verify.yaml";

/// Numbers agree if |actual - expected| <= Absolute + Relative * |expected|.
struct Tolerance {
  double Absolute = 0;
  double Relative = 0;
};

/// How a file is read when a tolerance applies.
enum class ElementType { Text, U8, I32, F16, F32, F64 };

struct OutputFile {
  std::string Name;
  ElementType Type = ElementType::Text;
};

/// Paths are as written: relative to the manifest's folder, or for outputs to
/// the program's working folder.
struct Manifest {
  std::vector<std::string> Sources;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> Defines;
  std::vector<std::string> Flags;
  std::vector<std::string> NvidiaFlags;
  std::vector<std::string> AmdFlags;

  std::vector<std::string> Arguments;
  std::vector<std::string> Inputs;
  std::string StandardInput;
  std::optional<double> Timeout;
  /// Reasons, by the name of a run or "amd".
  std::map<std::string, std::string> Skip;

  std::vector<OutputFile> Outputs;
  std::optional<Tolerance> Within;
  std::vector<std::string> IgnoreLines;
  /// The program checks its own results, and exit status 0 means right.
  bool SelfCheck = false;
};

/// An error gives the line and column of the first mistake.
Expected<Manifest> readManifest(StringRef Path);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_MANIFEST_H
