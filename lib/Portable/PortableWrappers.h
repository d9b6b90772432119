//===- PortableWrappers.h - One #include for both vendors -------*- C++ -*-===//
//
// Portable style changes `#include <cuda_fp16.h>` to name a wrapper, which
// includes that header on NVIDIA and its counterpart on AMD. Its name says all
// that it holds, so any run can write it again.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_PORTABLE_PORTABLEWRAPPERS_H
#define HIPSHIFT_PORTABLE_PORTABLEWRAPPERS_H

#include "Portable/PortableTree.h"

namespace hipshift {

/// The support headers that the wrapper of \p Wrapped includes on AMD.
SmallVector<StringRef, 2> supportHeadersOfWrapper(StringRef Wrapped,
                                                  const Mappings &Names);

/// The text of each generated header that \p Used names or needs, by name.
std::map<std::string, std::string>
generateHeaders(const std::set<std::string> &Used, const PortableTree &Tree,
                const Mappings &Names);

} // namespace hipshift

#endif // HIPSHIFT_PORTABLE_PORTABLEWRAPPERS_H
