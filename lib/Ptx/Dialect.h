//===- Dialect.h - Telling PTX from other assembly --------------*- C++ -*-===//

#ifndef HIPSHIFT_PTX_DIALECT_H
#define HIPSHIFT_PTX_DIALECT_H

#include "Support/LLVM.h"

namespace hipshift::ptx {

/// Whether \p Template, which may be incomplete, is PTX rather than a CPU's or
/// AMD's assembly.
bool isPtx(StringRef Template);

/// Whether \p Template, which may be incomplete, has an instruction of AMD's.
bool isAmdAssembly(StringRef Template);

/// Whether \p Template holds nothing but comments.
bool isEmpty(StringRef Template);

/// Fails, with what to use on AMD instead, if \p Template has an instruction of
/// a family that is never translated. It may be incomplete.
Error checkPortable(StringRef Template);

} // namespace hipshift::ptx

#endif // HIPSHIFT_PTX_DIALECT_H
