//===- Dim3Uses.h - Conversions between dim3 and uint3 ----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DIM3USES_H
#define HIPSHIFT_FACTS_DIM3USES_H

#include "Facts/Facts.h"

namespace hipshift {

struct Dim3Use {
  enum class Kind {
    ToDim3,  ///< A uint3 is converted.
    ToUint3, ///< A dim3 is converted.
    Deduced, ///< `auto` or a template takes its type from this dim3.
  };

  Kind What;
  /// The value, or the use of the macro that hides it.
  TokenRange Tokens;
  bool IsInMacro;
};

/// Outermost first.
std::vector<Dim3Use> findDim3Uses(Facts &F, ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DIM3USES_H
