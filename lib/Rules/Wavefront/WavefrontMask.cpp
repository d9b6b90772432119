//===- WavefrontMask.cpp - Lane masks written for 32 lanes ----------------===//

#include "RuleKit/WarpHelpers.h"
#include "Rules/Wavefront/Detail/LaneMasks.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

constexpr StringLiteral MaskedIntrinsics[] = {
    "__all_sync",       "__any_sync",       "__ballot_sync",
    "__match_all_sync", "__match_any_sync", "__shfl_down_sync",
    "__shfl_sync",      "__shfl_up_sync",   "__shfl_xor_sync"};

static bool has32Bits(TokenRange Mask, const RuleContext &Ctx) {
  if (std::optional<Integer> Bits = constantOf(Mask, Ctx.unit()))
    return !Bits->IsLong;
  return Mask.size() == 1 &&
         widthOfVariable(Mask[0], Ctx.unit()) == IntegerWidth::UpTo32;
}

static void checkArgument(const Token &Name, RoutineHints &Hints,
                          RuleContext &Ctx) {
  std::optional<Call> C = parseCall(Name);
  if (!C || C->Arguments.size() < 2 || C->Arguments[0].empty())
    return;
  TokenRange Mask = C->Arguments[0];
  if (has32Bits(Mask, Ctx))
    Ctx.error(spanOf(Mask),
              "HIP's '" + Name.Text +
                  "' rejects a 32-bit mask; give it 64 bits, or keep to 32 "
                  "lanes with 'hipshift::" +
                  Name.Text.ltrim('_') + "'",
              warp::callHelper(Name));
  else if (equals(Mask, UINT32_MAX, Ctx) && Hints.mayRunOn64Lanes(Name) &&
           !Hints.picksHalvesAround(Name))
    Ctx.error(spanOf(Mask),
              "this mask leaves out lanes 32 to 63, and HIP's '" + Name.Text +
                  "' needs every active lane; use '~0ull'",
              Fix().replace(spanOf(Mask), "~0ull"));
}

/// Whether \p Shift is the `<<` of `1u << n`, where n is not constant.
static bool buildsNarrowBit(const Token &Shift, const RuleContext &Ctx) {
  return Shift.is("<<") &&
         Shift.previous().isOneOf({"1", "1u", "1U", "0x1", "0x1u"}) &&
         !Shift.previous(2).is(")") &&
         !constantOf(operandAfter(Shift), Ctx.unit());
}

using Shifts = llvm::SmallSetVector<const Token *, 4>;

static void checkOperands(const LaneMask &Mask, Shifts &Narrow,
                          RoutineHints &Hints, RuleContext &Ctx) {
  SmallVector<TokenRange> Operands = Mask.operands();
  if (Mask.after().isOneOf({"==", "!="}))
    Operands.push_back(operandAfter(Mask.after()));
  if (Mask.before().isOneOf({"==", "!="}))
    Operands.push_back(operandBefore(Mask.before()));
  if (Operands.size() == 1 || Hints.picksHalvesAround(Mask.Tokens.front()))
    return;
  for (TokenRange Operand : Operands) {
    bool IsVariable = Operand.size() == 1 && !constantOf(Operand, Ctx.unit());
    if (equals(Operand, UINT32_MAX, Ctx) ||
        (IsVariable && has32Bits(Operand, Ctx)))
      Ctx.error(spanOf(Operand), "this mask covers 32 lanes, but '" +
                                     Mask.Origin->Text +
                                     "' covers 64; give it 64 bits");
    for (const Token &T : Operand)
      if (T.enclosing() && !T.enclosing()->previous().isIdentifier() &&
          buildsNarrowBit(T, Ctx))
        Narrow.insert(&T);
  }
}

static void check(RuleContext &Ctx) {
  RoutineHints Hints(Ctx);
  for (StringRef Name : MaskedIntrinsics)
    for (const Token *Use : Ctx.file().uses(Name))
      if (Ctx.isPorted(*Use) && Ctx.isVendorName(*Use))
        checkArgument(*Use, Hints, Ctx);

  Shifts Narrow;
  for (const LaneMask &Mask : findLaneMasks(Ctx))
    checkOperands(Mask, Narrow, Hints, Ctx);
  for (TokenRange Routine : hipRoutines(Ctx))
    for (const Token &T : Routine)
      if (buildsNarrowBit(T, Ctx) && isWavefrontLane(operandAfter(T), Ctx) &&
          Hints.mayRunOn64Lanes(T))
        Narrow.insert(&T);
  Narrow.remove_if(
      [&](const Token *Shift) { return isForLowLanes(*Shift, Ctx); });
  for (const Token *Shift : Narrow)
    Ctx.error(Shift->previous().Range,
              "a 32-bit 1 has no bit for lanes 32 to 63; shift '1ull'",
              Fix().replace(Shift->previous(), "1ull"));
}

extern const Rule WavefrontMask{
    .Id = "wavefront-mask",
    .Summary = "Finds 32-bit lane masks in HIP code",
    .Documentation = R"(
A lane mask has 64 bits in HIP. This rule finds a 32-bit mask that is passed to a
`_sync` intrinsic, compared or combined with a ballot, or built by shifting a
32-bit 1.

```cuda
if (__ballot(done) == 0xffffffff)   // wrong on 64 lanes
below = (1u << __lane_id()) - 1;

if (__all(done))                    // right
below = (1ull << __lane_id()) - 1;
```

For an intrinsic, the unsafe fix calls the helper that keeps CUDA's 32 lanes. If
the whole file was only renamed from CUDA, `hipshift translate --assume-cuda`
finishes the port. Only `check` runs this rule.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .OnlyLints = true,
};

} // namespace hipshift::rules
