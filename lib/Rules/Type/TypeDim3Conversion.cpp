//===- TypeDim3Conversion.cpp - Between dim3, uint3 and threadIdx ---------===//

#include "Facts/Records/Names.h"
#include "Facts/Records/Vectors.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Expander.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/dim3.h";
constexpr StringRef Builtins[] = {"threadIdx", "blockIdx", "blockDim",
                                  "gridDim"};

/// The one of Builtins that \p Value is or expands to, or nothing.
static std::string builtinOf(TokenRange Value, RuleContext &Ctx) {
  const Words All = Expander(Ctx.unit(), 0, Builtins).expand(toWords(Value));
  if (All.empty() || All.size() != 1U + (All.front().Text == "::") ||
      !llvm::is_contained(Builtins, All.back().Text))
    return "";
  const std::string &Name = All.back().Text;
  const auto Hides = [&](const Declaration &D) {
    return (!D.IsLocal && !D.In) || D.isVisibleAt(Value.back());
  };
  const bool IsCudas =
      Value.back().is(Name)
          ? Ctx.isVendorName(Value.back()) &&
                !Ctx.facts()
                     .at<NameUse>(Value.back())
                     .ever(std::mem_fn(&NameUse::IsProjects))
          : llvm::none_of(Ctx.unit().declarations(Name), Hides) &&
                !Ctx.unit().usesVaryingMacro(Value);
  return IsCudas ? Name : "";
}

static bool isBuiltin(TokenRange Value, RuleContext &Ctx) {
  return !builtinOf(Value, Ctx).empty();
}

static bool isConverted(TokenRange Value) {
  const Token &Open = Value[0].previous(Value[0].previous().is("::") ? 2 : 1);
  return Open.is("(") && Value.end()->is(")") &&
         Open.previous().isOneOf({"dim3", "to_uint3", "sizeof"});
}

/// Whether \p Open is the second parenthesis in `HIPSHIFT_IF_AMD(f)(`.
static bool opensAmdCall(const Token &Open) {
  const Token *Callee = Open.previous().partner();
  return Open.is("(") && Callee && Callee->previous().is("HIPSHIFT_IF_AMD");
}

static void convert(TokenRange Value, StringRef Type, RuleContext &Ctx) {
  if (Value.front().is("HIPSHIFT_IF_AMD") || opensAmdCall(Value.front()) ||
      opensAmdCall(Value.front().previous()))
    return;
  // Even a call that does nothing makes nvcc order instructions differently.
  std::string Helper = ("hipshift::to_" + Type).str();
  if (Ctx.target().IsPortable)
    Helper = portable::ifAmd(Helper);
  Ctx.rewrite(spanOf(Value),
              "HIP does not convert this to '" + Type + "' implicitly",
              Fix().wrap(Value, Helper + "(", ")").include(Header));
}

static void makeDim3(TokenRange Builtin, RuleContext &Ctx) {
  Ctx.rewrite(spanOf(Builtin),
              "'" + builtinOf(Builtin, Ctx) + "' is no 'dim3' in HIP",
              Fix().wrap(Builtin, "dim3(", ")"));
}

static void checkUse(TokenRange Value, Dim3Use Use, RuleContext &Ctx) {
  using enum Dim3Use::Kind;
  StringRef Type = Use.What == ToUint3 ? "uint3" : "dim3";
  if (Use.What == Deduced) {
    if (isBuiltin(Value, Ctx) && !isConverted(Value))
      makeDim3(Value, Ctx);
  } else if (Use.IsInMacro) {
    Ctx.error(spanOf(Value), "this macro converts a value to '" + Type +
                                 "', which HIP does not do implicitly; "
                                 "build it from its components");
  } else if (Use.What == ToUint3 || !isBuiltin(Value, Ctx)) {
    convert(Value, Type, Ctx);
  }
}

static bool takesAddress(const Token &Name) {
  return Name.previous().is("&") &&
         (Name.previous(2).isOneOf({"(", "=", ",", "{", "return"}) ||
          (Name.previous(2).is(")") && Name.previous(3).is("*")));
}

/// Whether \p Name may be pasted or quoted rather than evaluated.
static bool isMereWord(const Token &Name, RuleContext &Ctx) {
  if (Name.InDirective) {
    const Macro *Around = Ctx.file().macroOf(Name);
    if (!Around || !holds(Around->Body, Name) || Around->Body.size() == 1 ||
        isBuiltin(Around->Body, Ctx))
      return true;
  }
  const Token *Open = Name.enclosing();
  return Open &&
         llvm::any_of(Ctx.unit().macros(Open->previous().Text), [&](auto M) {
           return mentions(M.Definition->Body, "##") &&
                  Name.previous().isOneOf({"(", ","}) &&
                  Name.next().isOneOf({",", ")"});
         });
}

static void check(RuleContext &Ctx) {
  llvm::SmallSetVector<StringRef, 4> Spellings(llvm::from_range, Builtins);
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Macro &M : File->directives().Macros)
      if (!M.IsFunctionLike && !Ctx.file().uses(M.Name->Text).empty() &&
          !llvm::is_contained(Builtins, M.Name->Text) &&
          isBuiltin(*M.Name, Ctx))
        Spellings.insert(M.Name->Text);
  SmallVector<const Token *> Whole;
  for (StringRef Builtin : Spellings)
    for (const Token *Name : Ctx.file().uses(Builtin)) {
      if ((Name->next().is(".") && !takesAddress(*Name)) ||
          isConverted(*Name) ||
          Ctx.unit().spaceOf(*Name) == ExecutionSpace::Host ||
          !Ctx.isOpen(*Name) || !isBuiltin(*Name, Ctx))
        continue;
      if (!takesAddress(*Name))
        Whole.push_back(Name);
      else if (!Name->InDirective)
        Ctx.error(Name->Range, "'" + Builtin +
                                   "' has no storage in HIP; copy it to a "
                                   "variable, and take the address of that");
    }
  llvm::SmallPtrSet<const Token *, 8> Seen;
  for (const auto &[Value, Use] : Ctx.facts().seen<Dim3Use>())
    if (Seen.insert(&Value.back()).second)
      checkUse(Value, Use, Ctx);
  // Giving a built-in its type in CUDA is right in any context.
  for (const Token *Name : Whole) {
    if (Seen.contains(Name) || isMereWord(*Name, Ctx))
      continue;
    TokenRange Builtin =
        tokensFrom(Name->previous(Name->previous().is("::")), *Name);
    if (builtinOf(*Name, Ctx).ends_with("Idx"))
      convert(Builtin, "uint3", Ctx);
    else if (Name->previous(3).is("auto") && Name->previous().is("="))
      makeDim3(Builtin, Ctx);
  }
}

extern const Rule TypeDim3Conversion{
    .Id = "type-dim3-conversion",
    .Summary = "Converts between threadIdx, uint3 and dim3 explicitly",
    .Documentation = R"(
In CUDA `threadIdx` and `blockIdx` are `uint3`s, `blockDim` and `gridDim` are
`dim3`s, and each type converts to the other. In HIP the four are empty objects
that convert only to `dim3`, and a copy made by `auto` or a template is no value:
it reads the index of whichever thread uses it.

```cuda
uint3 t = threadIdx;  auto size = blockDim;  // before
uint3 t = hipshift::to_uint3(threadIdx);  auto size = dim3(blockDim);  // after
```

A macro that stands for one of the four is treated like it. `dim3 d = blockDim`
works, and stays. Taking the address of one of the four is an error. A conversion
of a value whose type depends on a template parameter is not seen;
`translate --compile` finds it.
)",
    .Check = check,
};

} // namespace hipshift::rules
