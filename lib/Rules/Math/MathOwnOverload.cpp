//===- MathOwnOverload.cpp - The program's own sqrt, fma and kin ----------===//

#include "Mappings/VectorNames.h"
#include "RuleKit/SupportIncludes.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"
#include "Syntax/Linkage.h"
#include "Syntax/OwnHead.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/own_math.h";
constexpr StringLiteral Mark = "HIPSHIFT_OWN_MATH";

/// AMD's optimiser takes functions of these names for OpenCL's, and replaces
/// their calls. CUDA has the first ones for built-in types.
constexpr StringLiteral ReplacedOverloads =
    "ceil copysign cos exp exp2 fabs floor fma fmax fmin ldexp log log10 log2 "
    "pow rint round sin sqrt trunc";
constexpr StringLiteral ReplacedNames = "mad pown powr rootn";

/// The functions that HIP overloads for any mix of arithmetic types.
constexpr StringLiteral Promoting =
    "atan2 copysign fdim fma fmax fmin fmod hypot isgreater isgreaterequal "
    "isless islessequal islessgreater isunordered max min nextafter pow "
    "remainder remquo";

constexpr StringLiteral HalfTypes[] = {
    "__half", "half", "nv_half", "__nv_half", "__nv_bfloat16", "nv_bfloat16"};

static bool isHalf(StringRef Type) {
  return llvm::is_contained(HalfTypes, Type);
}

/// Whether the project may pass a half type to \p F.
static bool mayTakeHalf(const Function &F, const RuleContext &Ctx) {
  if (F.Head.front().is("template"))
    return isCompiledWith(Ctx, [](const SyntaxFile &File) {
      return llvm::any_of(
          HalfTypes, [&](StringRef Type) { return !File.uses(Type).empty(); });
    });
  return llvm::any_of(contentsOf(*F.Parameters), [&](const Token &T) {
    return T.isIdentifier() &&
           llvm::any_of(resolveType(Ctx.unit(), T.Text), isHalf);
  });
}

/// The class among the parameters of \p F that converts to several built-in
/// types, or null.
static const Token *findAmbiguousClass(const Function &F,
                                       const TranslationUnit &Unit) {
  const auto ConvertsInSeveralWays = [](const Declaration &D) {
    return D.What == Declaration::Kind::Class &&
           llvm::count_if(D.File->outline().Functions,
                          [&](const Function &Own) {
                            const Token *Brace = Own.Name->enclosing();
                            const Scope *In =
                                Brace ? D.File->scopeOpenedBy(*Brace) : nullptr;
                            return In && In->Name == D.Name->Text &&
                                   Own.Name->is("operator") &&
                                   isBuiltinType(Own.Name->next()) &&
                                   !mentions(Own.Head, "explicit");
                          }) > 1;
  };
  for (const Token &T : contentsOf(*F.Parameters))
    if (T.isIdentifier() &&
        llvm::any_of(Unit.declarations(T.Text), ConvertsInSeveralWays))
      return &T;
  return nullptr;
}

static void checkPromoting(const Function &F, RuleContext &Ctx) {
  const auto Fails = [&](StringRef Type) {
    return ("HIP's template '" + F.Name->Text + "' fails on " + Type +
            " before this overload can win")
        .str();
  };
  if (mayTakeHalf(F, Ctx) && !includesDirectly(Ctx.file(), Header))
    Ctx.rewrite(F.Name->Range, Fails("a half type"), Fix().include(Header));
  if (const Token *Class = findAmbiguousClass(F, Ctx.unit()))
    Ctx.warn(Class->Range, Fails("a class with several conversions") +
                               "; make all but one of them 'explicit'");
}

/// The functions of \p File that are called \p Name, and are no members.
static SmallVector<const Function *> freeFunctions(StringRef Name,
                                                   const SyntaxFile &File) {
  SmallVector<const Function *> Found;
  for (const Token *Use : File.uses(Name))
    if (const Function *F = File.functionOf(*Use);
        F && F->Name == Use && F->qualifier().empty() &&
        (isAtNamespaceScope(*Use) || mentions(F->Head, "friend")))
      Found.push_back(F);
  return Found;
}

/// Whether the symbol of \p F looks like one of OpenCL's, and its result may
/// travel as one floating-point number.
static bool looksLikeOpenCl(const Function &F, bool NeedsClass,
                            const TranslationUnit &Unit) {
  const TokenRange Head = ownHead(F, Unit);
  const Token *Scope = F.Name->enclosing();
  if (Scope && mentions(Head, "friend"))
    Scope = Scope->enclosing();
  const List Parameters = splitList(contentsOf(*F.Parameters));
  const auto Is = [&](const Token &Word, auto Test) {
    return llvm::all_of(resolveType(Unit, Word.Text), Test);
  };
  const auto TakesClass = [&](TokenRange Parameter) {
    const TokenRange Type = Parameter.drop_while(isSpecifier);
    return !Type.empty() && !Is(Type.front(), isArithmeticName);
  };
  const auto IsSafeResult = [](StringRef Type) {
    return isVectorName(Type) ||
           (isArithmeticName(Type) && Type != "float" && Type != "double");
  };
  return !Scope && !mentions(Head, "template") &&
         !Unit.canExpandTo(Head, "static") && !Parameters.Items.empty() &&
         !mentions(Parameters.Items.front(), "&") &&
         !Is(F.Name->previous(), IsSafeResult) &&
         (!NeedsClass || llvm::any_of(Parameters.Items, TakesClass));
}

static void checkReplaced(StringRef Name, bool NeedsClass, RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  // The mark must be on the first declaration, which may lack the qualifiers.
  const auto HasOneForDevice = [&](const SyntaxFile &File) {
    return llvm::any_of(freeFunctions(Name, File), [&](const Function *F) {
      return Unit.canExpandTo(F->Head, "__device__");
    });
  };
  for (const Function *F : freeFunctions(Name, Ctx.file())) {
    if (mentions(F->Head, Mark) || !looksLikeOpenCl(*F, NeedsClass, Unit) ||
        !isCompiledWith(Ctx, HasOneForDevice))
      continue;
    const Token *Place = ownHead(*F, Unit).begin();
    while (Place->InDirective || Place->Branch != F->Name->Branch ||
           Place->is("["))
      Place = Place->is("[") ? &Place->afterGroup() : Place + 1;
    Ctx.rewrite(F->Name->Range,
                "AMD's optimiser would take this '" + Name +
                    "' for its own, and replace the calls",
                Fix().insert(Place->Range.Begin, Mark + " ").include(Header));
  }
}

static void check(RuleContext &Ctx) {
  for (StringRef Name : llvm::split(Promoting, ' '))
    for (const Function *F : freeFunctions(Name, Ctx.file()))
      checkPromoting(*F, Ctx);
  for (StringRef Name : llvm::split(ReplacedOverloads, ' '))
    checkReplaced(Name, /*NeedsClass=*/true, Ctx);
  for (StringRef Name : llvm::split(ReplacedNames, ' '))
    checkReplaced(Name, /*NeedsClass=*/false, Ctx);
}

extern const Rule MathOwnOverload{
    .Id = "math-own-overload",
    .Summary = "Keeps the program's own overloads of math functions working",
    .Documentation = R"(
AMD's optimiser knows math functions by their symbols. Clang 19 takes a global
`sqrt(Fixed)` for the real one, and silently replaces its calls; later versions still do
that to a `mad` or `pown` on floats. A mark gives the function another symbol on the
device.

```cuda
__device__ float sqrt(Fixed x);                    // before
HIPSHIFT_OWN_MATH __device__ float sqrt(Fixed x);  // after
```

HIP's templates for `fma`, `pow`, `max` and their kin fail on a class with several
implicit conversions to numbers, even where the program's overload would win.
`hipshift/own_math.h` mends that for `half` and bfloat16. Any other such class gets a
warning. A function that a macro declares is not seen.
)",
    .Check = check,
};

} // namespace hipshift::rules
