//===- PortableEdits.h - Fixes that suit either style -----------*- C++ -*-===//
//
// HIP style replaces CUDA's text. Portable style must leave it to NVIDIA, so a
// rule whose new text only HIP understands makes its fix with these functions.
// Portable/PortableFixes.h does the rest.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_PORTABLEEDITS_H
#define HIPSHIFT_RULEKIT_PORTABLEEDITS_H

#include "RuleKit/RuleContext.h"

namespace hipshift {

namespace portable {

/// Generated; holds the aliases and the macros below.
constexpr StringLiteral Header = "hipshift/portable.h";
constexpr StringLiteral CubHeader = "hipshift/cub_names.h";
constexpr StringLiteral ThrustHeader = "hipshift/thrust_names.h";

/// Text that is \p Cuda on NVIDIA and \p Hip on AMD. Neither may have a comma
/// outside parentheses.
std::string pick(const Twine &Cuda, const Twine &Hip);
std::string ifAmd(const Twine &Text);
std::string ifNvidia(const Twine &Text);

/// The generated header that stands in for \p Wrapped on both vendors:
/// "hipshift/cub/portable_cub.cuh" for "cub/cub.cuh".
std::string wrapperOf(StringRef Wrapped);
/// The reverse, from the path in an #include.
std::optional<std::string> wrappedBy(StringRef Path);
/// The header that \p I names, directly or through its wrapper.
std::string headerOf(const Include &I);
/// Whether \p I names Header, or a wrapper, each of which includes it.
bool bringsHeader(const Include &I);

/// Makes \p I include its header's wrapper.
Fix includeWrapper(const Include &I, const RuleContext &Ctx);

} // namespace portable

/// Makes AMD read \p Hip wherever \p Name is: in portable style, by an alias.
Fix renameOnAmd(const Token &Name, StringRef Hip, const RuleContext &Ctx);

/// Makes AMD read \p Hip in place of \p Range, at this site only.
Fix replaceOnAmd(Span Range, const Twine &Hip, const RuleContext &Ctx);

/// Keeps \p Range from AMD, at this site only. For portable style.
Fix hideFromAmd(Span Range, const RuleContext &Ctx);

/// Defines \p Macro, which may have parameters, on AMD. For portable style.
Fix defineOnAmd(StringRef Macro, StringRef Hip);

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_PORTABLEEDITS_H
