//===- Synchronization.h - The events of a routine --------------*- C++ -*-===//
//
// What the rules on lockstep share. It rests on tokens, since their edits are
// harmless where they are needless, and a lock may lie in another source.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_SYNCHRONIZATION_H
#define HIPSHIFT_RULES_WARP_DETAIL_SYNCHRONIZATION_H

#include "RuleKit/RuleContext.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "Rules/Warp/Detail/Events.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::warp {

/// A loop that holds a lock, or sees a flag, and writes it before it goes on.
struct RetryLoop {
  const Loop *Where;
  StringRef Object;
};

/// From the taking of a lock to its last release.
struct CriticalSection {
  Event Taken;
  const Token *Last;
};

struct Summary {
  /// In the order of the text, with a destructor's at the end of its block.
  std::vector<Event> Events;
  std::vector<CriticalSection> Sections;
  std::vector<RetryLoop> Retries;

  SmallVector<Event> within(TokenRange Tokens) const;
};

class Synchronization {
public:
  explicit Synchronization(RuleContext &Ctx);

  /// Those of the file that may run on the device.
  ArrayRef<Routine> routines() const { return Routines; }
  const Summary &summaryOf(const Routine &R);
  /// Its loops, and its calls of macros and functions that loop on an argument.
  ArrayRef<Loop> loopsOf(const Routine &R);
  const EventReader &readerOf(const SyntaxFile &File);
  /// As calleesAt, but it remembers the member functions of each name.
  SmallVector<Routine, 1> calleesOf(const Token &Name, const SyntaxFile &File);
  /// Whether every launch or call of \p R is for one thread of a block.
  bool runsInOneThread(const Routine &R, unsigned Depth = 0);

  Divergence Threads;

private:
  void addCall(const Token &Name, const Routine &In, Summary &Into);
  /// Adds the calls whose names a use of a macro pastes together.
  void addPasted(Call Use, const Routine &In, Summary &Into);
  /// Makes Locks and Waits of the events that \p L repeats.
  void classify(const Loop &L, const Routine &In, Summary &Into);
  void findSections(const Routine &In, Summary &Into);

  const TranslationUnit &Unit;
  std::vector<Routine> Routines;
  std::map<const Token *, Summary> Summaries;
  std::map<const Token *, std::vector<Loop>> Loops;
  std::map<const SyntaxFile *, EventReader> Readers;
  llvm::StringMap<SmallVector<Routine, 1>> Methods;
  llvm::StringSet<> PastedNames;
};

/// `do { ... } while (0)`
bool runsOnce(const Loop &L);
/// Whether a counter that changes last in each round alone ends \p L.
bool isCounted(const Loop &L, const ControlFlow &Flow);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_SYNCHRONIZATION_H
