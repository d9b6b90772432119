//===- Standalone.h - A translation that needs no other file ----*- C++ -*-===//

#ifndef HIPSHIFT_OUTPUT_STANDALONE_H
#define HIPSHIFT_OUTPUT_STANDALONE_H

#include "Support/EmbeddedFile.h"
#include "Support/LLVM.h"

namespace hipshift {

/// Prints \p Text with each of \p Headers in the place of its #include, for
/// output whose folder is unknown.
void printStandalone(raw_ostream &Out, StringRef Text,
                     ArrayRef<EmbeddedFile> Headers);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_STANDALONE_H
