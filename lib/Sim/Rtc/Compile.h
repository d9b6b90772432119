//===- Compile.h - Compiling device code at run time ------------*- C++ -*-===//
//
// The code that hipRTC hands out here is bitcode, which modules are loaded
// from.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SIM_RTC_COMPILE_H
#define HIPSHIFT_SIM_RTC_COMPILE_H

#include "Sim/Device/Stop.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <optional>
#include <vector>

namespace hipshift::sim {

struct RtcSource {
  std::string Name, Text;
  std::map<std::string, std::string> Headers;
  /// Each names a kernel or a variable, as "scale<float>" does.
  std::vector<std::string> Expressions;
};

struct RtcOutput {
  std::string Log;
  std::string Bitcode; ///< Empty if the compile failed.
  bool IsRelocatable = false;
  std::map<std::string, std::string, std::less<>> SymbolOfExpression;
};

/// Runs the command in $HIPSHIFT_SIM_COMPILER.
RtcOutput compileAtRunTime(const RtcSource &Source,
                           ArrayRef<const char *> Options);

/// Nothing if a unit is not bitcode, or a symbol has not exactly one
/// definition.
std::optional<std::string> linkAtRunTime(ArrayRef<std::string> Units);

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_RTC_COMPILE_H
