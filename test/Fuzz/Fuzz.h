//===- Fuzz.h - What a fuzz target defines ----------------------*- C++ -*-===//

#ifndef HIPSHIFT_TEST_FUZZ_FUZZ_H
#define HIPSHIFT_TEST_FUZZ_FUZZ_H

#include "Support/LLVM.h"
#include <cstdlib>

namespace hipshift {

/// \p Text is anything that could pass for a text file.
void fuzz(StringRef Text);

inline void require(bool Holds) {
  if (!Holds)
    std::abort();
}

} // namespace hipshift

#endif // HIPSHIFT_TEST_FUZZ_FUZZ_H
