//===- TypeVectorAlignment.cpp - Vectors of 32 bytes ----------------------===//

#include "Facts/Records/Vectors.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

constexpr StringLiteral WideVectors[] = {
    "double4",       "long4",         "ulong4",    "longlong4",
    "ulonglong4",    "double4_16a",   "long4_16a", "ulong4_16a",
    "longlong4_16a", "ulonglong4_16a"};

/// What is cast, if \p Type is that of `(T *)x` or `reinterpret_cast<T *>(x)`.
static TokenRange castOperand(const Token &Type) {
  const Token *Star = &Type.next(Type.next().is("const") ? 2 : 1);
  if (!Star->is("*") || !Star->next().isOneOf({")", ">"}))
    return {};
  const Token &First = Star->next(2);
  if (First.is("(") && First.partner())
    return contentsOf(First);
  const Token *End = &First;
  while (End->isIdentifier() || End->isOneOf({"::", "&", ".", "->", "["}))
    End = &End->afterGroup();
  return {&First, End};
}

static bool mayBeMisaligned(TokenRange Pointer) {
  return llvm::any_of(Pointer, [](const Token &T) {
    return T.isOneOf({"malloc", "calloc", "realloc", "+"}) ||
           (T.is("[") && !T.next().is("0"));
  });
}

static void checkUse(const Token &Type, RuleContext &Ctx) {
  std::string Message =
      ("'" + Type.Text + "' is aligned to 32 bytes in HIP, and to 16 in CUDA")
          .str();
  if (Type.previous(2).isOneOf({"alignof", "__alignof__", "__alignof"}) &&
      Type.next().is(")"))
    Ctx.warn(Type.Range, Message + "; make sure that this code suits both");
  else if (mayBeMisaligned(castOperand(Type)) &&
           Ctx.unit().spaceOf(Type) != ExecutionSpace::Device)
    Ctx.warn(Type.Range, Message + ", so host code built for AVX can crash on "
                                   "this pointer; align it to 32 bytes");
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : WideVectors)
    for (const Token *Use : Ctx.vendorUses(Name))
      checkUse(*Use, Ctx);
  for (const auto &[Member, Shift] : Ctx.facts().seen<ShiftedLayout>())
    if (!Member.front().previous().Text.ends_with("_32a"))
      Ctx.warn(spanOf(Member),
               "this member is aligned to 32 bytes in HIP, which changes its "
               "struct's layout (" +
                   Twine(Shift.HipBytes) + " bytes, against " +
                   Twine(Shift.CudaBytes) +
                   " in CUDA); if the bytes are stored or shared, pad the "
                   "struct so that both agree");
}

extern const Rule TypeVectorAlignment{
    .Id = "type-vector-alignment",
    .Summary = "Reports where the alignment of double4 and its kin shows",
    .Documentation = R"(
`double4`, `long4`, `longlong4` and their unsigned forms are aligned to 16 bytes
in CUDA and to 32 in HIP. There is a warning for a struct whose size or offsets
change, for `alignof`, and for host code that casts the result of `malloc`, or an
address with an offset, to such a pointer.

```cuda
struct Body { int id; double4 position; };  // 48 bytes in CUDA, 64 in HIP
```

The layout matters only if other code relies on it: a file format, a message, or
another language.
)",
    .Check = check,
};

} // namespace hipshift::rules
