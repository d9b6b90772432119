//===- Outcome.h - What a run produced, and its recording -------*- C++ -*-===//
//
// STEM.expected is standard output, as it is. A status other than 0 and output
// files go in STEM.expected.d, as record.json and below files/.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_VERIFY_OUTCOME_H
#define HIPSHIFT_VERIFY_OUTCOME_H

#include "Verify/Manifest.h"

namespace hipshift {

struct Outcome {
  int ExitStatus = 0;
  std::string Output;
  /// The named output files that exist.
  std::map<std::string, std::string> Files;
  /// Whether it came from a recording, whose line ends may have been changed.
  bool IsRecorded = false;
};

/// Reads those of \p Names that \p Folder holds into \p Into.
Error readOutputFiles(StringRef Folder, ArrayRef<OutputFile> Names,
                      Outcome &Into);

/// Gives nothing if there is no STEM.expected.
Expected<std::optional<Outcome>> readRecording(StringRef Stem,
                                               ArrayRef<OutputFile> Names);
Error writeRecording(StringRef Stem, const Outcome &What);
/// The files and folders that may make up a recording.
std::vector<std::string> recordingPaths(StringRef Stem);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_OUTCOME_H
