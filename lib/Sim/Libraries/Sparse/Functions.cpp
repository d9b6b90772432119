//===- Functions.cpp - The operations of hipSPARSE ------------------------===//

#include "Sim/Libraries/Sparse/Algebra.h"
#include "llvm/ADT/STLExtras.h"

namespace hipshift::sim::libraries::sparse {

namespace {

char operation(Arguments &C) { return C.letter(C.next<int>(), 0, "NTC"); }

/// A copy, since the program may change the descriptor before the work runs.
template <typename T> T described(Arguments &C) {
  const T *Descriptor = C.next<const T *>();
  C.require(Descriptor);
  return Descriptor ? *Descriptor : T();
}

/// Reads the compute type, which all arrays must have too.
void readComputeType(Arguments &C, std::initializer_list<Type> Arrays) {
  C.Element = C.type();
  if (C.outcome() == Outcome::Success &&
      (blasTypeOf(C.Element) != C.Element ||
       std::ranges::count(Arrays, C.Element) != ssize_t(Arrays.size())))
    stop(Twine("not simulated: ") + C.Function + " with mixed or narrow types");
}

Operand scalarAt(Arguments &C, const char *Name, void *Address) {
  return C.input(Name, View::array(C.Element, Address, 1));
}

/// SpMM has a second operation, and SpMV has none.
template <bool HasMatrices> Outcome product(Arguments &C) {
  char Op = operation(C), OpB = HasMatrices ? operation(C) : 'N';
  void *AlphaAddress = C.next<void *>();
  auto A = described<SparseMatrix>(C);
  auto B = described<Dense>(C);
  void *BetaAddress = C.next<void *>();
  auto Out = described<Dense>(C);
  readComputeType(C, {A.Values.Element, B.Element, Out.Element});
  if (OpB == 'C' && isComplex(C.Element))
    stop("not simulated: hipsparseSpMM with a conjugate dense matrix");
  if (OpB != 'N')
    B = B.transposed();
  C.require(std::pair(Out.Rows, B.Rows) ==
                (Op == 'N' ? std::pair(A.Rows, A.Columns)
                           : std::pair(A.Columns, A.Rows)) &&
            B.Columns == Out.Columns);
  Operand Alpha = scalarAt(C, "alpha", AlphaAddress),
          Beta = scalarAt(C, "beta", BetaAddress);
  Operand In = C.onDevice("the dense input", B),
          Result = C.onDevice("the output", Out);
  return C.run([=](int) {
    multiply(Alpha[0].get(), Op, Compressed(In.Function, A), In[0],
             Beta[0].get(), Result[0]);
  });
}

Outcome solve(Arguments &C) {
  char Op = operation(C);
  void *AlphaAddress = C.next<void *>();
  auto A = described<SparseMatrix>(C);
  Operand In = C.onDevice("x", described<Dense>(C));
  Operand Out = C.onDevice("y", described<Dense>(C));
  readComputeType(C, {A.Values.Element, In.type(), Out.type()});
  C.require(A.Rows == A.Columns && In.Shape.Rows == A.Rows &&
            Out.Shape.Rows == A.Rows);
  return C.run([=, Alpha = scalarAt(C, "alpha", AlphaAddress)](int) {
    solveTriangular(Alpha[0].get(), Op, Compressed(In.Function, A), A.Traits,
                    In[0], Out[0]);
  });
}

template <bool Gathers> Outcome moveElements(Arguments &C) {
  Dense Y = Gathers ? described<Dense>(C) : Dense();
  auto X = described<SparseVector>(C);
  if (!Gathers)
    Y = described<Dense>(C);
  C.require(X.Values.Element == Y.Element, Outcome::NotSupported);
  return C.run([=, Function = C.Function](int) {
    View Few = reached(Function, "the values", X.Values),
         All = reached(Function, "y", Y);
    for (auto [I, Index] : enumerate(readIndices(
             Function, "the indices", X.Inner, X.Traits.IndexBase, Y.Rows)))
      std::memcpy(Gathers ? Few.at(I) : All.at(Index),
                  Gathers ? All.at(Index) : Few.at(I), sizeOf(Y.Element));
  });
}

/// csrilu02Info_t. The work may outlive it.
struct Factorisation {
  std::shared_ptr<int> ZeroPivot = std::make_shared<int>(-1);
};

Outcome csrilu02(Arguments &C) {
  int M = C.size(), Count = C.size();
  auto Traits = described<Properties>(C);
  View Values = View::array(C.Element, C.next<void *>(), Count);
  View Offsets = View::array(Type::Int32, C.next<void *>(), M + 1);
  View Indices = View::array(Type::Int32, C.next<void *>(), Count);
  SparseMatrix A = {Format::Csr, M, M, Offsets, Indices, Values, Traits};
  return C.run(
      [=, Function = C.Function, Info = described<Factorisation>(C)](int) {
        std::optional<int> Row = factoriseIncompletely(Compressed(Function, A));
        *Info.ZeroPivot = Row ? *Row + Traits.IndexBase : -1;
      });
}

Outcome zeroPivot(Arguments &C) {
  std::shared_ptr<int> Row = described<Factorisation>(C).ZeroPivot;
  Operand Position = C.result(Type::Int32);
  C.waitAfterwards();
  Outcome How = C.run([=](int) { Position[0].set(0, *Row); });
  return How == Outcome::Success && *Row >= 0 ? Outcome::ZeroPivot : How;
}

/// Nothing is prepared ahead here.
Outcome analyse(Arguments &) { return Outcome::Success; }

} // namespace

#define FACTORISE(Letter, Of)                                                  \
  ENTRY(hipsparse##Letter##csrilu02, csrilu02, .Element = Type::Of)            \
  ENTRY(hipsparse##Letter##csrilu02_analysis, analyse)                         \
  ENTRY(hipsparse##Letter##csrilu02_bufferSize, (reportWorkspace<7, int>))     \
  ENTRY(hipsparse##Letter##csrilu02_bufferSizeExt, (reportWorkspace<7, size_t>))

// NOLINTBEGIN(readability-identifier-naming)
ENTRY(hipsparseSpMV, product<false>)
ENTRY(hipsparseSpMV_bufferSize, (reportWorkspace<8, size_t>))
ENTRY(hipsparseSpMV_preprocess, analyse)
ENTRY(hipsparseSpMM, product<true>)
ENTRY(hipsparseSpMM_bufferSize, (reportWorkspace<9, size_t>))
ENTRY(hipsparseSpMM_preprocess, analyse)
ENTRY(hipsparseSpSV_solve, solve)
ENTRY(hipsparseSpSV_bufferSize, (reportWorkspace<8, size_t>))
ENTRY(hipsparseSpSV_analysis, analyse)
ENTRY(hipsparseGather, moveElements<true>)
ENTRY(hipsparseScatter, moveElements<false>)
ENTRY(hipsparseXcsrilu02_zeroPivot, zeroPivot)
FACTORISE(S, Float)
FACTORISE(D, Double)
FACTORISE(C, ComplexFloat)
FACTORISE(Z, ComplexDouble)

extern "C" int hipsparseCreateCsrilu02Info(Factorisation **Made) {
  return statusOf(create(Made));
}

extern "C" int hipsparseDestroyCsrilu02Info(Factorisation *Info) {
  return statusOf(destroy(Info));
}

ALIAS(hipsparseSpSV_createDescr, hipsparseCreateCsrilu02Info)
ALIAS(hipsparseSpSV_destroyDescr, hipsparseDestroyCsrilu02Info)
// NOLINTEND(readability-identifier-naming)

} // namespace hipshift::sim::libraries::sparse
