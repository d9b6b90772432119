//===- Bundle.h - Built programs, ready to run ------------------*- C++ -*-===//
//
// Building fills a bundle and running reads one, on one machine or on two:
//
//   hipshift-bundle.json   the index; no path in it leaves the bundle
//   probes/VENDOR          lists that vendor's GPUs
//   programs/N/VARIANT     the executables of the Nth program
//   data/                  manifests, inputs and recordings, laid out as before
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_VERIFY_BUNDLE_H
#define HIPSHIFT_VERIFY_BUNDLE_H

#include "Verify/Program.h"
#include "Verify/Results.h"

namespace hipshift {

/// A build of a run. An AMD run has one for GPUs and one for the simulator.
struct Variant {
  Run For;
  bool IsSimulated = false;

  std::string name() const {
    std::string Name = For.Name;
    // It names files, and stores of CI artifacts refuse a colon.
    llvm::replace(Name, ':', '_');
    return IsSimulated ? Name + "-simulated" : Name;
  }
};

struct BuiltProgram {
  Program Source;
  /// By variant name: built, build-failed or skipped.
  std::map<std::string, RunResult> Builds;
};

struct Bundle {
  std::string Folder;
  std::vector<Run> Runs;
  std::vector<BuiltProgram> Programs;
  std::string Rocm; ///< The release of the AMD builds. May be empty.

  std::string executable(size_t ProgramIndex, const Variant &Which) const;
  std::string nvidiaProbe() const;
  std::string amdProbe() const;
};

bool isBundle(StringRef Folder);
/// Writes the index and copies the data, so that the folder is self-contained.
Error sealBundle(const Bundle &Built);
Expected<Bundle> openBundle(StringRef Folder);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_BUNDLE_H
