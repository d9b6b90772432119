//===- YamlReader.h - Reading YAML that people write ------------*- C++ -*-===//
//
// Unlike yaml::Input, it names the keys that exist, and takes maps whose keys
// are the user's own in the order in which they were written.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SOURCE_YAMLREADER_H
#define HIPSHIFT_SOURCE_YAMLREADER_H

#include "Support/LLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include <functional>

namespace hipshift {

/// Reads nodes as typed values, and keeps the first mistake with its place.
class YamlReader {
public:
  using Node = llvm::yaml::Node *;
  struct Field {
    StringRef Key;
    std::function<void(Node)> Read;
  };

  YamlReader(StringRef Path, StringRef Text);

  /// Reads the only document: a map of \p Known keys and 'version: 1'. \p Noun
  /// says what the file is, as "a manifest".
  Error document(StringRef Noun, std::vector<Field> Known);

  void require(bool Holds, Node At, const Twine &Message);
  void require(Error Failure, Node At);

  /// Calls \p Read with each key's text, the key and the value.
  void entries(Node Map, llvm::function_ref<void(StringRef, Node, Node)> Read);
  void fields(Node Map, ArrayRef<Field> Known);
  void items(Node List, llvm::function_ref<void(Node)> Read);
  std::string text(Node Value);
  bool boolean(Node Value);
  /// The index of the value among \p Words.
  size_t choice(Node Value, ArrayRef<StringRef> Words);

private:
  std::string Path, Text, Mistake;
  llvm::SourceMgr Sources;
  llvm::yaml::Stream Stream;
};

} // namespace hipshift

#endif // HIPSHIFT_SOURCE_YAMLREADER_H
