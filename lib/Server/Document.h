//===- Document.h - A buffer that the editor has open -----------*- C++ -*-===//

#ifndef HIPSHIFT_SERVER_DOCUMENT_H
#define HIPSHIFT_SERVER_DOCUMENT_H

#include "Core/Finding.h"
#include "Facts/FileFacts.h"
#include "Server/Positions.h"
#include <map>
#include <set>

namespace hipshift {

struct GradedFinding : Finding {
  /// As the project grades it. Level still says whether its fix is exact.
  Severity Grade;
};

/// Support headers that are not on disk as they should be.
struct MissingHeaders {
  std::string Root;
  std::map<std::string, std::string> Texts; ///< By name.

  bool operator==(const MissingHeaders &) const = default;
};

/// A translation of a buffer, or of some of its findings.
struct Revision {
  std::vector<GradedFinding> Findings;
  std::vector<Edit> Edits;
  MissingHeaders Headers;
  bool WasPorted = false;
  /// Why there is no translation, if there is none.
  std::string Problem;
  std::optional<FileFacts> Facts;
  /// Whether it rests on the facts of an earlier text. No edit comes from it.
  bool IsDraft = false;
};

struct Document {
  std::string Uri;
  std::string Path;
  std::string Text;
  int64_t Version = 0;
  Encoding Columns = Encoding::Utf16;
  /// What the editor was last told. Unset once it is out of date.
  std::optional<Revision> Checked;
  /// The last text that was parsed, and what that showed.
  std::string ParsedText;
  std::optional<FileFacts> ParsedFacts;
  /// Whether a parse of it has missed its deadline.
  bool IsSlow = false;

  /// What the commands of the actions offered so far would write.
  std::vector<MissingHeaders> HeadersOnOffer;

  /// A partial fix can make a file look like HIP while CUDA's `warpSize` is
  /// still in it. It keeps CUDA's meaning until nothing is left to fix.
  bool IsHalfTranslated = false;
  /// Hashes of the texts to which the partial fixes on offer would lead.
  std::set<uint64_t> HalfTranslations;

  Positions positions() const { return {Text, Columns}; }
};

} // namespace hipshift

#endif // HIPSHIFT_SERVER_DOCUMENT_H
