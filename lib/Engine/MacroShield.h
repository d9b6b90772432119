//===- MacroShield.h - Keeping the user's macros out of our headers -------===//
//
// A support header can come after `#define N 1024`: in a file that includes the
// one that needs it, or on the command line.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_ENGINE_MACROSHIELD_H
#define HIPSHIFT_ENGINE_MACROSHIELD_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

struct Shield {
  std::string Before, After;
};

/// The lines around an #include of \p Header at \p Offset of the file, which
/// set aside the macros that would replace a name in a support header.
Shield shieldFor(StringRef Header, unsigned Offset, const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_MACROSHIELD_H
