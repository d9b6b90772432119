//===- Facts.h - What a rule may ask about its file -------------*- C++ -*-===//
//
// Tokens list the candidates for an edit, and only a fact clears one. Where a
// fact varies or is unseen, a rule uses a form that is right for every type and
// value, or reports.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_FACTS_H
#define HIPSHIFT_FACTS_FACTS_H

#include "Facts/FileFacts.h"
#include "Facts/Records/Operands.h"
#include "Syntax/SyntaxFile.h"
#include <functional>

namespace hipshift {

class Facts {
public:
  /// \p Load is called at the first question. Its result describes \p File.
  Facts(const SyntaxFile &File, std::function<const FileFacts &()> Load)
      : File(File), Load(std::move(Load)) {}

  /// The fact of one kind at a token, or at exactly these tokens.
  template <class T> Fact<T> at(TokenRange Tokens) const {
    const FactTable<T> &Table = table<T>();
    auto Found = Table.find(spanOf(Tokens));
    return Found == Table.end() ? Fact<T>() : Found->second;
  }

  /// Every value of one kind that a parse saw, in source order, outermost
  /// first. A place that is not listed may be unseen.
  template <class T> std::vector<std::pair<TokenRange, T>> seen() const {
    std::vector<std::pair<TokenRange, T>> Found;
    for (const auto &[Place, Own] : table<T>())
      for (const T &Value : Own.seen())
        Found.emplace_back(File.tokensIn(Place), Value);
    std::ranges::stable_sort(Found, {}, [](const auto &Entry) {
      return std::pair(Entry.first.begin(), ~Entry.first.size());
    });
    return Found;
  }

  /// The type of one of the operands that are recorded at \p Anchor.
  Fact<TypeFact> operandType(const Token &Anchor, unsigned Index) const;
  /// The type or the value of a whole argument of a call, or item of a list.
  Fact<TypeFact> type(TokenRange Argument) const;
  Fact<int64_t> value(TokenRange Argument) const;

private:
  template <class T> const FactTable<T> &table() const {
    static const FactTable<T> None;
    return Load ? Load().table<T>() : None;
  }
  Fact<OperandFact> argument(TokenRange Argument) const;

  const SyntaxFile &File;
  std::function<const FileFacts &()> Load;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FACTS_H
