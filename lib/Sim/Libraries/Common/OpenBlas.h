//===- OpenBlas.h - Calls of BLAS and LAPACK --------------------*- C++ -*-===//
//
// OpenBLAS is loaded at first use, and apart from the program, which may have a
// BLAS of its own. Its Fortran interface takes everything by address, so one
// call serves all four types.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_LIBRARIES_COMMON_OPENBLAS_H
#define HIPSHIFT_SIM_LIBRARIES_COMMON_OPENBLAS_H

#include "Sim/Libraries/Common/Arguments.h"
#include <array>

namespace hipshift::sim::libraries {

class Routine {
public:
  /// By its whole name, such as "Scnrm2".
  explicit Routine(std::string Name);
  /// The version for a type, of a stem such as "gemm".
  Routine(Type Element, const std::string &Stem);

  /// A view stands for its address, and for its step if it has one.
  template <typename... T> void operator()(const T &...Values) const {
    call(Addresses(Values...), std::nullopt);
  }
  /// Calls a routine that returns something.
  template <typename... T> Number value(Type Result, const T &...Values) const {
    return call(Addresses(Values...), Result);
  }

private:
  class Addresses {
  public:
    template <typename... T> explicit Addresses(const T &...Values) {
      // Fortran expects the length of each letter after the last argument.
      Words.fill(1);
      (add(Values), ...);
    }
    std::array<uintptr_t, 24> Words;

  private:
    void add(const char &Letter) { push(&Letter); }
    void add(const int &Integer) { push(&Integer); }
    void add(char *Address) { push(Address); }
    void add(int *Result) { push(Result); }
    void add(const View &Array);
    void add(const std::optional<View> &Array);
    /// A conversion would leave the address of a temporary.
    template <typename T> void add(const T &) = delete;
    void push(const void *Address) {
      Words.at(Count++) = reinterpret_cast<uintptr_t>(Address);
    }
    size_t Count = 0;
  };

  Number call(const Addresses &Values, std::optional<Type> Result) const;

  void *Code;
};

inline View itemOf(const Operand &Batch, int Item) { return Batch[Item]; }
template <typename T> T itemOf(const T &Value, int) { return Value; }

/// Runs the form's routine for each item of the batch.
template <typename... T> Outcome forward(Arguments &C, const T &...Values) {
  return C.run([=, Function = Routine(C.Kind.Routine)](int Item) {
    Function(itemOf(Values, Item)...);
  });
}

/// LAPACK's `work` and `lwork`, enough for its blocked algorithms.
View workspaceFor(const View &Matrix);

/// Alpha * op(A), as a new matrix.
View scaledCopy(Number Alpha, char Op, const View &A);

/// LAPACK's getrf, which without Pivots exchanges no rows.
void factoriseLu(const View &A, const Operand &Pivots, const View &Info,
                 int Item);

} // namespace hipshift::sim::libraries

#endif // HIPSHIFT_SIM_LIBRARIES_COMMON_OPENBLAS_H
