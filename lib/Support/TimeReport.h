//===- TimeReport.h - Where a run's time goes -------------------*- C++ -*-===//

#ifndef HIPSHIFT_SUPPORT_TIMEREPORT_H
#define HIPSHIFT_SUPPORT_TIMEREPORT_H

#include "Support/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include <chrono>
#include <mutex>

namespace hipshift {

/// Sums elapsed time over all threads, by name.
class TimeReport {
public:
  /// Times its own lifetime. \p Report may be null.
  class Scope {
  public:
    Scope(TimeReport *Report, StringRef Name);
    ~Scope();

  private:
    TimeReport *Report;
    StringRef Name;
    std::chrono::steady_clock::time_point Start;
  };

  /// One line for each name, slowest first.
  void print(raw_ostream &Out) const;

private:
  struct Total {
    std::chrono::duration<double> Time{};
    unsigned Count = 0;
  };

  std::mutex Lock;
  llvm::StringMap<Total> Totals;
};

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_TIMEREPORT_H
