//===- Generators.cpp - The host functions of hipRAND ---------------------===//
//
// Sobol's sequence is the real one. Any other generator gives numbers of the
// right distribution that depend on the seed and the offset, but not rocRAND's.
//
//===----------------------------------------------------------------------===//

#include "Sim/Libraries/Common/Call.h"
#include "Sim/Libraries/Rand/Sobol.h"
#include "llvm/Support/xxhash.h"
#include <random>
#include <unsupported/Eigen/SpecialFunctions>

namespace hipshift::sim::libraries::random {

namespace {

/// hiprandStatus_t.
enum Result {
  Success,
  NotInitialized = 101,
  TypeError = 103,
  OutOfRange = 104,
  LengthNotMultiple = 105,
  LaunchFailure = 201,
};

/// hiprandRngType_t.
enum Kind {
  FirstPseudo = 400,
  LastPseudo = 405,
  FirstQuasi = 500,
  ScrambledSobol32 = 502,
  Sobol64,
  ScrambledSobol64,
};

struct Generator {
  Kind Algorithm;
  bool IsOnHost;
  Handle Settings;
  uint64_t Seed = 0, Offset = 0;
  /// How far it has come in each dimension since it was last set up.
  uint64_t Used = 0;
  unsigned Dimensions = 1;

  bool isQuasi() const { return Algorithm >= FirstQuasi; }
  uint64_t bits(unsigned Dimension, uint64_t Index) const;
};

uint64_t hashOf(std::array<uint64_t, 3> Words) {
  return xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()), sizeof Words));
}

uint64_t Generator::bits(unsigned Dimension, uint64_t Index) const {
  Index += Offset + Used;
  if (!isQuasi())
    return hashOf({Algorithm, Seed, Index});
  bool IsScrambled =
      Algorithm == ScrambledSobol32 || Algorithm == ScrambledSobol64;
  return sobolPoint(Dimension, Index) ^ (IsScrambled ? hashOf({Dimension}) : 0);
}

/// Draw makes a value of 64 random bits, of which the high ones are the best.
template <typename T, typename Distribution>
Result generate(const char *Function, Generator *G, T *Out, size_t Count,
                Distribution Draw) {
  if (!G)
    return NotInitialized;
  if (Count % G->Dimensions)
    return LengthNotMultiple;
  size_t Each = Count / G->Dimensions;
  auto Fill = [=, Now = *G] {
    for (size_t I = 0; I < Count; ++I)
      Out[I] = T(Draw(Now.bits(I / Each, I % Each)));
  };
  G->Used += Each;
  if (G->IsOnHost) {
    Fill();
    return Success;
  }
  Call C(Function, G->Settings);
  Operand Output =
      C.onDevice("the output", View::array(Type::Int8, Out, Count * sizeof(T)));
  return C.run(1,
               [=](int) {
                 Output[0];
                 Fill();
               }) == Outcome::Success
             ? Success
             : LaunchFailure;
}

template <typename T>
Result generateBits(const char *Function, Generator *G, T *Out, size_t Count) {
  return generate(Function, G, Out, Count,
                  [](uint64_t Bits) { return Bits >> (64 - 8 * sizeof(T)); });
}

/// Strictly between 0 and 1.
double uniform(uint64_t Bits) { return (double(Bits >> 12) + 0.5) * 0x1p-52; }

auto normal(double Mean, double Deviation) {
  return [=](uint64_t Bits) {
    return Mean + Deviation * Eigen::numext::ndtri(uniform(Bits));
  };
}

auto logNormal(double Mean, double Deviation) {
  return [Draw = normal(Mean, Deviation)](uint64_t Bits) {
    return std::exp(Draw(Bits));
  };
}

Result createGenerator(Generator **Made, int Algorithm, bool IsOnHost) {
  if ((Algorithm < FirstPseudo || Algorithm > LastPseudo) &&
      (Algorithm < FirstQuasi || Algorithm > ScrambledSobol64))
    return TypeError;
  return create(Made, {Kind(Algorithm), IsOnHost}) == Outcome::Success
             ? Success
             : OutOfRange;
}

/// Changes a setting, after which the sequence starts again.
template <typename T>
Result setUp(Generator *G, T Generator::*Setting, T Value, bool Applies) {
  if (!G)
    return NotInitialized;
  if (!Applies)
    return TypeError;
  G->*Setting = Value;
  G->Used = 0;
  return Success;
}

/// Programs copy the table by its full size. Dimensions that Boost lacks repeat
/// the ones that it has.
template <typename Word> Result giveDirections(const Directions<Word> **Table) {
  static constexpr size_t Dimensions = 20'000;
  static const std::vector<Directions<Word>> All = [] {
    std::vector<Directions<Word>> Rows(Dimensions);
    auto Known = sobolDirections();
    for (size_t Row = 0; Row < Dimensions; ++Row)
      for (size_t Bit = 0; Bit < Rows[Row].size(); ++Bit)
        Rows[Row][Bit] =
            Known[Row % Known.size()][Bit] >> (64 - Rows[Row].size());
    return Rows;
  }();
  return give(Table, All.data()) == Outcome::Success ? Success : OutOfRange;
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): The arguments are types.
#define BITS(Name, Word)                                                       \
  Result Name(Generator *G, Word *Out, size_t Count) {                         \
    return generateBits(#Name, G, Out, Count);                                 \
  }
#define REALS(Suffix, Real)                                                    \
  Result hiprandGenerateUniform##Suffix(Generator *G, Real *Out,               \
                                        size_t Count) {                        \
    return generate(__func__, G, Out, Count, uniform);                         \
  }                                                                            \
  Result hiprandGenerateNormal##Suffix(Generator *G, Real *Out, size_t Count,  \
                                       Real Mean, Real Deviation) {            \
    return generate(__func__, G, Out, Count, normal(Mean, Deviation));         \
  }                                                                            \
  Result hiprandGenerateLogNormal##Suffix(                                     \
      Generator *G, Real *Out, size_t Count, Real Mean, Real Deviation) {      \
    return generate(__func__, G, Out, Count, logNormal(Mean, Deviation));      \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
BITS(hiprandGenerateChar, uint8_t)
BITS(hiprandGenerateShort, uint16_t)
BITS(hiprandGenerate, uint32_t)
REALS(, float)
REALS(Double, double)
// NOLINTEND(bugprone-macro-parentheses)

Result hiprandGenerateLongLong(Generator *G, uint64_t *Out, size_t Count) {
  return G && G->Algorithm < Sobol64 ? TypeError
                                     : generateBits(__func__, G, Out, Count);
}

Result hiprandGeneratePoisson(Generator *G, uint32_t *Out, size_t Count,
                              double Lambda) {
  if (!(Lambda > 0))
    return OutOfRange;
  return generate(__func__, G, Out, Count, [=](uint64_t Bits) {
    std::minstd_rand Engine(Bits >> 33);
    return std::poisson_distribution<uint32_t>(Lambda)(Engine);
  });
}

Result hiprandCreateGenerator(Generator **Made, int Algorithm) {
  return createGenerator(Made, Algorithm, false);
}

Result hiprandCreateGeneratorHost(Generator **Made, int Algorithm) {
  return createGenerator(Made, Algorithm, true);
}

Result hiprandDestroyGenerator(Generator *G) {
  return destroy(G) == Outcome::Success ? Success : NotInitialized;
}

Result hiprandGenerateSeeds(Generator *G) {
  return G ? Success : NotInitialized;
}

Result hiprandSetGeneratorOrdering(Generator *G, int) {
  return G ? Success : NotInitialized;
}

Result hiprandSetStream(Generator *G, void *Stream) {
  if (!G)
    return NotInitialized;
  G->Settings.Stream = Stream;
  return Success;
}

Result hiprandSetPseudoRandomGeneratorSeed(Generator *G, uint64_t Seed) {
  return setUp(G, &Generator::Seed, Seed, G && !G->isQuasi());
}

Result hiprandSetGeneratorOffset(Generator *G, uint64_t Offset) {
  return setUp(G, &Generator::Offset, Offset, true);
}

Result hiprandSetQuasiRandomGeneratorDimensions(Generator *G, unsigned Count) {
  if (Count == 0)
    return OutOfRange;
  if (Count > sobolDirections().size())
    stop("not simulated: a Sobol sequence of more than " +
         Twine(sobolDirections().size()) + " dimensions");
  return setUp(G, &Generator::Dimensions, Count, G && G->isQuasi());
}

Result hiprandGetDirectionVectors32(const Directions<uint32_t> **Table, int) {
  return giveDirections<uint32_t>(Table);
}

Result hiprandGetDirectionVectors64(const Directions<uint64_t> **Table, int) {
  return giveDirections<uint64_t>(Table);
}

} // extern "C"

} // namespace hipshift::sim::libraries::random
