//===- Examinations.h - The parts of a diagnosis ----------------*- C++ -*-===//
//
// Each adds what it finds to the diagnosis. An empty Rocm means that there is
// none.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_DOCTOR_EXAMINATIONS_H
#define HIPSHIFT_DOCTOR_EXAMINATIONS_H

#include "Doctor/Doctor.h"

namespace hipshift {

/// The AMD toolchain, if there is one, whatever its faults.
std::optional<AmdToolchain> examineRocm(const ToolchainFlags &Flags,
                                        const Target &For, Diagnosis &Found);
void examineCuda(const ToolchainFlags &Flags, Diagnosis &Found);
void examineGpus(StringRef Rocm, const Target &For, Diagnosis &Found);
void examineKernel(const AmdToolchain &Tools, const TranslationOptions &Options,
                   Diagnosis &Found);
void examineLibraries(StringRef Project, StringRef Rocm,
                      const TranslationOptions &Options, Diagnosis &Found);

} // namespace hipshift

#endif // HIPSHIFT_DOCTOR_EXAMINATIONS_H
