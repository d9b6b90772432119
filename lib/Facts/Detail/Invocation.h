//===- Invocation.h - Clang's options for every parse -----------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_INVOCATION_H
#define HIPSHIFT_FACTS_DETAIL_INVOCATION_H

#include "Support/LLVM.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace hipshift {

/// The options that the prelude is precompiled with, and then \p More.
std::shared_ptr<clang::CompilerInvocation>
makeInvocation(ArrayRef<const char *> More);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_INVOCATION_H
