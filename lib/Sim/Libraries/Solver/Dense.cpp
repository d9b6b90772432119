//===- Dense.cpp - The dense functions of hipSOLVER -----------------------===//
//
// Most have two forms: hipsolverSgetrf, and hipsolverDnSgetrf with cuSOLVER's
// parameters. Some have a third, hipsolverDnXgetrf, whose arguments name types.
//
//===----------------------------------------------------------------------===//

#include "Sim/Libraries/Common/OpenBlas.h"

namespace hipshift::sim::libraries::solver {

namespace {

/// A hipsolverStatus_t.
int statusOf(Outcome Result) {
  switch (Result) {
  case Outcome::Success:
    return 0;
  case Outcome::NoHandle:
    return 1;
  case Outcome::InvalidValue:
    return 3;
  case Outcome::NotSupported:
    return 7;
  case Outcome::InvalidEnum:
    return 10;
  default:
    return 5;
  }
}

/// Whether cuSOLVER's form of a function has `work` and `lwork`. hipSOLVER's
/// own form always has both.
enum Workspace { None, Pointer, PointerAndSize };

void skipWorkspace(Arguments &C, Workspace Compatible) {
  if (C.Kind.Types == Typing::InName)
    C.skip(!C.Kind.IsCompatible             ? PointerAndSize
           : C.Kind.Batch == Batching::None ? Compatible
                                            : None);
  else if (Compatible != None)
    C.skip(5); // A compute type, and memory on the device and on the host.
}

/// Reads the options that a function with named types begins with.
void skipOptions(Arguments &C) { C.skip(C.Kind.Types != Typing::InName); }

Operand info(Arguments &C) { return C.shared("info", 1, Type::Int32); }

Operand pivots(Arguments &C, int Count) {
  return C.shared("ipiv", Count, C.Kind.IsWide ? Type::Int64 : Type::Int32);
}

Outcome getrf(Arguments &C) {
  skipOptions(C);
  int M = C.size(), N = C.size();
  Operand A = C.matrix("A", M, N);
  if (!C.Kind.IsWide)
    skipWorkspace(C, Pointer);
  Operand Pivots = pivots(C, std::min(M, N));
  if (C.Kind.IsWide)
    skipWorkspace(C, Pointer);
  C.allowNull(Pivots);
  return C.run(
      [=, Info = info(C)](int I) { factoriseLu(A[I], Pivots, Info[I], I); });
}

Outcome getrs(Arguments &C) {
  skipOptions(C);
  char Op = C.operation();
  int N = C.size(), Count = C.size();
  Operand A = C.matrix("A", N, N), Pivots = pivots(C, N);
  Operand B = C.matrix("B", N, Count);
  skipWorkspace(C, None);
  return C.run([=, Info = info(C), Solve = Routine(C.Element, "getrs")](int I) {
    Solve(Op, N, Count, A[I], Pivots[I].as(Type::Int32), B[I], Info[I]);
  });
}

/// potrf or potri.
template <bool Inverts> Outcome cholesky(Arguments &C) {
  skipOptions(C);
  char Fill = C.fill();
  int N = C.size();
  Operand A = C.matrix("A", N, N);
  skipWorkspace(C, PointerAndSize);
  Routine Apply(C.Element, Inverts ? "potri" : "potrf");
  return C.run([=, Info = info(C)](int I) { Apply(Fill, N, A[I], Info[I]); });
}

Outcome potrs(Arguments &C) {
  skipOptions(C);
  char Fill = C.fill();
  int N = C.size(), Count = C.size();
  Operand A = C.matrix("A", N, N), B = C.matrix("B", N, Count);
  skipWorkspace(C, None);
  // A whole batch has one.
  return C.run([=, Info = info(C), Solve = Routine(C.Element, "potrs")](int I) {
    Solve(Fill, N, Count, A[I], B[I], Info[0]);
  });
}

Outcome geqrf(Arguments &C) {
  skipOptions(C);
  int M = C.size(), N = C.size();
  Operand A = C.matrix("A", M, N);
  Operand Tau = C.array("tau", std::min(M, N), C.Element);
  skipWorkspace(C, PointerAndSize);
  return C.run(
      [=, Info = info(C), Factorise = Routine(C.Element, "geqrf")](int I) {
        Factorise(M, N, A[I], Tau[I], workspaceFor(A.Shape), Info[I]);
      });
}

Outcome orgqr(Arguments &C) {
  int M = C.size(), N = C.size(), K = C.size();
  C.require(K <= N && N <= M);
  Operand A = C.matrix("A", M, N), Tau = C.array("tau", K, C.Element);
  skipWorkspace(C, PointerAndSize);
  return C.run([=, Info = info(C), Form = Routine(C.Kind.Routine)](int I) {
    Form(M, N, K, A[I], Tau[I], workspaceFor(A.Shape), Info[I]);
  });
}

Outcome ormqr(Arguments &C) {
  char Side = C.side(), Op = C.operation("NC");
  int M = C.size(), N = C.size(), K = C.size(), Order = Side == 'L' ? M : N;
  C.require(K <= Order);
  Operand A = C.matrix("A", Order, K), Tau = C.array("tau", K, C.Element);
  Operand Out = C.matrix("C", M, N);
  skipWorkspace(C, PointerAndSize);
  return C.run([=, Info = info(C), Apply = Routine(C.Kind.Routine)](int I) {
    Apply(Side, Op, M, N, K, A[I], Tau[I], Out[I], workspaceFor(Out.Shape),
          Info[I]);
  });
}

/// LAPACK's `rwork`, which only complex routines have.
std::optional<View> realWorkspaceFor(const View &A) {
  if (!isComplex(A.Element))
    return std::nullopt;
  View Work = View::zeros(realOf(A.Element), 5 * (A.Rows + A.Columns + 1));
  Work.Step.reset();
  return Work;
}

Outcome syevd(Arguments &C) {
  char Job = C.letter(C.next<int>(), 201, "NV"), Fill = C.fill();
  int N = C.size();
  Operand A = C.matrix("A", N, N), W = C.array("W", N, realOf(C.Element));
  skipWorkspace(C, PointerAndSize);
  Routine Decompose(C.Element, isComplex(C.Element) ? "heev" : "syev");
  return C.run([=, Info = info(C)](int I) {
    Decompose(Job, Fill, N, A[I], W[I], workspaceFor(A.Shape),
              realWorkspaceFor(A.Shape), Info[I]);
  });
}

Outcome gesvd(Arguments &C) {
  char Left = char(C.next<int>()), Right = char(C.next<int>());
  int M = C.size(), N = C.size(), K = std::min(M, N);
  C.require(StringRef("ASON").contains(Left) &&
                StringRef("ASON").contains(Right),
            Outcome::InvalidEnum);
  C.require(Left != 'O' || Right != 'O');
  auto Count = [&](char Job, int All) {
    return Job == 'A' ? All : Job == 'S' ? K : 0;
  };
  Operand A = C.matrix("A", M, N), S = C.array("S", K, realOf(C.Element));
  Operand U = C.matrix("U", Count(Left, M) ? M : 0, Count(Left, M));
  Operand V = C.matrix("V", Count(Right, N), N);
  C.skip(3);
  return C.run(
      [=, Info = info(C), Decompose = Routine(C.Element, "gesvd")](int I) {
        Decompose(Left, Right, M, N, A[I], S[I], U[I], V[I],
                  workspaceFor(A.Shape), realWorkspaceFor(A.Shape), Info[I]);
      });
}

template <int Others> Outcome reportSize(Arguments &C) {
  return reportWorkspace<Others, int>(C);
}

Outcome reportSvdSize(Arguments &C) {
  return C.Kind.IsCompatible ? reportSize<2>(C) : reportSize<4>(C);
}

/// For hipsolverDnXgetrf_bufferSize and its kin.
template <int Others> Outcome reportWorkspaces(Arguments &C) {
  Outcome OnDevice = reportWorkspace<Others, size_t>(C);
  return OnDevice == Outcome::Success ? give(C.next<size_t *>(), 0) : OnDevice;
}

} // namespace

#define BOTH(Name, Body, ...)                                                  \
  ENTRY(hipsolver##Name, Body __VA_OPT__(, ) __VA_ARGS__)                      \
  ENTRY(hipsolverDn##Name, Body, __VA_ARGS__ __VA_OPT__(, ).IsCompatible = true)
#define SOLVER(Name, Of, Body, Size)                                           \
  BOTH(Name, Body, .Routine = #Name, .Element = Type::Of)                      \
  BOTH(Name##_bufferSize, Size)
#define REAL(Stem, ...)                                                        \
  SOLVER(S##Stem, Float, __VA_ARGS__) SOLVER(D##Stem, Double, __VA_ARGS__)
#define COMPLEX(Stem, ...)                                                     \
  SOLVER(C##Stem, ComplexFloat, __VA_ARGS__)                                   \
  SOLVER(Z##Stem, ComplexDouble, __VA_ARGS__)
#define ALL(Stem, ...) REAL(Stem, __VA_ARGS__) COMPLEX(Stem, __VA_ARGS__)
#define BATCHED(Letter, Of)                                                    \
  ENTRY(hipsolverDn##Letter##potrfBatched, cholesky<false>,                    \
        .Element = Type::Of, .IsCompatible = true,                             \
        .Batch = Batching::Pointers)                                           \
  ENTRY(hipsolverDn##Letter##potrsBatched, potrs, .Element = Type::Of,         \
        .IsCompatible = true, .Batch = Batching::Pointers)
#define TYPED(Name, Body)                                                      \
  ENTRY(hipsolverDnX##Name, Body, .Types = Typing::BeforePointer,              \
        .IsCompatible = true, .IsWide = true)

ALL(getrf, getrf, reportSize<4>)
ALL(getrs, getrs, reportSize<8>)
ALL(potrf, cholesky<false>, reportSize<4>)
ALL(potri, cholesky<true>, reportSize<4>)
ALL(potrs, potrs, reportSize<7>)
ALL(geqrf, geqrf, reportSize<4>)
REAL(orgqr, orgqr, reportSize<6>)
COMPLEX(ungqr, orgqr, reportSize<6>)
REAL(ormqr, ormqr, reportSize<10>)
COMPLEX(unmqr, ormqr, reportSize<10>)
REAL(syevd, syevd, reportSize<6>)
COMPLEX(heevd, syevd, reportSize<6>)
ALL(gesvd, gesvd, reportSvdSize)
BATCHED(S, Float)
BATCHED(D, Double)
BATCHED(C, ComplexFloat)
BATCHED(Z, ComplexDouble)
TYPED(getrf, getrf)
TYPED(getrf_bufferSize, reportWorkspaces<7>)
TYPED(getrs, getrs)
TYPED(potrf, cholesky<false>)
TYPED(potrf_bufferSize, reportWorkspaces<7>)
TYPED(potrs, potrs)
TYPED(geqrf, geqrf)
TYPED(geqrf_bufferSize, reportWorkspaces<9>)

extern "C" int hipsolverCreate(Handle **Made) { return statusOf(create(Made)); }
ALIAS(hipsolverDnCreate, hipsolverCreate)
ALIAS(hipsolverDnCreateParams, hipsolverCreate)
BOTH(Destroy, destroyHandle)
ALIAS(hipsolverDnDestroyParams, hipsolverDestroy)
BOTH(SetStream, setStream)
BOTH(GetStream, getStream)
BOTH(SetDeterministicMode, (setMode<&Handle::DeterministicMode, 241, 242>))
BOTH(GetDeterministicMode, getMode<&Handle::DeterministicMode>)

} // namespace hipshift::sim::libraries::solver
