//===- Environment.h - The variables that lead builds to our ROCm -*- C++
//-*-===//

#ifndef HIPSHIFT_SIMULATE_ENVIRONMENT_H
#define HIPSHIFT_SIMULATE_ENVIRONMENT_H

#include "Simulate/SimulatedRocm.h"

namespace hipshift {

/// Sets them in this process, for its children. \p Simulator is what
/// findSimulator gives.
void enterSimulatedRocm(const SimulatedRocm &Rocm);

/// Lets a hipshift that runs under `hipshift simulate` find the real ROCm.
void leaveSimulatedRocm();

void setVariable(const char *Name, const Twine &Value);

} // namespace hipshift

#endif // HIPSHIFT_SIMULATE_ENVIRONMENT_H
