//===- Position.cpp - Where the waves of a workgroup are ------------------===//

#include "Sim/Machine/Position.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

namespace hipshift::sim {

/// Numbers by what is said of them, in the order of the first of each.
template <typename Key>
using Grouped = MapVector<Key, SmallVector<uint64_t>, std::map<Key, unsigned>>;

std::string describeLine(const Kernel &K, LineIndex Line) {
  return Line ? "at " + K.Lines[Line].Text
              : "at an unknown line (compile with -gline-tables-only)";
}

static std::string describeWave(const Kernel &K, const Wave &W) {
  if (W.Site == Wave::NoSite)
    return "at the start of the kernel";
  return (W.IsAtBarrier ? "waiting for the others " : "running ") +
         describeLine(K, K.Sites[W.Site].Line);
}

/// "wave 2", or "waves 0, 2-5".
static std::string nameWaves(ArrayRef<uint64_t> Numbers) {
  std::string Text = Numbers.size() == 1 ? "wave " : "waves ";
  for (ListSeparator Comma; !Numbers.empty();) {
    uint64_t First = Numbers.consume_front(), Last = First;
    while (!Numbers.empty() && Numbers.front() == Last + 1)
      Last = Numbers.consume_front();
    Text += StringRef(Comma).str() + utostr(First);
    if (Last != First)
      Text += "-" + utostr(Last);
  }
  return Text;
}

static std::vector<std::string> describeGroup(const Kernel &K,
                                              const Position &Group) {
  Grouped<std::string> Places;
  for (auto [Number, W] : enumerate(Group.Waves))
    if (W.Live)
      Places[describeWave(K, W)].push_back(Number);
  std::vector<std::string> Lines;
  for (const auto &[Place, Numbers] : Places)
    Lines.push_back(nameWaves(Numbers) + ": " + Place);
  return Lines;
}

std::string describePositions(const Launch &L, ArrayRef<Position> Groups) {
  Grouped<std::vector<std::string>> Alike;
  for (const Position &Each : Groups)
    Alike[describeGroup(*L.Function, Each)].push_back(Each.Group);
  std::string Text;
  for (const auto &[Lines, Numbers] : Alike) {
    std::string Blocks = "block " + L.Grid.at(Numbers.front()).str();
    if (Numbers.size() > 1)
      Blocks += formatv(" and {0} more", Numbers.size() - 1);
    for (const std::string &Line : Lines)
      Text += formatv("\n  {0}, {1}", Blocks, Line);
  }
  return Text;
}

} // namespace hipshift::sim
