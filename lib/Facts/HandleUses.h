//===- HandleUses.h - Handles that are used as integers ---------*- C++ -*-===//
//
// A handle is an integer in CUDA and a pointer on AMD, as CUdeviceptr is. Only
// a typedef's name tells it from other integers.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_HANDLEUSES_H
#define HIPSHIFT_FACTS_HANDLEUSES_H

#include "Facts/Facts.h"

namespace hipshift {

/// Those types, as either vendor spells them.
ArrayRef<StringLiteral> handleNames();

struct HandleUse {
  enum class Kind {
    NamedCast, ///< A `static_cast` or the like to a handle, which AMD rejects.
    ToHandle,  ///< An integer that must become a handle.
    Update,    ///< `handle += n`.
    ToInteger, ///< A handle that must become an integer.
    Stuck,     ///< One of these, where no edit can make it.
  };

  Kind What;
  Span Range;
  StringRef Handle; ///< The type's name.
  /// Whether a cast would apply to only a part of it, or of an update's `n`.
  bool NeedsParentheses = false;
  const Token *Operator = nullptr; ///< Of an update.
};

/// In source order, outermost first.
std::vector<HandleUse> findHandleUses(Facts &F, ArrayRef<const Token *> Sites);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_HANDLEUSES_H
