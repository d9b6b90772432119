//===- OpenBlas.cpp - Calls of BLAS and LAPACK ----------------------------===//

#include "Sim/Libraries/Common/OpenBlas.h"
#include <dlfcn.h>
#include <tuple>

namespace hipshift::sim::libraries {
namespace {

void *openBlas() {
  static void *const Library = dlopen("libopenblas.so.0", RTLD_LAZY);
  if (!Library)
    stop("the simulator's hipBLAS and hipSOLVER need libopenblas.so.0, which "
         "does not load; install OpenBLAS (on Debian: libopenblas0)");
  return Library;
}

char letterOf(Type Element) {
  if (isComplex(Element))
    return Element == Type::ComplexFloat ? 'c' : 'z';
  return Element == Type::Float ? 's' : 'd';
}

/// A callee ignores the arguments after its last.
template <typename Result, typename Array>
Result callAs(void *Code, const Array &Words) {
  return std::apply(
      [Code](auto... Each) {
        return reinterpret_cast<Result (*)(decltype(Each)...)>(Code)(Each...);
      },
      Words);
}

/// LAPACK has no such routine.
int factoriseWithoutPivots(const View &A) {
  Routine Scale(A.Element, "scal");
  Routine Update(A.Element, isComplex(A.Element) ? "geru" : "ger");
  int FirstZero = 0;
  for (int K = 0; K < std::min(A.Rows, A.Columns); ++K) {
    int M = A.Rows - K - 1, N = A.Columns - K - 1;
    View Below = A.block(K + 1, K, M, 1).column(0);
    if (Number Pivot = A.get(K, K); Pivot != 0.0)
      Scale(M, View::scalar(A.Element, 1.0 / Pivot), Below);
    else if (FirstZero == 0)
      FirstZero = K + 1;
    Update(M, N, View::scalar(A.Element, -1), Below,
           A.block(K, K + 1, 1, N).row(0), A.block(K + 1, K + 1, M, N));
  }
  return FirstZero;
}

} // namespace

Routine::Routine(std::string Name) {
  Name[0] = char(std::tolower(Name[0]));
  Code = dlsym(openBlas(), (Name + "_").c_str());
  if (!Code)
    stop("libopenblas.so.0 lacks " + Name + "; install one that has LAPACK");
}

Routine::Routine(Type Element, const std::string &Stem)
    : Routine(letterOf(Element) + Stem) {}

void Routine::Addresses::add(const View &Array) {
  push(Array.Base);
  if (Array.Step)
    push(&*Array.Step);
}

void Routine::Addresses::add(const std::optional<View> &Array) {
  if (Array)
    add(*Array);
}

Number Routine::call(const Addresses &Values,
                     std::optional<Type> Result) const {
  if (Result == Type::Float)
    return callAs<float>(Code, Values.Words);
  if (Result == Type::Double)
    return callAs<double>(Code, Values.Words);
  if (Result == Type::ComplexFloat)
    return callAs<std::complex<float>>(Code, Values.Words);
  if (Result == Type::ComplexDouble)
    return callAs<Number>(Code, Values.Words);
  if (Result == Type::Int32)
    return callAs<int>(Code, Values.Words);
  callAs<void>(Code, Values.Words);
  return 0;
}

View workspaceFor(const View &Matrix) {
  constexpr int BlockSize = 32;
  return View::zeros(Matrix.Element,
                     (Matrix.Rows + Matrix.Columns + 1) * BlockSize);
}

View scaledCopy(Number Alpha, char Op, const View &A) {
  int Rows = A.Rows, Columns = A.Columns;
  View Result = Op == 'N' ? View::zeros(A.Element, Rows, Columns)
                          : View::zeros(A.Element, Columns, Rows);
  if (Result.bytes() != 0)
    Routine(A.Element, "omatcopy")('C', Op, Rows, Columns,
                                   View::scalar(A.Element, Alpha), A, Result);
  return Result;
}

void factoriseLu(const View &A, const Operand &Pivots, const View &Info,
                 int Item) {
  if (Pivots.isNull())
    return Info.set(0, factoriseWithoutPivots(A));
  View Wide = Pivots[Item], Narrow = Wide.as(Type::Int32);
  Routine(A.Element, "getrf")(int(A.Rows), int(A.Columns), A, Narrow, Info);
  Wide.assign(Narrow);
}

} // namespace hipshift::sim::libraries
