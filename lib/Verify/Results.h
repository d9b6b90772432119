//===- Results.h - The runs, and how each program fared in them -*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_RESULTS_H
#define HIPSHIFT_VERIFY_RESULTS_H

#include "Support/LLVM.h"
#include <string>
#include <vector>

namespace hipshift {

/// One way to build and run every program: a column of the report.
struct Run {
  /// "original" is the CUDA source, built with nvcc. "nvidia" is the
  /// translation, built with HIP's NVIDIA back end. Any other name is the AMD
  /// architecture that the translation is built for.
  std::string Name;

  bool isOriginal() const { return Name == "original"; }
  bool isAmd() const { return !isOriginal() && Name != "nvidia"; }
  /// The word that --runs selects it by.
  StringRef group() const { return isAmd() ? StringRef("amd") : Name; }
  bool operator==(const Run &) const = default;
};

enum class Verdict {
  Equal,
  Differs,
  Crashed,
  TimedOut,
  Stopped, ///< By the simulator.
  BuildFailed,
  Skipped,
  Reference, ///< The original ran, and there was nothing to compare it with.
  Recorded,
  Built,
};

StringRef nameOf(Verdict What);
std::optional<Verdict> verdictNamed(StringRef Name);
bool isFailure(Verdict What);

struct RunResult {
  Verdict What = Verdict::Skipped;
  /// One line: the first difference, or the reason.
  std::string Detail;
  /// What the compiler or the program said, if it failed.
  std::string Log;
  double Seconds = 0;
};

/// Where the simulated 64-lane and 32-lane runs of a program part ways.
struct Divergence {
  std::string WideRun;
  std::string NarrowRun;
  unsigned Launch; ///< As the simulator numbers them.
  std::string Kernel;

  std::string describe() const;
};

struct ProgramResult {
  std::string Name;
  /// One for each column.
  std::vector<RunResult> Runs;
  std::optional<Divergence> Diverges;

  /// True if every run was skipped or only served as the reference.
  bool comparedNothing() const;
  bool passed() const;
};

struct Column {
  Run What;
  /// The device's name, "simulated ARCH", or empty if it ran nowhere.
  std::string RanOn;
  bool IsSimulated = false;
};

struct Results {
  std::vector<Column> Columns;
  std::vector<ProgramResult> Programs;
  bool IsBuildOnly = false;
  std::string Rocm; ///< The release of the AMD builds. May be empty.

  bool passed() const;
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_RESULTS_H
