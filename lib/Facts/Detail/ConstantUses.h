//===- ConstantUses.h - What the compiler must evaluate ---------*- C++ -*-===//
//
// Starts at constant expressions and at the const host variables that device
// code reads, and follows their variables and constexpr functions.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_CONSTANTUSES_H
#define HIPSHIFT_FACTS_DETAIL_CONSTANTUSES_H

#include "Facts/Detail/Recorder.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class ConstantUses {
public:
  explicit ConstantUses(Recorder &R) : R(R) {}

  void add(const clang::Expr &E);
  void add(const clang::Decl &D);

private:
  /// \p IsStrict says that it initialises a variable that becomes constexpr,
  /// and so may read no variable that is merely const.
  void require(const clang::Stmt *S, bool IsStrict, bool IsRead = false);
  void require(const clang::VarDecl &Variable, bool IsStrict);
  void require(const clang::FunctionDecl *Callee, bool IsStrict);
  void addConstexpr(const clang::VarDecl &Variable, bool CanBe);

  Recorder &R;
  llvm::DenseSet<llvm::PointerIntPair<const clang::Decl *, 1, bool>> Followed;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_CONSTANTUSES_H
