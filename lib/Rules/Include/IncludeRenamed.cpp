//===- IncludeRenamed.cpp - Includes follow --rename ----------------------===//

#include "Core/Rule.h"

namespace hipshift::rules {

extern const Rule IncludeRenamed{
    .Id = "include-renamed",
    .Summary = "Updates the includes of files that --rename renames",
    .Documentation = R"(
With `--rename`, `.cu` files become `.hip` files, and an `#include` of one follows.

```cuda
#include "scan.cu"   // before
#include "scan.hip"  // after
```

A string that holds the name of such a file gets a warning and stays, as it may
be a label, or a file that the program opens.
)",
    // Only the engine knows which files are renamed: see Engine/Rename.cpp.
    .Check = [](RuleContext &) {},
};

} // namespace hipshift::rules
