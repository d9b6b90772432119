//===- Plan.h - What a wave does, and in which order ------------*- C++ -*-===//
//
// A wave passes through the stages in order, and runs each with the lanes that
// have branched to it. Within a stage, it takes one step after the other.
//
// A step's loop does all its tasks for some lanes before it starts on the next.
// That is the same as lockstep, because a write shares no step with another
// access that could touch the same memory.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_JIT_LOOPS_PLAN_H
#define HIPSHIFT_SIM_JIT_LOOPS_PLAN_H

#include "Sim/Jit/Loops/Address.h"

namespace hipshift::sim {

/// What a task is done for at a time.
enum class Scope { Wave, Chunk, Lane };

/// One bit for each kind of memory through which lanes can affect each other.
enum Spaces : unsigned { NoSpace, LdsSpace, GlobalSpace, AllSpaces };

struct Task {
  enum Kind {
    /// Any instruction that is none of the others.
    Compute,
    /// Gives a phi the value From, for the lanes that may be on their way
    /// there.
    Copy,
    /// A load, store or atomic.
    Access,
    /// Calls of services that are made for the wave as a whole.
    Track,
    Ballot,
    Exchange,
    Suspend,
    CallOnFibers,
  };

  /// How the addresses of an Access in a chunk are expected to lie.
  enum Shape { Adjacent, Same, Scattered };

  Instruction *I;
  Kind What = Compute;
  Scope Over = Scope::Lane;
  unsigned Reads = NoSpace, Writes = NoSpace;

  Value *From = nullptr;
  /// Whether a Copy must keep the values of inactive lanes.
  bool Blends = false;

  Address At;
  Shape Expected = Scattered;
  uint64_t Bytes = 0;
  /// Which of Kernel::Accesses describes an Access or a Track, if any.
  std::optional<uint32_t> Check;
  /// Checked accesses are numbered in order within each block.
  uint32_t Number = 0;

  SmallVector<Value *> operands() const;
};

struct Step {
  /// These come first.
  std::vector<Task> Once;
  /// All of one scope.
  std::vector<Task> Loop;
  unsigned Reads = NoSpace, Writes = NoSpace;
};

struct Stage {
  struct Exit {
    /// Null for the lanes that have taken no earlier exit.
    Value *Condition;
    size_t To;
  };

  std::vector<Step> Steps;
  std::vector<Exit> Exits;
  /// The first site in it, for reports of where a wave is.
  std::optional<uint32_t> Site;
  /// If no lane has come here, none has come to any stage before this one.
  size_t SkipTo = 0;
  /// Marks the end of a loop, and has nothing else: the stage at which the wave
  /// goes on if lanes have branched there.
  std::optional<size_t> Repeats;
};

struct Plan {
  std::vector<Stage> Stages;
  VaryingValues Varying;
  /// The values that outlive the registers in which they are computed.
  DenseSet<const Value *> Kept;
  uint32_t CheckedAccesses = 0;
  /// Whether a wave can stop before its end, while others run.
  bool Suspends = false;
};

using Tasks = DenseMap<Instruction *, Task>;

/// One for each instruction that is needed, other than phis and terminators.
/// Roots are needed in any case. Phis that are not needed are removed.
Tasks findTasks(Function &F, const Kernel &K, Plan &P, ArrayRef<Value *> Roots);

/// Modifies F, which must be a flat kernel.
Plan makePlan(Function &F, const Kernel &K);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_JIT_LOOPS_PLAN_H
