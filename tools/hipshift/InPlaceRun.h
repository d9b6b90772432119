//===- InPlaceRun.h - Getting a tree ready to be rewritten ------*- C++ -*-===//

#ifndef HIPSHIFT_INPLACERUN_H
#define HIPSHIFT_INPLACERUN_H

#include "Support/FolderLock.h"
#include "llvm/Support/raw_ostream.h"

namespace hipshift {

/// Waits for other runs that rewrite \p Paths, saying so on \p Notes, and
/// finishes those that were interrupted. Hold the result from before reading
/// until after writing.
Expected<std::unique_ptr<FolderLock>>
beginInPlaceRun(ArrayRef<std::string> Paths, raw_ostream &Notes = llvm::errs());

} // namespace hipshift

#endif // HIPSHIFT_INPLACERUN_H
