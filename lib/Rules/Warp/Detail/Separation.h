//===- Separation.h - Code that different threads run -----------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_SEPARATION_H
#define HIPSHIFT_RULES_WARP_DETAIL_SEPARATION_H

#include "Rules/Warp/Detail/Divergence.h"

namespace hipshift::warp {

/// The code that the threads which skip \p C's first arm run instead. That is
/// the rest of the block too, if the arm ends in a jump.
TokenRange otherArm(const Choice &C);

/// How the test varies that lets a thread run only one of \p A and \p B, if
/// there is one.
std::optional<Varies> separation(const Token &A, const Token &B,
                                 const Routine &In, Divergence &Threads);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_SEPARATION_H
