//===- Builder.h - Filling a bundle -----------------------------*- C++ -*-===//

#ifndef HIPSHIFT_VERIFY_BUILDER_H
#define HIPSHIFT_VERIFY_BUILDER_H

#include "Verify/BuildQueue.h"
#include "Verify/Runners.h"

namespace hipshift {

class Builder {
public:
  /// Translations and objects go in \p Scratch.
  Builder(Bundle &Into, Target For, StringRef Scratch,
          const VerifyOptions &Options, raw_ostream &Log)
      : Into(Into), For(std::move(For)), Scratch(Scratch), Options(Options),
        Log(Log), Planner(Options) {}

  /// Builds the probes of the vendors whose GPUs the bundle may meet.
  Error buildProbes();
  /// Builds what each of \p Runners needs.
  Error buildFor(ArrayRef<Runner> Runners);
  /// Builds what any machine might need.
  Error buildAll();

private:
  struct Request {
    Variant Which;
    /// If not empty, why it will not run.
    std::string SkipReason;
    bool Compiles = true;
  };

  /// Missing tools are an error if the user asked for the run, else a skip.
  Error prepare(Request &Wanted);
  Error buildProbe(const Run &Of, StringRef Text, StringRef Executable);
  Error build(std::vector<Request> Requests);
  Error enqueue(size_t Index, ArrayRef<Request> Requests, BuildQueue &Queue);

  Bundle &Into;
  Target For;
  std::string Scratch;
  const VerifyOptions &Options;
  raw_ostream &Log;
  BuildPlanner Planner;
};

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_BUILDER_H
