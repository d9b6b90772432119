//===- IntrinsicConstantSpace.cpp - __isGlobal of constant memory ---------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

/// Whether \p Use gives device code the address of its variable.
static bool takesAddress(const Token &Use, bool IsArray) {
  const Token *Open = Use.enclosing();
  if (Open && (Open->previous().Text.contains("Symbol") ||
               Open->previous().is("sizeof")))
    return false;
  if (Use.previous().is("&"))
    return !Use.previous(2).isIdentifier() || Use.previous(2).is("return");
  return IsArray && !Use.next().is("[");
}

static bool pointsToConstant(const SyntaxFile &File, const RuleContext &Ctx) {
  return llvm::any_of(File.uses("__constant__"), [&](const Token *Keyword) {
    const Token *Name = Keyword;
    while (!Name->isEnd() && !Name->next().isOneOf({"[", "=", "{", ";", ","}))
      ++Name;
    return Name->isIdentifier() &&
           isCompiledWith(Ctx, [&](const SyntaxFile &User) {
             return llvm::any_of(User.uses(Name->Text), [&](const Token *Use) {
               return takesAddress(*Use, Name->next().is("["));
             });
           });
  });
}

/// Whether the result is only asserted or assumed, so that it is true in CUDA.
static bool isTakenAsTrue(const Token &Name) {
  return Name.previous().is("(") &&
         Name.previous(2).isOneOf({"assert", "__builtin_assume", "__assume"});
}

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.vendorUses("__isGlobal"))
    if (!isTakenAsTrue(*Use) &&
        isCompiledWith(Ctx, [&](const SyntaxFile &File) {
          return pointsToConstant(File, Ctx);
        }))
      Ctx.warn(Use->Range,
               "on AMD '__isGlobal' is true of '__constant__' data too; "
               "compare the pointer with that data's address first");
}

extern const Rule IntrinsicConstantSpace{
    .Id = "intrinsic-constant-space",
    .Summary = "Reports __isGlobal where it may be given constant memory",
    .Documentation = R"(
AMD GPUs keep `__constant__` data in global memory, so no test of a pointer tells the
two apart. `__isGlobal` gets a warning if the code that is compiled with it takes the
address of such data.

```cuda
__constant__ float table[16];
bool is_global = __isGlobal(table);  // false in CUDA, true on AMD
```
)",
    .Check = check,
};

} // namespace hipshift::rules
