//===- LaunchHugeGrid.cpp - Grids that AMD cannot count -------------------===//

#include "Facts/Records/Launches.h"
#include "RuleKit/ApiUses.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const Token *Reported = nullptr;
  for (const auto &[Tokens, Grid] : Ctx.facts().seen<HugeGrid>())
    if (!Tokens.empty() &&
        std::exchange(Reported, Tokens.begin()) != Tokens.begin())
      reportObstacle(Ctx, Tokens.front(),
                     "this launch has " + Twine(Grid.Blocks) + " blocks of " +
                         Twine(Grid.Threads) +
                         " threads, and AMD refuses 2^32 threads or more on "
                         "one axis; launch fewer blocks and loop in the "
                         "kernel, or spread the blocks over 'gridDim.y'");
}

extern const Rule LaunchHugeGrid{
    .Id = "launch-huge-grid",
    .Summary = "Reports a launch of 2^32 threads or more on one axis",
    .Documentation = R"(
An AMD GPU holds a grid's size as a 32-bit count of threads for each axis. A larger
launch fails, and the kernel does not run.

```cuda
const size_t count = 1ull << 32;
search<<<(count + 255) / 256, 256>>>(count);  // error
```

The size is followed through constants, variables that get one value, small
functions, `maxGridSize[0]`, and the callers that are compiled with the launch. One
that depends on the program's input shows only as the launch's error.
)",
    .Check = check,
};

} // namespace hipshift::rules
