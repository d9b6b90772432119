//===- Conditions.h - Reading and changing #if tests ------------*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_CONDITIONS_H
#define HIPSHIFT_RULEKIT_CONDITIONS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

/// The test of whether a macro is defined: `#ifdef M`, `defined(M)`, ...
struct DefinedTest {
  const Token *Macro;
  const Directive *In;
  /// `defined(M)`; empty for an #ifdef.
  TokenRange Operator;
};

std::optional<DefinedTest> definedTestAt(const Token &Macro,
                                         const SyntaxFile &File);

/// Makes \p Test hold if \p Other is defined, too.
Fix acceptAlso(const DefinedTest &Test, StringRef Other);

/// Puts \p Prefix, such as "defined(A) || ", in front of the test of \p B.
void prefixCondition(Fix &Remedy, const Branch &B, StringRef Prefix);

/// Whether \p T is in the test of a conditional that already provides for HIP.
bool isInHipAwareTest(const Token &T, const SyntaxFile &File);

/// The macro that shows that the HIP counterpart of a Toolkit header has been
/// included, given the macro that shows it of the Toolkit's. It is empty if HIP
/// has no such header.
std::optional<StringRef> hipGuardFor(StringRef CudaGuard);

/// The CUDA build whose branches AMD takes.
struct EmulatedBuild {
  /// As in hipshift/arch.h and hipshift/version.h. An Arch of 0 is the host.
  unsigned Arch = 900;
  unsigned Toolkit = 12080;
  /// Whether a macro that nothing in sight defines counts as undefined.
  bool AssumeDefaults = false;
};

/// Whether it would take a -D to define the macro \p Name on Linux.
bool isUndefinedByDefault(StringRef Name, const RuleContext &Ctx);

/// Whether the translation of \p B's own test holds on AMD.
std::optional<bool> passes(const Branch &B, EmulatedBuild Build,
                           const RuleContext &Ctx);

/// Whether no earlier branch is sure to be taken, and \p B's test may hold.
bool mayBeTaken(const Branch &B, const SyntaxFile &File, EmulatedBuild Build,
                const RuleContext &Ctx);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_CONDITIONS_H
