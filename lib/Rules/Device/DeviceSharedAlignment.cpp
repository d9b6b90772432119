//===- DeviceSharedAlignment.cpp - Where dynamic shared memory starts -----===//

#include "RuleKit/PortableEdits.h"
#include "Syntax/OwnHead.h"
#include "Syntax/Routines.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

namespace {

struct DynamicArray {
  const Token *Shared, *Name;
};

} // namespace

static bool isExtern(const Token &Shared) {
  return Shared.previous().is("extern") || Shared.previous(2).is("extern") ||
         Shared.next().is("extern");
}

/// Nothing if the declaration is no such array, or is aligned already.
static std::optional<DynamicArray> parseDynamicArray(const Token &Shared) {
  if (!isExtern(Shared) || Shared.previous().is(")"))
    return std::nullopt;
  for (const Token &T : statementFrom(Shared)) {
    if (T.Text.contains_insensitive("align") ||
        T.isOneOf(
            {"float4", "int4", "uint4", "double2", "ulong2", "ulonglong2"}))
      break;
    if (T.is("[") && T.next().is("]") && !T.next(2).is("__attribute__"))
      return DynamicArray{&Shared, &T.previous()};
  }
  return std::nullopt;
}

/// Whether more than single elements are used, so that a cast can widen them.
static bool escapes(const DynamicArray &Array, const RuleContext &Ctx) {
  const Function *Around = Ctx.file().functionOf(*Array.Name);
  if (!Around)
    return true;
  return llvm::any_of(Ctx.file().uses(Array.Name->Text), [&](const Token *Use) {
    if (Use == Array.Name || !holds(Around->tokens(), *Use))
      return false;
    // A cast or a macro may take an element by reference.
    const Token &Before = Use->previous(2);
    return !Use->next().is("[") || Use->previous().is("&") ||
           (Use->previous().isOneOf({"(", ")"}) &&
            (Before.isOneOf({">", "&"}) ||
             !Ctx.unit().macros(Before.Text).empty()));
  });
}

static bool isStatic(const Token &T) {
  return T.is("__shared__") && !isExtern(T) && !T.previous().is("define");
}

/// Whether \p Code, or a function or macro that it uses, has a static variable.
static bool reachesStatic(TokenRange Code, const SyntaxFile &File,
                          const TranslationUnit &Unit,
                          llvm::SmallPtrSetImpl<const Token *> &Seen) {
  return llvm::any_of(Code, [&](const Token &T) {
    return isStatic(T) ||
           llvm::any_of(calleesAt(T, File, Unit), [&](const Routine &R) {
             return Seen.insert(R.Name).second &&
                    reachesStatic(R.Body, *R.File, Unit, Seen);
           });
  });
}

/// Whether a static variable may lie before \p Array.
static bool followsStatics(const DynamicArray &Array, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  const Function *Around = Ctx.file().functionOf(*Array.Name);
  const bool IsInKernel =
      Around && Unit.canExpandTo(ownHead(*Around, Unit), "__global__");
  // A kernel's calls show what functions have, but not what a file has.
  const auto HasStatic = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses("__shared__"), [&](const Token *T) {
      return isStatic(*T) &&
             (!IsInKernel || (!T->InDirective && !File->functionOf(*T)));
    });
  };
  if (llvm::any_of(Unit.files(), HasStatic))
    return true;
  llvm::SmallPtrSet<const Token *, 16> Seen;
  return IsInKernel
             ? reachesStatic(Around->tokens(), Ctx.file(), Unit, Seen)
             : llvm::any_of(Unit.tree().compiledWith(Ctx.file()), HasStatic);
}

static void check(RuleContext &Ctx) {
  SmallVector<DynamicArray> Arrays;
  llvm::StringSet<> Misplaced;
  for (const Token *Shared : Ctx.file().uses("__shared__"))
    if (const std::optional<DynamicArray> Array = parseDynamicArray(*Shared)) {
      Arrays.push_back(*Array);
      if (escapes(*Array, Ctx) && followsStatics(*Array, Ctx))
        Misplaced.insert(Array->Name->Text);
    }
  // Arrays of one name are one variable, which any of them may align.
  constexpr StringLiteral Alignment = "__align__(16)";
  for (const DynamicArray &Array : Arrays)
    if (Misplaced.contains(Array.Name->Text))
      Ctx.rewrite(Array.Name->Range,
                  "on AMD, dynamic shared memory follows the static variables "
                  "with only its element's alignment",
                  Fix().insert(Array.Shared->Range.End,
                               " " + (Ctx.target().IsPortable
                                          ? portable::ifAmd(Alignment)
                                          : Alignment.str())));
}

extern const Rule DeviceSharedAlignment{
    .Id = "device-shared-alignment",
    .Summary = "Starts dynamic shared memory at a multiple of 16 bytes",
    .Documentation = R"(
nvcc aligns an `extern __shared__` array to 16 bytes, and programs cast it to wider
types. Clang puts it right behind the kernel's static shared variables.

```cuda
extern __shared__ char pool[];                // before
extern __shared__ __align__(16) char pool[];  // after
```

An array stays as it is if no static variable can precede it, or if it is only
indexed.
)",
    .Check = check,
};

} // namespace hipshift::rules
