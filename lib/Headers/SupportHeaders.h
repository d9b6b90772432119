//===- SupportHeaders.h - The headers that go into users' trees -*- C++ -*-===//
//
// What HIP lacks lives in the folder hipshift/ beside this file. A translated
// file includes those headers by relative path, so it needs no extra -I.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_HEADERS_SUPPORTHEADERS_H
#define HIPSHIFT_HEADERS_SUPPORTHEADERS_H

#include "Support/EmbeddedFile.h"
#include "Support/LLVM.h"
#include <set>

namespace hipshift {

/// All of them, named as "hipshift/warp.h".
ArrayRef<EmbeddedFile> supportHeaders();

inline bool isSupportHeader(StringRef Name) {
  return Name.starts_with("hipshift/");
}

/// The headers in \p Names and those that they include, by name.
std::vector<EmbeddedFile> withDependencies(const std::set<std::string> &Names);

} // namespace hipshift

#endif // HIPSHIFT_HEADERS_SUPPORTHEADERS_H
