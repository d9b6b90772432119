//===- Options.h - What a run is asked to do --------------------*- C++ -*-===//

#ifndef HIPSHIFT_CORE_OPTIONS_H
#define HIPSHIFT_CORE_OPTIONS_H

#include "Core/Finding.h"
#include "Core/Target.h"
#include "Source/SourceFile.h"
#include "Support/TimeReport.h"
#include <functional>

namespace hipshift {

/// Sees each finding before its fix is applied, with its \p Place in the
/// original. It may regrade the finding or take its fix away; false drops it.
/// Called from any thread.
using FindingFilter =
    std::function<bool(Finding &, const SourceFile &Original, Span Place)>;

struct TranslationOptions {
  Target For;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> Defines; ///< As NAME or NAME=VALUE.
  std::vector<std::string> Excludes;
  /// Where the result will go. It is no input, even if it lies in one.
  std::string OutputDir;
  /// Whether the project's headers that the inputs include are inputs too.
  bool FollowIncludes = false;
  bool AssumeCuda = false;    ///< Whether only .hip files can mean HIP.
  unsigned Jobs = 0;          ///< 0 is one for each core.
  bool Lints = false;         ///< Whether the rules that only lint run too.
  bool RenameSources = false; ///< Whether .cu files become .hip files.
  bool KeepsFacts = false;    ///< Whether each result holds its facts.
  /// With Lints: says what the tree is, in place of its files.
  std::optional<bool> IsHipTree;
  FindingFilter Filter;
  std::shared_ptr<TimeReport> Times; ///< May be null.
  /// Once it gives true it must go on doing so. Parses then end early, and the
  /// result is worthless. Called from any thread.
  std::function<bool()> IsInterrupted;
  /// Called from any thread, one call at a time.
  std::function<void(size_t Done, size_t Total)> OnProgress;
};

} // namespace hipshift

#endif // HIPSHIFT_CORE_OPTIONS_H
