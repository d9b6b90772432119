//===- Reading.h - The facts from one parse, as plain data ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_READING_H
#define HIPSHIFT_FACTS_DETAIL_READING_H

#include "Facts/FileFacts.h"
#include "Mappings/Mappings.h"
#include "Support/TimeReport.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

struct Preamble;

struct Reading {
  /// By the path from the file that was parsed.
  std::map<std::string, FileFacts> Files;
  /// What a branch that is off makes of other code, such as a template that it
  /// instantiates. It shows that a value occurs, and clears no candidate.
  std::map<std::string, FileFacts> Elsewhere;
  /// Why there are none, or empty.
  std::string Failure;
  /// Whether the facts of a preamble belong with these.
  bool HasPreamble = false;
  /// False after a crash or an interruption, which another run may not meet.
  bool IsFinal = true;

  void fields(auto &Visit) {
    Visit("files", Files)("elsewhere", Elsewhere)("failure", Failure)(
        "has-preamble", HasPreamble);
  }
};

/// Everything that an answer about \p Unit rests on, wherever the tree lies.
std::string cacheKey(const TranslationUnit &Unit, StringRef Question);

/// Runs the parses of one file. Any of its functions may start several.
struct FileReader {
  /// False for plain C or C++ that meets none of CUDA's names.
  bool meetsCuda() const;
  /// Parses the file, if it meets CUDA.
  Reading readRoot() const;
  /// Parses the file again, in its root if it has only one, to see those of its
  /// branches that are not among \p Entered.
  Reading readOffBranches(const std::set<int> &Entered) const;
  /// Parses a file of #includes, and precompiles it.
  Reading readPreamble(Preamble &Output) const;

  const TranslationUnit &Unit;
  const Mappings &Names;
  TimeReport *Times;
  const std::function<bool()> &IsInterrupted; ///< May be empty.
  /// Gives the preamble to start from, or null.
  llvm::function_ref<const Preamble *()> FindPreamble;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_READING_H
