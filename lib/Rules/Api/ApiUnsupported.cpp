//===- ApiUnsupported.cpp - Names that HIP lacks --------------------------===//

#include "RuleKit/ApiUses.h"

namespace hipshift::rules {

static bool isEditedAway(const Token &Name, const RuleContext &Ctx) {
  return llvm::any_of(Ctx.findings(), [&](const Finding &F) {
    return F.Remedy && llvm::any_of(F.Remedy->Edits, [&](const Edit &E) {
             return E.Range.contains(Name.Range);
           });
  });
}

/// Code that tests for the name, or defines it, works without HIP's.
static bool isOptional(const Token &Name, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  if (Name.InDirective && !File.macroOf(Name))
    return true;
  for (const Branch *B = File.branchOf(Name); B; B = File.branchOf(*B->Name))
    if (mentions(B->Arguments, Name.Text))
      return true;
  return !Ctx.unit().macros(Name.Text).empty() ||
         Ctx.ownerOf(Name) == Owner::StandIn;
}

/// library-dynamic-parallelism reports the launch itself.
static bool isStreamOfDeviceLaunch(const Token &Name, const RuleContext &Ctx) {
  return Name.Text.starts_with("cudaStream") && Name.next().is(">>>") &&
         Ctx.unit().spaceOf(Name) == ExecutionSpace::Device;
}

static std::string describe(const NameMapping &Mapping,
                            const RuleContext &Ctx) {
  const std::string Name = "'" + Mapping.Cuda.str() + "'";
  if (Mapping.Hip.empty())
    return Name + " has no counterpart; " + asClause(Mapping.Advice);
  if (Mapping.isAvailable(Ctx.target().Rocm))
    return Name + " becomes '" + Mapping.Hip.str() +
           "', which C cannot use; compile this file as C++";
  const std::string Since = Mapping.Since.getAsString();
  return Name + " has a counterpart, '" + Mapping.Hip.str() +
         "', only from ROCm " + Since + " on; pass --rocm " + Since;
}

static void check(RuleContext &Ctx) {
  const auto IsMissing = [&](const NameMapping &Mapping) {
    return !isTranslatable(Mapping, Ctx);
  };
  for (const auto [Name, Mapping] : findApiUses(Ctx, IsMissing))
    if (!isOptional(*Name, Ctx) && !isEditedAway(*Name, Ctx) &&
        !isStreamOfDeviceLaunch(*Name, Ctx))
      reportObstacle(Ctx, *Name, describe(*Mapping, Ctx));
}

extern const Rule ApiUnsupported{
    .Id = "api-unsupported",
    .Summary = "Reports names that HIP lacks, with an alternative",
    .Documentation = R"(
A name that no ROCm release has is left as it is, and the finding says what to do
instead. For a name that only a later release than `--rocm` has, it says which.

```cuda
cuTensorMapEncodeTiled(&map, ...);  // error: copy tiles with ordinary loads
```

The finding is only a warning where a default build on Linux does not compile the
name: under `#ifdef _WIN32`, under a macro that nothing defines, or in a macro
that nothing uses.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .RunsLast = true,
};

} // namespace hipshift::rules
