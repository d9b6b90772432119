//===- TypeHalfCast.cpp - Conversions of half and bfloat16 ----------------===//

#include "Rules/Type/Detail/Casts.h"

namespace hipshift::rules {

static void check(RuleContext &Ctx) {
  mendConversions(Ctx, "HIP's half and bfloat16 do not convert as CUDA's do",
                  [](ArrayRef<Conversion> Seen) {
                    return llvm::any_of(Seen, differsForHalf);
                  });
}

extern const Rule TypeHalfCast{
    .Id = "type-half-cast",
    .Summary = "Keeps CUDA's results for conversions of half and bfloat16",
    .Documentation = R"(
In CUDA, half and bfloat16 saturate when they become integers, and a bfloat16 is
rounded once from a `double` or an integer. HIP's wrap around and round twice. HIP
also has no cast between the two types, nor from a 64-bit integer to bfloat16, and a
`__host__ __device__` function cannot assign an integer to a half. These conversions go
through a helper, on the host too, whether they are written or implicit.

```cuda
out[i] = (signed char)h;                  // before
out[i] = hipshift::cast<signed char>(h);  // after
```

A number that a `float` holds exactly, or a constant that rounds the same either way,
stays as it is. `type-float-cast` describes the forms for templates and macros.
)",
    .Check = check,
    // The new text may have CUDA's name for a type, which api-name then maps.
    .UncoversMore = true,
};

} // namespace hipshift::rules
