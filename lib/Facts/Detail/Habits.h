//===- Habits.h - Recording what nvcc tolerates -----------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_HABITS_H
#define HIPSHIFT_FACTS_DETAIL_HABITS_H

#include "Facts/Detail/Recorder.h"

namespace hipshift {

// Each is handed the definition of a function or of a lambda.

void recordMissingReturn(const clang::FunctionDecl &F, Recorder &R);
void recordUnsetVariables(const clang::FunctionDecl &F, Recorder &R);
void recordWideShifts(const clang::FunctionDecl &F, Recorder &R);
/// The shifts by `threadIdx.x` in a kernel and its callees, for a block that
/// has \p Threads along x.
void recordThreadShifts(const clang::FunctionDecl &Kernel, int64_t Threads,
                        Recorder &R);

/// Keeps what each function does through its parameters, for its callers.
class PunRecorder {
public:
  explicit PunRecorder(Recorder &R);
  ~PunRecorder();

  void record(const clang::FunctionDecl &F);

private:
  class Scan;

  const Scan &scanOf(const clang::FunctionDecl &F);

  Recorder &R;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Scan>> Scans;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_HABITS_H
