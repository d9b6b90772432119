//===- Runners.h - The devices that run the programs ------------*- C++ -*-===//
//
// A vendor's GPUs are listed by a probe: a tiny program that is built and
// launched as the real ones are, and so sees what they will see.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_VERIFY_RUNNERS_H
#define HIPSHIFT_VERIFY_RUNNERS_H

#include "Verify/Bundle.h"
#include "Verify/Options.h"

namespace hipshift {

struct Runner {
  Variant Needs;
  /// The device's name, or "simulated ARCH". Empty if there is none.
  std::string Device;
  /// Why there is none.
  std::string Reason;
  /// For an NVIDIA GPU, as nvcc's -arch takes it.
  std::string CudaArch;
  Command Launcher;
  std::vector<std::string> Environment;
};

/// False if there is surely no such GPU, which spares building a probe.
bool mayReachNvidiaGpu(const VerifyOptions &Options);
bool mayReachAmdGpu(const VerifyOptions &Options);

/// C++ sources that print "ARCH<tab>NAME" for each GPU.
StringRef nvidiaProbeSource();
StringRef amdProbeSource();

/// One runner for each run of \p Built. A launcher that fails is an error.
Expected<std::vector<Runner>> findRunners(const Bundle &Built,
                                          const VerifyOptions &Options);

} // namespace hipshift

#endif // HIPSHIFT_VERIFY_RUNNERS_H
