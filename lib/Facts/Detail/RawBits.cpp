//===- RawBits.cpp - The members of half's raw structs --------------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Detail/SharedText.h"
#include "Facts/Records/Conversions.h"

namespace hipshift {

using llvm::dyn_cast;

static void add(const clang::Expr &Bits, const clang::Expr &Whole,
                bool IsMember, Recorder &R) {
  const SmallVector<Place, 2> Written =
      writtenWithin(Whole.getSourceRange(), {Bits.getSourceRange()}, R.P);
  R.add(Written.empty() ? R.P.expansion(Bits.getSourceRange()) : Written[0],
        RawBits{IsMember, !Written.empty()});
}

/// Zero has the same bits in both types, and the helper's result is mended.
static bool needsHelper(const clang::Expr &Value, const Parse &P) {
  const clang::Expr &E = *Value.IgnoreImplicit();
  const auto *Call = dyn_cast<clang::CallExpr>(&E);
  const clang::FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  clang::Expr::EvalResult Constant;
  return Value.getType()->isScalarType() &&
         !llvm::isa<clang::ImplicitValueInitExpr>(E) &&
         !(Callee && Callee->getNameAsString() == "hipshift__half_bits") &&
         !(!E.isValueDependent() && E.EvaluateAsInt(Constant, P.context()) &&
           Constant.Val.getInt().isZero());
}

/// \p List is \p Written, or one within it whose braces are left out.
static void addValues(const clang::InitListExpr &List,
                      const clang::InitListExpr &Written, Recorder &R) {
  const StringRef Type = cudaClassName(List.getType(), R.P);
  // `{.x = bits}` finds HIP's integer too.
  const bool HasBits = Type == "__half2_raw" ||
                       (Type == "__half_raw" && !Written.hasDesignatedInit());
  for (const clang::Expr *Value : List.inits())
    if (const auto *Inner =
            llvm::dyn_cast_if_present<clang::InitListExpr>(Value)) {
      if (!Inner->getSyntacticForm())
        addValues(*Inner, Written, R);
    } else if (Value && HasBits && needsHelper(*Value, R.P)) {
      add(*Value, Written, /*IsMember=*/false, R);
    }
}

static bool isHelpersArgument(const Recorder &R) {
  for (const clang::DynTypedNode &Node : llvm::reverse(R.Path))
    if (const auto *Call = Node.get<clang::CallExpr>())
      return Call->getDirectCallee() &&
             Call->getDirectCallee()->getNameAsString() ==
                 "hipshift__as_ushort";
  return false;
}

void recordRawBits(const clang::Expr &E, Recorder &R) {
  if (const auto *List = dyn_cast<clang::InitListExpr>(&E)) {
    if (const clang::InitListExpr *Meaning =
            List->isSemanticForm() ? List : List->getSemanticForm();
        !Meaning->getType().isNull())
      addValues(*Meaning, *List, R);
  } else if (const auto *Member = dyn_cast<clang::MemberExpr>(&E)) {
    if (const auto *Field = dyn_cast<clang::FieldDecl>(Member->getMemberDecl());
        Field && Field->getParent()->getName() == "__half2_raw" &&
        !R.P.fileAt(Field->getLocation()) && !isHelpersArgument(R))
      add(E, E, /*IsMember=*/true, R);
  }
}

} // namespace hipshift
