//===- DialectUnsetArgument.cpp - Unset values that are passed on ---------===//

#include "Facts/Records/Habits.h"
#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  // A parse cannot tell what translated PTX sets.
  if (!Ctx.file().uses("HIPSHIFT_PTX").empty() ||
      llvm::any_of(Ctx.file().uses("ptx"), [](const Token *Use) {
        return Use->previous(2).is("hipshift");
      }))
    return;
  for (const auto &[Place, Unset] : Ctx.facts().seen<UnsetVariable>()) {
    if (Place.size() != 1)
      continue;
    const Token &Name = Place.front(), *Last = &Name;
    while (Last->next().is("[") && Last->next().partner())
      Last = Last->next().partner();
    if (!Last->next().isOneOf({";", ","}))
      continue;
    const std::string Problem = ("Clang assumes that '" + Name.Text +
                                 "' is set wherever it is passed or returned")
                                    .str();
    // In a macro's argument, the name may stand for more than its declaration.
    const Token *Around = Name.enclosing();
    if (Unset.CanInitialize && (!Around || Around->is("{")))
      Ctx.rewrite(
          Name.Range, Problem,
          Fix().insert(Last->Range.End, Ctx.target().IsPortable
                                            ? " " + portable::ifAmd("{}")
                                            : "{}"));
    else if (!Ctx.target().IsBuiltByUs)
      Ctx.warn(Name.Range, Problem + "; give it a value first");
  }
}

extern const Rule DialectUnsetArgument{
    .Id = "dialect-unset-argument",
    .Summary =
        "Initialises a variable that device code may pass or return unset",
    .Documentation = R"(
Some threads set a variable, all pass it to a function, and only the values that
were set are used. nvcc compiles that as meant. Clang takes it that no unset value
is ever passed or returned, and so lets every thread into the `if`.

```cuda
int start;    // before
int start{};  // after
if (threadIdx.x == 0) start = atomicAdd(next, blockDim.x);
places[threadIdx.x] = from_first_thread(start);
```

Where a `case` or a `goto` jumps past the declaration it cannot have an initialiser.
Translated build files have a flag for that, and a tree without one gets a warning.
)",
    .Check = check,
};

} // namespace hipshift::rules
