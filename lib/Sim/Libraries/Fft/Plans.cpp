//===- Plans.cpp - The functions of hipFFT --------------------------------===//

#include "Sim/Libraries/Common/Call.h"
#include "Sim/Libraries/Fft/Transform.h"

namespace hipshift::sim::libraries::fft {

namespace {

/// hipfftResult.
enum Result {
  Success,
  InvalidPlan,
  InvalidValue = 4,
  ExecFailed = 6,
  InvalidSize = 8,
};

constexpr int Forward = -1, Backward = 1;

/// hipFFT answers with rocFFT's version. This is ROCm 6.4's.
constexpr int Version[] = {1, 0, 32};

/// One side of a plan, as the program describes it.
struct Side {
  /// With no embedding, the layout is packed.
  Layout Array;
  /// In elements, between the items of a batch.
  int64_t Distance = 0;
};

struct Plan {
  Handle Settings;
  /// Empty until the plan is made.
  std::vector<int64_t> Sizes;
  Side In, Out;
  int Batch = 1;
};

/// From a hipfftType.
std::optional<std::pair<Type, Type>> typesOf(int Kind) {
  using enum Type;
  switch (Kind) {
  case 0x29:
    return {{ComplexFloat, ComplexFloat}};
  case 0x2a:
    return {{Float, ComplexFloat}};
  case 0x2c:
    return {{ComplexFloat, Float}};
  case 0x69:
    return {{ComplexDouble, ComplexDouble}};
  case 0x6a:
    return {{Double, ComplexDouble}};
  case 0x6c:
    return {{ComplexDouble, Double}};
  default:
    return std::nullopt;
  }
}

template <typename Int> struct Embedded {
  const Int *Sizes = nullptr;
  Int Stride = 1, Distance = 0;
};

template <typename Int>
Result make(Plan *P, int Rank, const Int *Sizes, Embedded<Int> In,
            Embedded<Int> Out, std::optional<std::pair<Type, Type>> Types,
            Int Batch, size_t *WorkBytes) {
  if (!P)
    return InvalidPlan;
  if (!Types || !Sizes || Rank < 1 || Rank > 3)
    return InvalidValue;
  if (Batch < 1 || *std::min_element(Sizes, Sizes + Rank) < 1)
    return InvalidSize;
  bool IsEmbedded = In.Sizes && Out.Sizes;
  if (IsEmbedded && std::min(In.Stride, Out.Stride) < 1)
    return InvalidSize;
  auto SideOf = [&](Type Element, Embedded<Int> E) {
    return IsEmbedded ? Side{{Element, {E.Sizes, E.Sizes + Rank}, E.Stride},
                             E.Distance}
                      : Side{{Element}};
  };
  *P = {P->Settings,
        {Sizes, Sizes + Rank},
        SideOf(Types->first, In),
        SideOf(Types->second, Out),
        int(Batch)};
  give(WorkBytes, WorkspaceBytes);
  return Success;
}

Result make(Plan *P, std::initializer_list<int> Sizes, int Kind, int Batch,
            size_t *WorkBytes) {
  return make<int>(P, Sizes.size(), Sizes.begin(), {}, {}, typesOf(Kind), Batch,
                   WorkBytes);
}

/// In place, the rows of a real array are padded to hold the spectrum.
Side completed(const Plan &P, const Side &Own, Type Other, bool IsInPlace) {
  if (!Own.Array.Embedding.empty())
    return Own;
  Side Packed = {
      {Own.Array.Element, storedSizes(P.Sizes, Own.Array.Element, Other)}, 1};
  if (IsInPlace && !isComplex(Own.Array.Element))
    Packed.Array.Embedding.back() = P.Sizes.back() / 2 * 2 + 2;
  for (int64_t Size : Packed.Array.Embedding)
    Packed.Distance *= Size;
  return Packed;
}

/// Without a kind, the plan's types count.
Result execute(const char *Function, std::optional<int> Kind, const Plan *P,
               void *Input, void *Output, int Direction) {
  if (!P || P->Sizes.empty())
    return InvalidPlan;
  Type From = P->In.Array.Element, To = P->Out.Array.Element;
  if (Kind && typesOf(*Kind) != std::pair(From, To))
    stop(Twine(Function) + " was given a plan for other types");
  if (isComplex(From) != isComplex(To))
    Direction = isComplex(To) ? Forward : Backward;
  if (Direction != Forward && Direction != Backward)
    return InvalidValue;

  Call C(Function, P->Settings);
  Side In = completed(*P, P->In, To, Input == Output);
  Side Out = completed(*P, P->Out, From, Input == Output);
  auto OperandOf = [&](const char *Name, void *Base, const Side &S,
                       Type Other) {
    Type Own = S.Array.Element;
    return C.onDevice(
        Name,
        View::array(Own, Base, S.Array.span(storedSizes(P->Sizes, Own, Other))),
        S.Distance);
  };
  Operand Source = OperandOf("the input", Input, In, To);
  Operand Target = OperandOf("the output", Output, Out, From);
  Outcome How = C.run(P->Batch, [=, Sizes = P->Sizes](int Item) {
    transform(Sizes, Direction == Backward, In.Array, Source[Item].Base,
              Out.Array, Target[Item].Base);
  });
  return How == Outcome::Success  ? Success
         : How == Outcome::Failed ? ExecFailed
                                  : InvalidValue;
}

Result createWith(Plan **Made, function_ref<Result(Plan *)> Make) {
  if (!Made)
    return InvalidValue;
  auto Fresh = std::make_unique<Plan>();
  Result Status = Make(Fresh.get());
  *Made = Status == Success ? Fresh.release() : nullptr;
  return Status;
}

} // namespace

/// Four functions take each way to describe a transform. In the body, P is the
/// plan and Bytes the place for the size of its workspace.
#define PLAN_FUNCTIONS(Shape, Parameters, ...)                                 \
  Result hipfftMakePlan##Shape(Plan *P, UNWRAP Parameters, size_t *Bytes) {    \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  Result hipfftPlan##Shape(Plan **Made, UNWRAP Parameters) {                   \
    size_t *Bytes = nullptr;                                                   \
    return createWith(Made, [&](Plan *P) { return __VA_ARGS__; });             \
  }                                                                            \
  Result hipfftEstimate##Shape(UNWRAP Parameters, size_t *Bytes) {             \
    Plan Trial, *P = &Trial;                                                   \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  Result hipfftGetSize##Shape(Plan *, UNWRAP Parameters, size_t *Bytes) {      \
    Plan Trial, *P = &Trial;                                                   \
    return __VA_ARGS__;                                                        \
  }
#define UNWRAP(...) __VA_ARGS__
#define MANY(Shape, Int)                                                       \
  PLAN_FUNCTIONS(Shape,                                                        \
                 (int Rank, const Int *Sizes, const Int *In, Int InStride,     \
                  Int InDistance, const Int *Out, Int OutStride,               \
                  Int OutDistance, int Kind, Int Batch),                       \
                 make<Int>(P, Rank, Sizes, {In, InStride, InDistance},         \
                           {Out, OutStride, OutDistance}, typesOf(Kind),       \
                           Batch, Bytes))
#define EXEC(Name, Kind)                                                       \
  Result Name(Plan *P, void *In, void *Out, int Direction) {                   \
    return execute(#Name, Kind, P, In, Out, Direction);                        \
  }

extern "C" {

PLAN_FUNCTIONS(1d, (int X, int Kind, int Batch),
               make(P, {X}, Kind, Batch, Bytes))
PLAN_FUNCTIONS(2d, (int X, int Y, int Kind), make(P, {X, Y}, Kind, 1, Bytes))
PLAN_FUNCTIONS(3d, (int X, int Y, int Z, int Kind),
               make(P, {X, Y, Z}, Kind, 1, Bytes))
MANY(Many, int)
MANY(Many64, int64_t)

Result hipfftXtMakePlanMany(Plan *P, int Rank, const int64_t *Sizes,
                            const int64_t *In, int64_t InStride,
                            int64_t InDistance, Type From, const int64_t *Out,
                            int64_t OutStride, int64_t OutDistance, Type To,
                            int64_t Batch, size_t *Bytes, Type) {
  if (realOf(From) != realOf(To) || !(isComplex(From) || isComplex(To)))
    return InvalidValue;
  return make<int64_t>(P, Rank, Sizes, {In, InStride, InDistance},
                       {Out, OutStride, OutDistance}, {{From, To}}, Batch,
                       Bytes);
}

// A real transform has no direction, and does not look at that argument.
EXEC(hipfftExecC2C, 0x29)
EXEC(hipfftExecR2C, 0x2a)
EXEC(hipfftExecC2R, 0x2c)
EXEC(hipfftExecZ2Z, 0x69)
EXEC(hipfftExecD2Z, 0x6a)
EXEC(hipfftExecZ2D, 0x6c)
EXEC(hipfftXtExec, std::nullopt)

Result hipfftCreate(Plan **Made) {
  return createWith(Made, [](Plan *) { return Success; });
}

Result hipfftDestroy(Plan *P) {
  delete P;
  return Success;
}

Result hipfftSetStream(Plan *P, void *Stream) {
  if (!P)
    return InvalidPlan;
  P->Settings.Stream = Stream;
  return Success;
}

Result hipfftGetSize(Plan *P, size_t *Bytes) {
  if (!P)
    return InvalidPlan;
  return give(Bytes, WorkspaceBytes) == Outcome::Success ? Success
                                                         : InvalidValue;
}

Result hipfftGetVersion(int *Number) {
  if (!Number)
    return InvalidValue;
  *Number = Version[0] * 10'000 + Version[1] * 100 + Version[2];
  return Success;
}

Result hipfftGetProperty(unsigned Part, int *Number) {
  if (!Number || Part >= std::size(Version))
    return InvalidValue;
  *Number = Version[Part];
  return Success;
}

// No workspace is used.
Result hipfftSetAutoAllocation(Plan *P, int) {
  return P ? Success : InvalidPlan;
}
Result hipfftSetWorkArea(Plan *P, void *) { return P ? Success : InvalidPlan; }

} // extern "C"

} // namespace hipshift::sim::libraries::fft
