//===- Fact.h - What the parses saw at one place ----------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_FACT_H
#define HIPSHIFT_FACTS_FACT_H

#include "Support/LLVM.h"
#include <optional>

namespace hipshift {

/// The values that a place had, over all parses, macro expansions and
/// instantiations.
template <class T> class Fact {
public:
  enum class State {
    Unseen, ///< No parse got here.
    Known,  ///< There is one value, in every build and every use.
    Varies, ///< There are several, or there may be others than those seen.
  };

  Fact() = default;
  explicit Fact(T Value) : Seen{std::move(Value)} {}

  State state() const {
    if (IsOpen || Seen.size() > 1)
      return State::Varies;
    return Seen.empty() ? State::Unseen : State::Known;
  }
  bool isUnseen() const { return state() == State::Unseen; }
  /// The value if it is Known.
  std::optional<T> known() const {
    return state() == State::Known ? std::optional(Seen.front()) : std::nullopt;
  }
  /// Whether \p Test is proven of every value. Only this can spare an edit.
  bool always(auto Test) const {
    return !IsOpen && !Seen.empty() && llvm::all_of(Seen, Test);
  }
  /// Whether \p Test held for a value that was seen.
  bool ever(auto Test) const { return llvm::any_of(Seen, Test); }
  /// Sorted. They show that a value occurs, never that another does not.
  ArrayRef<T> seen() const { return Seen; }

  /// A fact about a part of the value. \p Part gives an optional.
  auto map(auto Part) const {
    Fact<typename decltype(Part(Seen.front()))::value_type> Result;
    if (IsOpen)
      Result.open();
    for (const T &Value : Seen)
      if (auto Found = Part(Value))
        Result.add(std::move(*Found));
      else
        Result.open();
    return Result;
  }

  void add(T Value) {
    auto Place = llvm::lower_bound(Seen, Value);
    if (Place == Seen.end() || *Place != Value)
      Seen.insert(Place, std::move(Value));
  }
  /// Records that there may be values which no parse saw.
  void open() { IsOpen = true; }
  /// The order of joins does not matter.
  void join(const Fact &Other) {
    IsOpen |= Other.IsOpen;
    for (const T &Value : Other.Seen)
      if (!llvm::binary_search(Seen, Value))
        add(Value);
  }

  void fields(auto &Visit) { Visit("seen", Seen)("open", IsOpen); }

private:
  std::vector<T> Seen;
  bool IsOpen = false;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FACT_H
