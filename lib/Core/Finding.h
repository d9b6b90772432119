//===- Finding.h - What a rule reports, and how to fix it -------*- C++ -*-===//

#ifndef HIPSHIFT_CORE_FINDING_H
#define HIPSHIFT_CORE_FINDING_H

#include "Core/Token.h"

namespace hipshift {

struct Rule;

/// Edits that are applied together or not at all. Keep each one small: the
/// text between them stays free for other rules. Write "\n" for a line end.
struct Fix {
  std::vector<Edit> Edits;
  /// Headers that the new text needs: "hipshift/warp.h", "hip/hip_fp16.h".
  SmallVector<std::string, 0> Includes;
  /// In portable style: CUDA's names that stay, each with what AMD must read.
  SmallVector<std::pair<std::string, std::string>, 0> Aliases;

  Fix &replace(Span Range, const Twine &Text) {
    Edits.push_back({Range, Text.str()});
    return *this;
  }
  Fix &replace(const Token &T, const Twine &Text) {
    return replace(T.Range, Text);
  }
  Fix &remove(Span Range) { return replace(Range, ""); }
  Fix &insert(unsigned Offset, const Twine &Text) {
    return replace({Offset, Offset}, Text);
  }
  Fix &wrap(TokenRange Tokens, const Twine &Before, const Twine &After) {
    return insert(spanOf(Tokens).Begin, Before)
        .insert(spanOf(Tokens).End, After);
  }
  Fix &include(const Twine &Header) {
    Includes.push_back(Header.str());
    return *this;
  }
};

enum class Severity {
  /// Its fix is exact, so nobody needs to look.
  Translated,
  /// The output may not build, or may compute something else.
  Warning,
  /// The output will not build, or will compute something else.
  Error,
};

struct Finding {
  const Rule *Source;
  Severity Level;
  Span Range;
  std::string Message;
  std::optional<Fix> Remedy;

  /// A fix that comes with a warning is applied too, but wants a review.
  bool hasSafeFix() const { return Remedy && Level == Severity::Translated; }
};

} // namespace hipshift

#endif // HIPSHIFT_CORE_FINDING_H
