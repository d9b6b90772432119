//===- Settings.cpp - Reading the simulator's variables -------------------===//

#include "Sim/Device/Settings.h"
#include "llvm/Support/Process.h"

namespace hipshift::sim {

std::optional<std::string> textSetting(StringRef Name) {
  std::optional<std::string> Text = sys::Process::GetEnv(Name);
  return Text == "" ? std::nullopt : Text;
}

std::optional<uint64_t> numberSetting(StringRef Name, uint64_t Limit) {
  std::optional<std::string> Text = textSetting(Name);
  if (!Text)
    return std::nullopt;
  uint64_t Number;
  if (StringRef(*Text).getAsInteger(10, Number) || Number == 0)
    stop(Name + " is '" + *Text + "', not a positive number");
  if (Number > Limit)
    stop(Name + " is " + *Text + "; the limit is " + Twine(Limit));
  return Number;
}

} // namespace hipshift::sim
