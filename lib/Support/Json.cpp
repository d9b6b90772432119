//===- Json.cpp - Parsing JSON from anywhere ------------------------------===//

#include "Support/Json.h"

namespace hipshift {

namespace json = llvm::json;

std::string asUtf8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

Expected<json::Value> parseJson(StringRef Text) {
  constexpr int DeepestNesting = 200;
  Text.consume_front("\xEF\xBB\xBF");
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    At += C == '\\';
    InString ^= C == '"';
    Depth += InString ? 0 : (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > DeepestNesting)
      return llvm::createStringError("it nests deeper than the limit of " +
                                     Twine(DeepestNesting));
  }
  return json::isUTF8(Text) ? json::parse(Text)
                            : json::parse(json::fixUTF8(Text));
}

} // namespace hipshift
