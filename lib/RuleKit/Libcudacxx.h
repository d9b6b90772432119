//===- Libcudacxx.h - Recognising libcu++'s names ---------------*- C++ -*-===//
//
// Many projects have a namespace called `cuda` of their own, so a name counts
// as libcu++'s only if it is one that libcu++ has.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_LIBCUDACXX_H
#define HIPSHIFT_RULEKIT_LIBCUDACXX_H

#include "RuleKit/RuleContext.h"

namespace hipshift::libcudacxx {

constexpr StringLiteral AtomicHeader = "hipshift/cuda_atomic.h";
constexpr StringLiteral StdHeader = "hipshift/cuda_std.h";

/// What has become of a name or a header.
struct Counterpart {
  /// The support header that has it, or empty if there is none.
  StringRef Header;
  /// What to do if there is none.
  StringRef Advice;
};

/// `cuda::name`, `cuda::std::name`, or one of the namespaces by itself.
struct Reference {
  /// The `cuda`, or null if an alias stands for it.
  const Token *Namespace;
  /// The last name that was looked at: `std` or `cuda` for a namespace.
  const Token *Name;
  bool IsInStd;
  Counterpart Becomes;
};

/// The file's references that are open to the current rule, in source order.
std::vector<Reference> findReferences(RuleContext &Ctx);

/// The counterpart of the header \p Path, if it is one of libcu++'s.
std::optional<Counterpart> findHeader(StringRef Path);

/// The counterpart of \p I, if it includes one of libcu++'s headers.
std::optional<Counterpart> findHeader(const Include &I, const SyntaxFile &File,
                                      const SourceTree &Tree);

} // namespace hipshift::libcudacxx

#endif // HIPSHIFT_RULEKIT_LIBCUDACXX_H
