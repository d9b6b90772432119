//===- InPlaceRun.h - Getting a tree ready to be rewritten ------*- C++ -*-===//

#ifndef HIPSHIFT_INPLACERUN_H
#define HIPSHIFT_INPLACERUN_H

#include "Source/Transaction.h"

namespace hipshift {

/// Waits for other runs that rewrite \p Paths, and finishes one that was
/// interrupted. Hold the result from before reading until after writing.
Expected<std::unique_ptr<FolderLock>>
beginInPlaceRun(ArrayRef<std::string> Paths);

} // namespace hipshift

#endif // HIPSHIFT_INPLACERUN_H
