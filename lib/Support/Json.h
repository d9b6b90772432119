//===- Json.h - Parsing JSON from anywhere ----------------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_JSON_H
#define HIPSHIFT_SUPPORT_JSON_H

#include "Support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace hipshift {

/// Files and programs hold any bytes, but JSON, YAML and XML only Unicode. What
/// is not UTF-8 becomes U+FFFD.
std::string asUtf8(StringRef Bytes);

/// Unlike LLVM's parser alone, this takes a byte-order mark and bytes that are
/// not UTF-8, and refuses nesting that would overflow the stack.
Expected<llvm::json::Value> parseJson(StringRef Text);

/// Errors call the whole value \p RootName.
template <typename T>
Expected<T> parseJson(StringRef Text, StringRef RootName) {
  Expected<llvm::json::Value> Parsed = parseJson(Text);
  if (!Parsed)
    return Parsed.takeError();
  llvm::json::Path::Root Root(RootName);
  T Result;
  if (!fromJSON(*Parsed, Result, Root))
    return Root.getError();
  return Result;
}

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_JSON_H
