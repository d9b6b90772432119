//===- LLVM.h - LLVM's vocabulary types, unqualified ------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_LLVM_H
#define HIPSHIFT_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace hipshift {
// NOLINTBEGIN(misc-unused-using-decls)
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::raw_ostream;
using llvm::SmallString;
using llvm::SmallVector;
using llvm::StringLiteral;
using llvm::StringRef;
using llvm::Twine;
// NOLINTEND(misc-unused-using-decls)
} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_LLVM_H
