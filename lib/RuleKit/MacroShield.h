//===- MacroShield.h - Keeping the user's macros out of new headers -------===//
//
// A support header can come after `#define N 1024`: in a file that includes the
// one that needs it, or on the command line. So can a library's header, which
// has other words in ROCm than in CUDA.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_MACROSHIELD_H
#define HIPSHIFT_RULEKIT_MACROSHIELD_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

struct Shield {
  std::string Before, After;
};

/// The lines around an #include of \p Header at \p Offset of the file, which
/// set aside the macros that would replace a name in a support header, or in
/// one of ROCm's libraries.
Shield shieldFor(StringRef Header, unsigned Offset, const RuleContext &Ctx);

/// Puts those lines around \p I, which is becoming an #include of \p Header.
SmallVector<Edit, 2> shieldInclude(const Include &I, StringRef Header,
                                   const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_MACROSHIELD_H
