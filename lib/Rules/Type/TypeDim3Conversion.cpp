//===- TypeDim3Conversion.cpp - Between dim3, uint3 and threadIdx ---------===//

#include "Facts/Dim3Uses.h"
#include "Facts/Reach.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuleContext.h"
#include "Syntax/Templates.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/dim3.h";

static bool isBuiltin(TokenRange Value, RuleContext &Ctx) {
  return Value.size() == 1U + Value.front().is("::") &&
         Value.back().isOneOf(
             {"threadIdx", "blockIdx", "blockDim", "gridDim"}) &&
         Ctx.isVendorName(Value.back()) &&
         Ctx.facts().isDeclaredByUser(Value.back()) != true;
}

static bool isConverted(const Token &Name) {
  const Token &Open = Name.previous(Name.previous().is("::") ? 2 : 1);
  return Open.is("(") && Name.next().is(")") &&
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

static void checkUse(const Dim3Use &Use, RuleContext &Ctx) {
  using enum Dim3Use::Kind;
  StringRef Type = Use.What == ToUint3 ? "uint3" : "dim3";
  if (Use.What == Deduced) {
    if (isBuiltin(Use.Tokens, Ctx) && !isConverted(Use.Tokens.back()))
      Ctx.rewrite(spanOf(Use.Tokens),
                  "'" + Use.Tokens.back().Text + "' is no 'dim3' in HIP",
                  Fix().wrap(Use.Tokens, "dim3(", ")"));
  } else if (Use.IsInMacro) {
    Ctx.error(spanOf(Use.Tokens), "this macro converts a value to '" + Type +
                                      "', which HIP does not do implicitly; "
                                      "build it from its components");
  } else if (Use.What == ToUint3 || !isBuiltin(Use.Tokens, Ctx)) {
    convert(Use.Tokens, Type, Ctx);
  }
}

static bool takesAddress(const Token &Name) {
  return Name.previous().is("&") &&
         (Name.previous(2).isOneOf({"(", "=", ",", "{", "return"}) ||
          (Name.previous(2).is(")") && Name.previous(3).is("*")));
}

/// Whether \p Name may be pasted or quoted rather than evaluated.
static bool isMereWord(const Token &Name, const RuleContext &Ctx) {
  if (Name.InDirective) {
    const Macro *Around = Ctx.file().macroOf(Name);
    if (!Around || !holds(Around->Body, Name) || Around->Body.size() == 1)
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

/// The declarations in which a uint3 and a dim3 can meet.
static SmallVector<const Token *> findMeetings(Facts &F) {
  const TranslationUnit &Unit = F.unit();
  std::vector<TokenRange> WithUint3 =
      findReach(F, {"uint3", "make_uint3", "to_uint3"}).Declarations;
  if (WithUint3.empty())
    return {};
  SmallVector<StringRef> Shapes{"dim3", "to_dim3", "cudaLaunchKernel",
                                "cudaLaunchCooperativeKernel"};
  for (const SyntaxFile *File : Unit.files())
    for (const Macro &M : File->directives().Macros)
      if (mentions(M.Body, "blockDim") || mentions(M.Body, "gridDim") ||
          mentions(M.Body, "<<<"))
        Shapes.push_back(M.Name->Text);
  std::vector<TokenRange> WithDim3 = findReach(F, Shapes).Declarations;

  SmallVector<const Token *> Sites;
  for (TokenRange Code : WithDim3)
    if (holds(WithUint3, Code.front()))
      Sites.push_back(Code.begin());
  for (const Launch &L : Unit.file().launches())
    if (holds(WithUint3, L.Open.front()))
      Sites.push_back(L.Open.begin());
  return Sites;
}

static void check(RuleContext &Ctx) {
  SmallVector<const Token *> Whole;
  for (StringRef Builtin : {"threadIdx", "blockIdx", "blockDim", "gridDim"})
    for (const Token *Name : Ctx.file().uses(Builtin)) {
      if ((Name->next().is(".") && !takesAddress(*Name)) ||
          isConverted(*Name) ||
          Ctx.unit().spaceOf(*Name) == ExecutionSpace::Host ||
          !Ctx.isOpen(*Name) || !Ctx.isVendorName(*Name))
        continue;
      if (!takesAddress(*Name))
        Whole.push_back(Name);
      else if (!Name->InDirective)
        Ctx.error(Name->Range, "'" + Builtin +
                                   "' has no storage in HIP; copy it to a "
                                   "variable, and take the address of that");
    }
  SmallVector<const Token *> Sites = findMeetings(Ctx.facts());
  Sites.append(Whole);

  llvm::SmallPtrSet<const Token *, 8> Seen;
  for (const Dim3Use &Use : findDim3Uses(Ctx.facts(), Sites)) {
    Seen.insert(&Use.Tokens.back());
    checkUse(Use, Ctx);
  }
  // In CUDA these two are uint3s, so making them one is right in any context.
  for (const Token *Name : Whole)
    if (Name->Text.ends_with("Idx") && !Seen.contains(Name) &&
        isBuiltin(*Name, Ctx) && !isMereWord(*Name, Ctx))
      convert(tokensFrom(Name->previous(Name->previous().is("::")), *Name),
              "uint3", Ctx);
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

`dim3 d = blockDim` works, and stays. Taking the address of one of the four is an
error. A conversion of a value whose type depends on a template parameter is not
seen; `translate --compile` finds it.
)",
    .Check = check,
};

} // namespace hipshift::rules
