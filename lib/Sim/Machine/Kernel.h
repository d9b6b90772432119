//===- Kernel.h - What the JIT hands to the machine -------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_MACHINE_KERNEL_H
#define HIPSHIFT_SIM_MACHINE_KERNEL_H

#include "Sim/Device/Target.h"
#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace hipshift::sim {

/// Where an instruction comes from. Of inlined calls, the innermost in the
/// user's own code counts.
struct SourceLine {
  /// "FILE:NUMBER", or empty if the bitcode does not say.
  std::string Text;
  /// False in the headers of ROCm, the compiler and hipshift.
  bool IsUsers = false;
};

/// Into Kernel::Lines, whose first is empty.
using LineIndex = uint32_t;

/// What a wave does with the lanes that have met at a site.
enum class Operation : uint8_t {
  /// Nothing: it is enough that they waited for each other.
  Converge,
  /// Lets other waves run, since this one may be waiting for them.
  Poll,
  Barrier,
  HostCall,
  Ballot,
  BackwardPermute,
  ForwardPermute,
  Swizzle,
  ReadLane,
  ReadFirstLane,
  MoveDpp,
  MoveDpp8,
  UpdateDpp,
  PermLane16,
  PermLaneX16,
  PermLane64,
  /// An MFMA or WMMA instruction.
  Matrix,
};

/// A place in the code where the lanes of a wave meet. Sites are numbered in
/// the order in which a wave would reach them.
struct Site {
  Operation Op = Operation::Converge;
  LineIndex Line = 0;
  /// The intrinsic's constant arguments.
  std::array<uint32_t, 4> Immediates = {};
};

/// An update is an atomic that writes.
enum class AccessKind : uint8_t { Read, Write, Update };

/// The bytes of a variable in LDS.
struct LdsRange {
  /// The launch decides where dynamic LDS ends.
  static constexpr uint32_t Open = UINT32_MAX;
  uint32_t Begin = 0, End = Open;
};

/// An access to memory that is checked when it runs.
struct Access {
  AccessKind Kind;
  uint32_t Alignment;
  LineIndex Line;
  /// Where it must stay, if it is known to go to LDS.
  std::optional<LdsRange> Shared;
};

struct Parameter {
  size_t Offset, Size;
};

struct WaveCode;

struct Kernel {
  /// Runs one thread.
  using Code = void (*)(const char *Arguments);

  std::string Name;
  std::vector<Parameter> Parameters;
  size_t ArgumentBytes = 0;
  unsigned MaxThreads = MaxGroupThreads;
  /// Includes the padding that aligns dynamic LDS, which follows.
  size_t StaticLdsBytes = 0;
  size_t PrivateBytes = 0;
  std::vector<Site> Sites;
  std::vector<Access> Accesses;
  std::vector<SourceLine> Lines;
  /// Whether waves may pass data through memory with no barrier in between.
  bool MayRace = false;
  /// Divides the address and size of each access that is tracked for races.
  /// Zero if there is none.
  unsigned RaceGranule = 0;

  /// Starts out compiled quickly. Once the kernel has run for WarmUpSeconds,
  /// Optimize gives it faster code with the same results: Loops if it can, and
  /// otherwise another Entry.
  std::atomic<Code> Entry = nullptr;
  std::atomic<const WaveCode *> Loops = nullptr;
  double WarmUpSeconds = 0;
  std::function<void()> Optimize;

  /// Whether a loop in it may wait for a write.
  bool mayPoll() const {
    return std::ranges::count(Sites, Operation::Poll, &Site::Op) != 0;
  }
};

struct Dim3 {
  uint32_t X = 1, Y = 1, Z = 1;

  uint64_t count() const { return uint64_t(X) * Y * Z; }
  /// The coordinates of element Index, with X running fastest.
  Dim3 at(uint64_t Index) const {
    return {uint32_t(Index % X), uint32_t(Index / X % Y),
            uint32_t(Index / X / Y)};
  }
  /// Moves to the coordinates of the next element.
  void advance(Dim3 &At) const {
    if (++At.X < X)
      return;
    At.X = 0;
    if (++At.Y < Y)
      return;
    At.Y = 0;
    ++At.Z;
  }
  std::string str() const {
    return ("(" + Twine(X) + "," + Twine(Y) + "," + Twine(Z) + ")").str();
  }
};

struct Launch {
  Kernel *Function;
  Dim3 Grid, Block;
  size_t DynamicLdsBytes;
  bool IsCooperative;
  std::vector<char> Arguments;
  /// Called when every thread waits for a write. Blocks for a moment, and
  /// returns whether the host or other work may still make one.
  /// HasWritten is whether the kernel changed memory since the last call.
  std::function<bool(bool HasWritten)> AwaitChange;

  size_t ldsBytes() const { return Function->StaticLdsBytes + DynamicLdsBytes; }
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_MACHINE_KERNEL_H
