//===- ApiCallingConvention.cpp - CUDA's macros for __stdcall -------------===//

#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const StringRef Name : {"CUDART_CB", "CUDA_CB", "CUDAAPI", "CUDARTAPI",
                               "CUBLASWINAPI", "CURANDAPI"}) {
    if (File.uses(Name).empty() || !Ctx.unit().macros(Name).empty())
      continue;
    for (const Token *Use : File.uses(Name)) {
      if (Use->InDirective && !File.macroOf(*Use))
        continue;
      const StringRef Gap =
          File.source().text({Use->Range.End, Use->next().Range.Begin});
      const unsigned Blanks =
          Gap.take_while([](char C) { return C == ' '; }).size();
      Ctx.rewrite(
          Use->Range, "HIP has no '" + Name + "', and needs none",
          Ctx.target().IsPortable
              ? defineOnAmd(Name, "")
              : Fix().remove({Use->Range.Begin, Use->Range.End + Blanks}));
    }
  }
}

extern const Rule ApiCallingConvention{
    .Id = "api-calling-convention",
    .Summary = "Deletes CUDA's calling-convention macros",
    .Documentation = R"(
`CUDART_CB` and its relatives mean something only on 32-bit Windows, which HIP
does not support.

```cuda
void CUDART_CB done(void *data);  // before
void done(void *data);            // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
