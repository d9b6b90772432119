//===- TypeFloatCast.cpp - Floats that an integer cannot hold -------------===//

#include "Rules/Type/Detail/Casts.h"

namespace hipshift::rules {

static bool differs(const Conversion &C) {
  if (!C.MayRunOnDevice || C.From.What != TypeFact::Kind::Floating ||
      !C.To.isNumber() || C.From.Bits > 64 || C.To.Bits > 64)
    return false;
  // Below 32 bits, NaN gives zero on both.
  if (C.To.Bits != 32)
    return !C.Fits || (C.To.Bits == 64 && C.MayBeNaN);
  // Both vendors' hardware saturates at 32 bits. A constant never gets there.
  return (C.IsConstant && !C.Fits) || (C.From.Bits == 64 && C.MayBeNaN);
}

static bool needsHelper(ArrayRef<Conversion> Seen) {
  // A template's instantiations tell more than its text.
  const bool HasTypes =
      !llvm::all_of(Seen, std::mem_fn(&Conversion::IsInferred));
  return llvm::none_of(Seen, differsForHalf) &&
         llvm::any_of(Seen, [&](const Conversion &C) {
           return differs(C) && !(C.IsInferred && HasTypes);
         });
}

static void check(RuleContext &Ctx) {
  mendConversions(Ctx,
                  "a value that is out of range becomes another integer on AMD",
                  needsHelper);
}

extern const Rule TypeFloatCast{
    .Id = "type-float-cast",
    .Summary = "Keeps NVIDIA's result for floats that an integer cannot hold",
    .Documentation = R"(
C++ leaves such a conversion undefined. NVIDIA's GPUs saturate at 32 or 64 bits, and a
narrower type takes the low bits of that: `(unsigned char)` gives 44 for 300, and 0 for
a negative value. NaN gives 0, or only the top bit if either type has 64 bits. In device
code, casts and implicit conversions go through a helper that does the same. On the host
and under nvcc it is the plain cast.

```cuda
pixel[i] = gain * x;                                 // before
pixel[i] = hipshift::cast<unsigned char>(gain * x);  // after
```

`+=` and its kin, and an assignment whose type depends on a template or a macro, become
`hipshift::converting(out[i]) += x`, and such an argument `hipshift::converted(x)`. Both are
right for every type. If overloads compete for that argument, there is a warning.

There is no edit where the code shows that the value is in range: through a clamp, a test,
a narrow integer or a bounded function. Nor is there one for a 32-bit integer, at which
AMD saturates too, unless the operand is a constant out of range, or a `double` that may
be NaN.
)",
    .Check = check,
    // The new text may have CUDA's name for a type, which api-name then maps.
    .UncoversMore = true,
};

} // namespace hipshift::rules
