//===- RuleContext.h - What a rule sees, and where it reports ---*- C++ -*-===//

#ifndef HIPSHIFT_RULEKIT_RULECONTEXT_H
#define HIPSHIFT_RULEKIT_RULECONTEXT_H

#include "Core/Finding.h"
#include "Core/Rule.h"
#include "Core/Target.h"
#include "Facts/Facts.h"
#include "Mappings/Mappings.h"
#include "Support/Analyses.h"
#include "Support/TimeReport.h"
#include "Syntax/Ownership.h"

namespace hipshift {

/// What all files of a run share.
struct Environment {
  const SourceTree &Tree;
  const Mappings &Names;
  const Target &For;
  /// The support headers' folder lies in this one.
  std::string Root;
  /// Whether the rules that only lint run too.
  bool Lints = false;
  TimeReport *Times = nullptr;
  /// The headers that fixes added to each file, by path, once all are done.
  llvm::StringMap<std::set<std::string>> AddedIncludes;
  mutable Analyses OfTree;
};

class RuleContext {
public:
  /// \p IsPorted says that the whole file is HIP already. Without \p LoadFacts,
  /// every fact is unseen.
  RuleContext(const SyntaxFile &File, const Environment &Env, bool IsPorted,
              std::function<const FileFacts &()> LoadFacts = {});

  const SyntaxFile &file() const { return Unit.file(); }
  const TranslationUnit &unit() const { return Unit; }
  const Mappings &mappings() const { return Env.Names; }
  const Target &target() const { return Env.For; }
  const Facts &facts() const { return Parsed; }
  /// See Environment::AddedIncludes.
  std::set<std::string> includesAddedTo(const SyntaxFile &Other) const {
    return Env.AddedIncludes.lookup(Other.path());
  }

  /// A `T(RuleContext &)` that the rules of this pass share.
  template <class T> T &fileAnalysis() { return OfFile.get<T>(*this); }
  /// A `T(const Environment &)` that all files share. It describes the original
  /// text, and keeps no tokens.
  template <class T> const T &treeAnalysis() const {
    return Env.OfTree.get<T>(Env);
  }

  /// Never ProbablyVendor: where tokens cannot tell, this asks the facts.
  Owner ownerOf(const Token &Name);
  /// Whether \p Name means CUDA's thing of that name, and is not pasted.
  bool isVendorName(const Token &Name);
  /// The uses of \p Name that are open to this rule and mean CUDA's.
  SmallVector<const Token *> vendorUses(StringRef Name);
  /// The value of an integer constant: from tokens if they can tell, else, for
  /// a whole argument of a call, from the facts.
  std::optional<int64_t> constantValue(TokenRange Expression);

  /// Whether this rule may report at \p T: it is not fenced off, for NVIDIA
  /// only, or ported. Findings elsewhere are dropped, so asking only saves
  /// work.
  bool isOpen(const Token &T) const;
  bool isPorted(const Token &T) const;
  /// How this file names \p Header in an #include, with its delimiters.
  std::string includeSpelling(StringRef Header) const;

  /// Translates a site exactly. \p Message says what is CUDA-only about it.
  void rewrite(Span Range, const Twine &Message, Fix Remedy);
  void warn(Span Range, const Twine &Message, std::optional<Fix> Remedy = {});
  void error(Span Range, const Twine &Message, std::optional<Fix> Remedy = {});

  ArrayRef<Finding> findings() const { return Findings; }
  /// Drops the findings within \p Range, as code that AMD will not compile.
  void withdraw(Span Range);

  /// Runs \p Rules, and returns the findings in source order.
  std::vector<Finding> run(ArrayRef<const Rule *> Rules);

private:
  void report(Severity Level, Span Range, const Twine &Message,
              std::optional<Fix> Remedy);

  const Environment &Env;
  TranslationUnit Unit;
  Ownership Owners;
  Facts Parsed;
  Analyses OfFile;
  bool IsPorted;
  const Rule *Current = nullptr;
  std::vector<Finding> Findings;
};

} // namespace hipshift

#endif // HIPSHIFT_RULEKIT_RULECONTEXT_H
