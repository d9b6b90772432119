//===- HostCalls.h - Device code that calls host functions ------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_HOSTCALLS_H
#define HIPSHIFT_FACTS_DETAIL_HOSTCALLS_H

#include "Facts/Detail/Recorder.h"

namespace hipshift {

/// The parse reads every function as both sides', so Clang has no error for
/// these calls. The definitions are collected during the walk.
class HostCalls {
public:
  void add(const clang::FunctionDecl &F);
  void record(Recorder &R) const;

private:
  void recordReached(Recorder &R) const;

  std::vector<const clang::FunctionDecl *> Kernels;
  /// The templates that are for the device alone.
  std::vector<const clang::FunctionDecl *> Templates;
  llvm::DenseSet<const clang::FunctionDecl *> Instantiated;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_HOSTCALLS_H
