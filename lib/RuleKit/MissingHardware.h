//===- MissingHardware.h - One finding for each thing AMD lacks -*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_MISSINGHARDWARE_H
#define HIPSHIFT_RULEKIT_MISSINGHARDWARE_H

#include "Core/Finding.h"

namespace hipshift {

/// Code that uses clusters or the like must be written anew, and shows it in
/// PTX, intrinsics, types and calls alike. Of the problems whose messages name
/// one such piece of hardware, this keeps the first of the gravest. \p Findings
/// are in source order.
void reportHardwareOnce(std::vector<Finding> &Findings);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_MISSINGHARDWARE_H
