//===- Arguments.cpp - One body for all forms of a function ---------------===//

#include "Sim/Libraries/Common/Arguments.h"
#include <utility>

namespace hipshift::sim::libraries {

std::optional<Type> oldBlasType(int Enumerator) {
  using enum Type;
  constexpr std::pair<int, Type> Types[] = {
      {150, Half},          {151, Float}, {152, Double}, {154, ComplexFloat},
      {155, ComplexDouble}, {160, Int8},  {162, Int32},  {168, BFloat16}};
  for (auto [Value, Meaning] : Types)
    if (Value == Enumerator)
      return Meaning;
  return std::nullopt;
}

void Arguments::skip(int Count) {
  while (Count--)
    next<void *>();
}

int Arguments::integer() {
  int64_t Value = Kind.IsWide ? next<int64_t>() : next<int>();
  if (!std::in_range<int>(Value))
    stop("not simulated: " + std::string(Function) +
         " with a size that needs more than 32 bits");
  return Value;
}

int Arguments::size() {
  int Value = integer();
  require(Value >= 0);
  return std::max(Value, 0);
}

int Arguments::extent() {
  int Value = size();
  skipIf(Value == 0);
  return Value;
}

Type Arguments::type() {
  int Value = next<int>();
  return oldBlasType(Value).value_or(Type(Value));
}

char Arguments::operation(std::string_view Allowed) {
  char Letter = letter(next<int>(), 111, "NTC");
  if (!isComplex(Element) && Kind.Types == Typing::InName)
    return Letter == 'C' ? 'T' : Letter;
  require(Allowed.find(Letter) != Allowed.npos);
  return Letter;
}

View Arguments::pointer(Type Of) {
  if (Kind.Types == Typing::BeforePointer)
    Of = type();
  void *Base = next<void *>();
  if (Kind.Types == Typing::AfterPointer)
    Of = type();
  return View::array(Of, Base, 1);
}

Operand Arguments::batched(const char *Name, const View &Shape) {
  Operand Result = onDevice(Name, Shape);
  Result.IsIndirect = Kind.Batch == Batching::Pointers;
  if (Kind.Batch == Batching::Strided)
    Result.Stride = next<int64_t>();
  return Result;
}

Operand Arguments::matrix(const char *Name, int64_t Rows, int64_t Columns) {
  View Start = pointer(Element);
  Element = Start.Element;
  int Leading = integer();
  require(Leading >= Rows);
  return batched(Name,
                 View::matrix(Element, Start.Base, Rows, Columns, Leading));
}

Operand Arguments::vector(const char *Name, int64_t Size) {
  View Start = pointer(Element);
  Element = Start.Element;
  View Shape = View::vector(Element, Start.Base, Size, integer());
  return batched(Name, Shape);
}

Operand Arguments::array(const char *Name, int64_t Size, Type Of) {
  View Start = pointer(Of);
  return batched(Name, View::array(Start.Element, Start.Base, Size));
}

Operand Arguments::shared(const char *Name, int64_t Size, Type Of) {
  return onDevice(Name, View::array(Of, next<void *>(), Size), Size);
}

Operand Arguments::scalar(const char *Name, Type Of) {
  return input(Name, pointer(Of));
}

Operand Arguments::result(Type Of) {
  batch();
  return output("result", pointer(Of), 1);
}

int Arguments::batch() {
  if (!Count)
    Count = Kind.Batch == Batching::None ? 1 : size();
  return *Count;
}

Outcome enter(const Form &Kind, Body &Function, Handle *Owner,
              std::va_list &Rest) {
  if (!Owner)
    return Outcome::NoHandle;
  Arguments C(Kind, *Owner, Rest);
  return Function(C);
}

Outcome destroyHandle(Arguments &C) { return destroy(&C.Owner); }

Outcome setStream(Arguments &C) {
  return give(&C.Owner.Stream, C.next<void *>());
}

Outcome getStream(Arguments &C) {
  return give(C.next<void **>(), C.Owner.Stream);
}

} // namespace hipshift::sim::libraries
