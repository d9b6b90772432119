//===- MathMinMax.cpp - CUDA's overloads of min and max -------------------===//

#include "Facts/Records/Names.h"
#include "Mappings/VectorNames.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Namespaces.h"

namespace hipshift::rules {

static bool promotesToInt(const TypeFact &T) {
  return (T.isNumber() && T.What != TypeFact::Kind::Floating && T.Bits < 32) ||
         T.Name == "int";
}

/// HIP's device overloads are right for equal types and for float with double.
static bool worksOnDevice(const TypeFact &A, const TypeFact &B) {
  using enum TypeFact::Kind;
  return (A.Name == B.Name && A.What != Enum) ||
         (A.What == Floating && B.What == Floating) ||
         ((A.What == Enum || B.What == Enum) && promotesToInt(A) &&
          promotesToInt(B));
}

/// HIP's only host overload takes int, but std's is right for equal integers.
static bool worksOnHost(const TypeFact &A, const TypeFact &B, bool SeesStd) {
  return (promotesToInt(A) && promotesToInt(B)) ||
         (SeesStd && A.isInteger() && A.Name == B.Name);
}

/// A plain literal beside an unsigned operand, which a `u` makes its equal.
static const Token *literalToSuffix(const Call &C, const Facts &Known) {
  const auto Has = [&](TokenRange Argument, StringRef Type) {
    return Known.type(Argument).always(
        [&](const TypeFact &T) { return T.Name == Type; });
  };
  for (int Side : {0, 1})
    if (TokenRange Signed = C.Arguments[Side];
        Signed.size() == 1 && Signed[0].What == Token::Kind::Number &&
        Has(Signed, "int") && Has(C.Arguments[1 - Side], "unsigned int"))
      return &Signed[0];
  return nullptr;
}

/// CUDA's function is called, so a class among the operands converts to a
/// number. `+` makes it do so before HIP chooses an overload.
static bool convertsClass(const Call &C, RuleContext &Ctx) {
  Fix Remedy = callHelper(*C.Name, "hipshift/minmax.h");
  for (TokenRange Argument : C.Arguments)
    if (Ctx.facts().type(Argument).always([](const TypeFact &T) {
          return T.What == TypeFact::Kind::Record &&
                 T.Name.starts_with("struct ");
        }))
      Remedy.wrap(Argument, "+(", ")");
  if (Remedy.Edits.size() == 1)
    return false;
  Ctx.rewrite(C.Name->Range,
              "HIP's '" + C.Name->Text + "' converts a class in another way",
              Remedy);
  return true;
}

/// Whether `using std::Name` hides CUDA's function only in some builds.
static bool hasOptionalUsing(StringRef Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name), [&](const Token *Use) {
      return File->branchOf(*Use) && Use->next().is(";") &&
             Use->previous(2).is("std");
    });
  });
}

static void checkCall(RuleContext &Ctx, const Call &C) {
  const Token &Name = *C.Name;
  const bool OnHost = mayRunOnHost(Ctx, Name),
             OnDevice = mayRunOnDevice(Ctx, Name);
  const bool SeesStd = OnHost && usesStd(Ctx, Name.Text);
  const Fact<Operands> Pairs = Ctx.facts().at<Operands>(Name);
  const Fact<NameUse> Callee = Ctx.facts().at<NameUse>(Name);
  if (Callee.always(std::mem_fn(&NameUse::IsProjects)) &&
      !hasOptionalUsing(Name.Text, Ctx.unit()))
    return;
  if (Callee.known() && C.IsCertain && convertsClass(C, Ctx))
    return;
  const auto IsRight = [&](const Operands &Pair, bool AskDevice) {
    if (llvm::any_of(Pair.Items, [](const OperandFact &O) {
          return O.Type && !O.Type->isNumber();
        }))
      return true; // It calls an overload of the project's.
    if (Pair.Items.size() != 2 || !Pair.Items[0].Type || !Pair.Items[1].Type)
      return !OnHost && !AskDevice;
    const TypeFact &A = *Pair.Items[0].Type, &B = *Pair.Items[1].Type;
    return (!OnHost || worksOnHost(A, B, SeesStd)) &&
           (!AskDevice || worksOnDevice(A, B));
  };
  if (Pairs.always(
          [&](const Operands &Pair) { return IsRight(Pair, OnDevice); }))
    return;

  Fix Remedy = callHelper(Name, "hipshift/minmax.h");
  if (!OnHost && C.IsCertain)
    if (const Token *Literal = literalToSuffix(C, Ctx.facts()))
      Remedy = Fix().replace(*Literal, Literal->Text + "u");
  const bool HostIsRight = !OnHost || Pairs.always([&](const Operands &Pair) {
    return IsRight(Pair, /*AskDevice=*/false);
  });
  Ctx.rewrite(Name.Range,
              "HIP's '" + Name.Text + "' " +
                  (HostIsRight
                       ? "compares operands of different types as double"
                       : "takes only int on the host"),
              Remedy);
}

/// Whether \p D may be a macro, or a function that numbers can be passed to.
static bool takesNumbers(const Declaration &D, const TranslationUnit &Unit) {
  const Function *F = D.File->functionOf(*D.Name);
  if (!F || F->Name != D.Name || !F->Parameters)
    return D.What == Declaration::Kind::Macro;
  const Token &First = F->Parameters->next();
  const Token &Type = First.is("const") ? First.next() : First;
  return !Type.next().is("<") &&
         !llvm::all_of(resolveType(Unit, Type.Text), [&](StringRef Name) {
           return isVectorName(Name) || Name == "__half2" ||
                  Name == "__nv_bfloat162";
         });
}

/// Whether \p Name competes with the project's overloads in a template, and the
/// instantiations pass it nothing but numbers, which CUDA's function takes.
static bool getsOnlyNumbers(const Token &Name, const RuleContext &Ctx) {
  const Fact<Operands> Pairs = Ctx.facts().at<Operands>(Name);
  const auto Has = [&](bool Number) {
    return Pairs.ever([&](const Operands &Pair) {
      return llvm::any_of(Pair.Items, [&](const OperandFact &O) {
        return O.Type && O.Type->isNumber() == Number;
      });
    });
  };
  // `::min` passes over the overloads in namespaces, whatever it is given.
  const bool MayBeVendors =
      Name.previous().is("::") ||
      (Has(true) && Ctx.facts().at<NameUse>(Name).ever(
                        [](const NameUse &Use) { return !Use.IsProjects; }));
  return Ctx.isOpen(Name) && !isQualified(Name) && !Ctx.file().macroOf(Name) &&
         MayBeVendors && !Has(false) &&
         llvm::none_of(
             Ctx.unit().declarations(Name.Text),
             [&](const Declaration &D) { return takesNumbers(D, Ctx.unit()); });
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : {"min", "max"}) {
    if (Ctx.file().uses(Name).empty() || !hasNvccCode(Ctx))
      continue;
    SmallVector<Call, 0> Calls = vendorCalls(Ctx, Name);
    for (const Token *Use : Ctx.file().uses(Name))
      if (const std::optional<Call> C = parseCall(*Use);
          C && getsOnlyNumbers(*Use, Ctx) && !mayCallVendor(Ctx, *Use))
        Calls.push_back(*C);
    for (const Call &C : Calls)
      if ((C.Arguments.size() == 2 || !C.IsCertain) &&
          isSeenByNvcc(Ctx, *C.Name))
        checkCall(Ctx, C);
  }
}

extern const Rule MathMinMax{
    .Id = "math-min-max",
    .Summary = "Keeps CUDA's overloads of min and max",
    .Documentation = R"(
nvcc gives host and device code `min` and `max` for every arithmetic type, and
compares a signed with an unsigned operand as unsigned. On the host HIP has only
the `int` overload, which silently truncates. On the device it converts operands
of different types to `double`, so that `min(-1, 1u)` is -1.0 rather than 1.

```cuda
size_t n = min(bytes, limit);            // before, on the host
size_t n = hipshift::min(bytes, limit);  // after
```

In device code a literal takes a suffix instead, as in `min(i, 32u)`. Calls that
are right in HIP stay as they are. Where a type is unknown, the helper is used; it
passes types other than numbers on to the program's own overloads.
)",
    .Check = check,
};

} // namespace hipshift::rules
