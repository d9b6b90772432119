//===- WarpHelpers.cpp - What the warp rules share ------------------------===//

#include "RuleKit/WarpHelpers.h"
#include "RuleKit/LaneSites.h"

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

Fix callWideHelper(const Token &Intrinsic) {
  return Fix()
      .replace(Intrinsic, "hipshift::wave::" + Intrinsic.Text.ltrim('_'))
      .include("hipshift/wavefront.h");
}

void keepWide(const Token &Intrinsic, RuleContext &Ctx) {
  if ((Intrinsic.Text.ends_with("_sync") ||
       Intrinsic.isOneOf({"__activemask", "__syncwarp"})) &&
      Ctx.isVendorName(Intrinsic))
    Ctx.rewrite(Intrinsic.Range,
                "ROCm 6 has no '" + Intrinsic.Text + "' by default",
                callWideHelper(Intrinsic));
}

Fix logicalWidth(Span Range, const RuleContext &Ctx) {
  // A macro of the project's would replace the constant's name.
  if (Ctx.unit().root().source().language() == Language::C ||
      !Ctx.unit().macros("warp_size").empty())
    return Fix().replace(Range, "32");
  return Fix().replace(Range, "hipshift::warp_size").include(Header);
}

bool callsShim(const Token &Name, RuleContext &Ctx) {
  return !Name.previous().isOneOf({".", "->"}) && !isQualified(Name) &&
         !isDeclaration(Name, Ctx.file()) &&
         hasShim(Name.Text, Ctx.unit(), Ctx.fileAnalysis<Platforms>());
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
