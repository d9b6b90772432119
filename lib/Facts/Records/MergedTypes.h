//===- MergedTypes.h - Uses of types that HIP merges ------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_RECORDS_MERGEDTYPES_H
#define HIPSHIFT_FACTS_RECORDS_MERGEDTYPES_H

#include "Source/Edit.h"

namespace hipshift {

/// At a template argument or a parameter's type that reaches one of the API's
/// types through a trait, an alias template or `decltype`.
struct HiddenApiType {
  static constexpr StringLiteral Label = "hidden-api-type";

  std::string Name; ///< Such as "CUresult".

  auto operator<=>(const HiddenApiType &) const = default;
  void fields(auto &Visit) { Visit("name", Name); }
};

/// At the name of a template's variable that each instantiation has once, and
/// may change.
struct TemplateStatic {
  static constexpr StringLiteral Label = "template-static";

  std::string Instance; ///< Such as "count<cudaError>".

  auto operator<=>(const TemplateStatic &) const = default;
  void fields(auto &Visit) { Visit("instance", Instance); }
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_RECORDS_MERGEDTYPES_H
