//===- WarpWidths.h - One width for each kernel -----------------*- C++ -*-===//
//
// Code that is partly ported may count on 64 lanes. A kernel gets one width,
// with all that it uses and the host code that sizes its launch: 32 where its
// AMD branches only spell the width, and else the wavefront's.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULEKIT_WARPWIDTHS_H
#define HIPSHIFT_RULEKIT_WARPWIDTHS_H

#include "RuleKit/RuleContext.h"

namespace hipshift::warp {

/// What was decided for a function, macro, class or constant.
struct Decision {
  enum class Lanes { Any, Warp, Wavefront };

  Lanes Keeps = Lanes::Any;
  /// For the wavefront: the name of the code that needs it, and its place.
  std::string Cause;
  /// For the wavefront: whether it runs with a shuffle or vote that spans it.
  bool MeetsWideOperation = false;
};

/// The decision for the definition around \p T, a token of the current file.
const Decision &decisionAt(const Token &T, RuleContext &Ctx);

inline bool keepsWavefront(const Token &T, RuleContext &Ctx) {
  return decisionAt(T, Ctx).Keeps == Decision::Lanes::Wavefront;
}

/// Whether anything was decided for the current file.
bool hasDecisions(RuleContext &Ctx);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULEKIT_WARPWIDTHS_H
