//===- Arguments.h - One body for all forms of a function -------*- C++ -*-===//
//
// hipBLAS has each routine in up to 48 forms: four types, single, batched or
// strided, 32 or 64 bits, and two spellings. Their parameters differ by rule.
// So a body reads its arguments one by one, in order, and the rules are here.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_LIBRARIES_COMMON_ARGUMENTS_H
#define HIPSHIFT_SIM_LIBRARIES_COMMON_ARGUMENTS_H

#include "Sim/Libraries/Common/Call.h"
#include <cstdarg>

namespace hipshift::sim::libraries {

enum class Batching {
  None,
  /// Each array is passed as an array of pointers.
  Pointers,
  /// A stride follows each array.
  Strided,
};

/// Where the type of an array is given.
enum class Typing { InName, AfterPointer, BeforePointer };

/// What a function's name says of its parameters.
struct Form {
  const char *Function;
  /// The name that BLAS or LAPACK has for it, if any, such as "Scnrm2".
  const char *Routine = "";
  Type Element = Type::Float;
  Typing Types = Typing::InName;
  /// Whether it has cuSOLVER's parameters instead of hipSOLVER's own.
  bool IsCompatible = false;
  Batching Batch = Batching::None;
  /// Whether sizes have 64 bits.
  bool IsWide = false;
};

/// A hipblasDatatype_t, which ROCm 6 has beside hipDataType. No number is both.
std::optional<Type> oldBlasType(int Enumerator);

class Arguments : public Call {
public:
  Arguments(const Form &Kind, Handle &Owner, std::va_list &Rest)
      : Call(Kind.Function, Owner), Kind(Kind), Owner(Owner),
        Element(Kind.Element), Rest(Rest) {}

  /// The next integer or pointer, as it is.
  template <typename T> T next() {
    Position += outcome() == Outcome::Success;
    return va_arg(Rest, T);
  }
  void skip(int Count);
  /// Counted from 1 after the handle: the last argument before a refusal.
  int position() const { return Position; }

  int integer();
  /// Not negative.
  int size();
  /// A size of the result. If it is 0, there is no work.
  int extent();
  Type type();

  /// hipBLAS's enumerations, as BLAS's letters.
  char operation(std::string_view Allowed = "NTC");
  char fill() { return letter(next<int>(), 121, "UL?"); }
  char diagonal() { return letter(next<int>(), 131, "NU"); }
  char side() { return letter(next<int>(), 141, "LR?"); }

  /// A pointer and its leading dimension.
  Operand matrix(const char *Name, int64_t Rows, int64_t Columns);
  /// The same, for a matrix that has this shape after the operation.
  Operand matrix(const char *Name, int64_t Rows, int64_t Columns, char Op) {
    return Op == 'N' ? matrix(Name, Rows, Columns)
                     : matrix(Name, Columns, Rows);
  }
  /// A pointer and its increment.
  Operand vector(const char *Name, int64_t Size);
  Operand array(const char *Name, int64_t Size, Type Of);
  /// One array for a whole batch, with Size elements for each item.
  Operand shared(const char *Name, int64_t Size, Type Of);
  Operand scalar(const char *Name, Type Of);
  Operand scalar(const char *Name) { return scalar(Name, Element); }
  /// One value for each item, where the pointer mode says.
  Operand result(Type Of);

  /// Reads the size of the batch, if the form has one and it is still unread.
  int batch();
  Outcome run(std::function<void(int)> Work) {
    return Call::run(batch(), std::move(Work));
  }

  const Form &Kind;
  Handle &Owner;
  /// The form's type, or that of the last matrix or vector that named one.
  Type Element;

private:
  View pointer(Type Of);
  Operand batched(const char *Name, const View &Shape);

  std::va_list &Rest;
  int Position = 0;
  std::optional<int> Count;
};

using Body = Outcome(Arguments &);

Outcome enter(const Form &Kind, Body &Function, Handle *Owner,
              std::va_list &Rest);

// Bodies that several libraries have.

Body destroyHandle, setStream, getStream;

template <int Handle::*Mode, int First, int Last>
Outcome setMode(Arguments &C) {
  int Value = C.next<int>();
  if (Value < First || Value > Last)
    return Outcome::InvalidEnum;
  return give(&(C.Owner.*Mode), Value);
}

template <int Handle::*Mode> Outcome getMode(Arguments &C) {
  return give(C.next<int *>(), C.Owner.*Mode);
}

/// A `_bufferSize` function, whose result follows so many other integers and
/// pointers.
template <int Others, typename Size> Outcome reportWorkspace(Arguments &C) {
  C.skip(Others);
  return give(C.next<Size *>(), WorkspaceBytes);
}

} // namespace hipshift::sim::libraries

/// Defines a function whose first parameter is a handle. The last arguments
/// are fields of its Form, and the library's `statusOf` numbers its outcome.
///
/// On x86-64 a variadic function finds integers and pointers where any caller
/// puts them.
#define ENTRY(Name, Body, ...)                                                 \
  extern "C" int Name(Handle *Owner, ...) {                                    \
    static constexpr Form Kind = {.Function = #Name, __VA_ARGS__};             \
    std::va_list Rest;                                                         \
    va_start(Rest, Owner);                                                     \
    Outcome Result = enter(Kind, Body, Owner, Rest);                           \
    va_end(Rest);                                                              \
    return statusOf(Result);                                                   \
  }

#endif // HIPSHIFT_SIM_LIBRARIES_COMMON_ARGUMENTS_H
