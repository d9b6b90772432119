//===- Facts.cpp - What a rule may ask about its file ---------------------===//

#include "Facts/Facts.h"

namespace hipshift {

Fact<TypeFact> Facts::operandType(const Token &Anchor, unsigned Index) const {
  return at<Operands>(Anchor).map([&](const Operands &All) {
    return Index < All.Items.size() ? All.Items[Index].Type : std::nullopt;
  });
}

Fact<OperandFact> Facts::argument(TokenRange Argument) const {
  const Token *Open = Argument.empty() ? nullptr : Argument.front().enclosing();
  if (!Open)
    return {};
  const Token *Less = findOpeningAngle(Open->previous());
  const Token &Anchor =
      Open->is("{") ? *Open : (Less ? Less : Open)->previous();
  const List Written = splitList(contentsOf(*Open));
  const size_t Index = llvm::find_if(Written.Items,
                                     [&](TokenRange Item) {
                                       return spanOf(Item) == spanOf(Argument);
                                     }) -
                       Written.Items.begin();
  // Error recovery can drop an argument, and a macro can add one.
  return at<Operands>(Anchor).map([&](const Operands &All) {
    return All.Items.size() == Written.Items.size() && Index < All.Items.size()
               ? std::optional(All.Items[Index])
               : std::nullopt;
  });
}

Fact<TypeFact> Facts::type(TokenRange Argument) const {
  return argument(Argument).map([](const OperandFact &O) { return O.Type; });
}

Fact<int64_t> Facts::value(TokenRange Argument) const {
  return argument(Argument).map([](const OperandFact &O) { return O.Value; });
}

} // namespace hipshift
