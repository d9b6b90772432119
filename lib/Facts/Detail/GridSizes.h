//===- GridSizes.h - Launches with 2^32 threads on an axis ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_GRIDSIZES_H
#define HIPSHIFT_FACTS_DETAIL_GRIDSIZES_H

#include "Facts/Detail/Recorder.h"

namespace hipshift {

/// Collects launches and calls during the walk, since a launch's size may come
/// from a caller further down.
class GridSizes {
public:
  void add(const clang::Expr &E, const Recorder &R);
  void record(Recorder &R) const;

private:
  struct Site {
    const clang::CallExpr *Call;
    const clang::Expr *Grid, *Block;
    /// The conditions around it, each with the outcome that leads here.
    SmallVector<std::pair<const clang::Expr *, bool>, 2> Guards;
  };

  void check(const Site &Launch, ArrayRef<const clang::CallExpr *> Stack,
             unsigned &Budget, Recorder &R) const;

  std::vector<Site> Launches;
  /// Each launched kernel, with the size of its block.
  std::vector<std::pair<const clang::FunctionDecl *, const clang::Expr *>>
      Kernels;
  llvm::DenseMap<const clang::FunctionDecl *,
                 SmallVector<const clang::CallExpr *, 2>>
      Calls;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_GRIDSIZES_H
