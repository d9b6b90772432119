//===- WarpHelpers.cpp - What the warp rules share ------------------------===//

#include "RuleKit/WarpHelpers.h"

namespace hipshift::warp {

bool isCode(const Token &T, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(T);
  return Around ? holds(Around->Body, T) : !T.InDirective;
}

Fix callHelper(const Token &Intrinsic) {
  return Fix()
      .replace(Intrinsic, "hipshift::" + Intrinsic.Text.ltrim('_'))
      .include(Header);
}

bool isFullMask(TokenRange Mask, RuleContext &Ctx) {
  std::optional<int64_t> Value = Ctx.constantValue(Mask);
  return Value && static_cast<uint32_t>(*Value) == UINT32_MAX;
}

bool isVendorMember(const Token &Name, StringRef Namespace, RuleContext &Ctx) {
  if (Namespace == "cub" && Name.previous(2).is("CUB_NS_QUALIFIER"))
    return true;
  return isMemberOf(Name, Namespace, Ctx.unit()) &&
         (isQualified(Name) || Ctx.isVendorName(Name));
}

} // namespace hipshift::warp
