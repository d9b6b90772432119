//===- NextStep.h - The commands that build a translation -------*- C++ -*-===//

#ifndef HIPSHIFT_REPORT_NEXTSTEP_H
#define HIPSHIFT_REPORT_NEXTSTEP_H

#include "Engine/Translation.h"

namespace hipshift {

/// Prints how to build \p T for AMD. \p Folder is where its root was written,
/// as the user would name it.
void printNextStep(raw_ostream &Out, const Translation &T, StringRef Folder,
                   bool IsPortable, bool NeedsMending);

} // namespace hipshift

#endif // HIPSHIFT_REPORT_NEXTSTEP_H
