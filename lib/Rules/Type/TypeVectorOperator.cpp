//===- TypeVectorOperator.cpp - Operators that meet HIP's own -------------===//

#include "RuleKit/Guards.h"
#include "Rules/Type/Detail/NamedOperators.h"

namespace hipshift::rules {
namespace {

using enum Operand::Kind;

/// How HIP's own operator would get in the way.
enum class Clash {
  None,
  Tie,        ///< Both match equally well.
  Conversion, ///< HIP's wins if the scalar needs a conversion.
  Template,   ///< HIP's is the more specialised.
};

/// The operators and conversions of other files too, since each file must come
/// to the same decision about an operator that several declare.
struct Project {
  std::vector<UserOperator> Operators;
  /// Vector types to which some class converts implicitly.
  SmallVector<std::string> ConversionTargets;
  /// Operators that are named, as in `using math::operator+`.
  SmallVector<StringRef> NamedSymbols;

  Project(const RuleContext &Ctx, ArrayRef<const SyntaxFile *> Others) {
    for (const SyntaxFile *File : Ctx.unit().files())
      add(Ctx, *File);
    for (const SyntaxFile *File : Others)
      if (File->path() != Ctx.file().path() &&
          !llvm::is_contained(Ctx.unit().files(), File))
        add(Ctx, *File);
  }

  void add(const RuleContext &Ctx, const SyntaxFile &File) {
    llvm::append_range(Operators, findOperators(Ctx, File));
    for (const Token *Keyword : File.uses("operator")) {
      if (File.isFenced(Keyword->Range) && File.path().contains("/hipshift/"))
        continue; // A support header from an earlier run.
      const Function *Around = File.functionOf(*Keyword);
      if (Keyword->next().isIdentifier())
        llvm::append_range(ConversionTargets,
                           resolveType(Ctx.unit(), Keyword->next().Text));
      else if ((Keyword->previous().is("::") && !Keyword->next(2).is("(")) ||
               (Around && Around->Name != Keyword &&
                !Keyword->previous().isOneOf({".", "->"})))
        NamedSymbols.push_back(Keyword->next().Text);
    }
  }

  bool hasConversionTo(const UserOperator &Op) const {
    return llvm::any_of(Op.Operands, [&](const Operand &O) {
      return O.What == Vector &&
             llvm::is_contained(ConversionTargets, O.Resolved.front());
    });
  }

  bool isDeclaredElsewhere(const UserOperator &Op) const {
    return llvm::any_of(Operators, [&](const UserOperator &Other) {
      return !Other.Body && Other.Keyword != Op.Keyword &&
             Other.symbol() == Op.symbol() &&
             std::ranges::equal(Op.Operands, Other.Operands, &Operand::mayBe);
    });
  }
};

} // namespace

constexpr StringLiteral Header = "hipshift/operators.h";

static bool has(const UserOperator &Op, Operand::Kind What) {
  return llvm::any_of(Op.Operands,
                      [&](const Operand &O) { return O.What == What; });
}

static bool isOneOf(const UserOperator &Op,
                    std::initializer_list<StringRef> Symbols) {
  // A macro's parameter can be any of them.
  return Op.Symbol.front().isIdentifier() || Op.Symbol.front().isOneOf(Symbols);
}

static bool hipTakesAnyScalar(const UserOperator &Op) {
  return isOneOf(Op, {"+", "-", "*", "/", "%", "^", "&", "|", "<<", ">>",
                      "==", "!=", "+=", "-=", "*=", "/="});
}

/// Whether \p O is a vector, going by its use where a macro supplies the type.
static bool isVector(const UserOperator &Op, const Operand &O) {
  return O.What == Vector || (O.What == Generic &&
                              (Op.usesComponent(O) ||
                               (Op.isCompound() && &O == Op.Operands.begin())));
}

/// Whether a macro that makes operators is used for types that HIP has some on.
static bool servesVectors(const RuleContext &Ctx, const UserOperator &Op) {
  const Macro &M = *Op.File->macroOf(*Op.Keyword);
  auto NamesVector = [&](const Token &T) {
    if (T.previous().is("##"))
      return T.isOneOf({"2", "3", "4"});
    return T.isIdentifier() &&
           llvm::any_of(resolveType(Ctx.unit(), T.Text), [](StringRef Type) {
             return parseVectorName(Type) || Type == "__half2" ||
                    Type == "__nv_bfloat162";
           });
  };
  if (llvm::any_of(M.Body, NamesVector))
    return true;
  auto HasVectorUse = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(M.Name->Text), [&](const Token *Use) {
      std::optional<Call> Made = parseCall(*Use);
      // Another macro that passes its own parameter on may be given anything.
      return Made && Use->Range != M.Name->Range &&
             (llvm::any_of(Made->tokens(), NamesVector) ||
              (Use->InDirective && namesVectorType(*File)));
    });
  };
  return HasVectorUse(&Ctx.file()) ||
         llvm::any_of(Ctx.unit().tree().inputs(), HasVectorUse);
}

static Clash findClash(const RuleContext &Ctx, const UserOperator &Op) {
  const Operand &Left = Op.Operands.front(), &Right = Op.Operands.back();
  if (Op.isInMacro() && has(Op, Generic) && !servesVectors(Ctx, Op))
    return Clash::None;
  if (Op.IsTemplate && !Op.isInMacro()) {
    if (Left.What == Vector && Right.What == Generic)
      return Op.isCompound() ? Clash::Tie : Clash::None;
    bool IsForVectors = llvm::any_of(Op.Operands, [&](const Operand &O) {
      return O.What == Generic && Op.usesComponent(O);
    });
    return IsForVectors && !has(Op, Other) && !has(Op, Vector) &&
                   hipTakesAnyScalar(Op) && namesVectorType(Ctx.unit())
               ? Clash::Template
               : Clash::None;
  }
  if (Op.Symbol.front().isOneOf({"++", "--"}))
    return Left.What <= SmallFloat ? Clash::Tie : Clash::None;
  if (Left.mayBe(Right)) {
    // HIP's other operators on vectors are templates, which lose a tie.
    bool Ties = Left.What == SmallFloat || Left.What == Generic ||
                (Left.What == Vector && Op.Operands.size() == 2 &&
                 isOneOf(Op, {"*", "/", "+=", "-=", "*=", "/="}));
    return Ties ? Clash::Tie : Clash::None;
  }
  if (isVector(Op, Left) == isVector(Op, Right) || !hipTakesAnyScalar(Op) ||
      mentions(Op.specifiers(), "friend") || Op.IsTemplate ||
      (Op.isCompound() && !isVector(Op, Left)))
    return Clash::None;
  const Operand &Scalar = isVector(Op, Left) ? Right : Left;
  return llvm::is_contained({Arithmetic, Stream, Generic, SmallFloat},
                            Scalar.What)
             ? Clash::Conversion
             : Clash::None;
}

static bool startsDeclaration(const UserOperator &Op) {
  const Token &Before = Op.First->previous();
  return Before.isEnd() || Before.isOneOf({";", "{", "}"});
}

/// Whether HIP's operator can take over, leaving other operators aside.
static bool hasTwinInHip(const UserOperator &Op, const Project &All) {
  return isComponentWise(Op) && startsDeclaration(Op) &&
         canGuard(tokensFrom(*Op.First, *Op.Last)) &&
         !mentions(Op.specifiers(), "constexpr") &&
         !mentions(Op.specifiers(), "friend") &&
         !llvm::is_contained(All.NamedSymbols, Op.symbol()) &&
         !All.hasConversionTo(Op) && !All.isDeclaredElsewhere(Op);
}

/// Whether \p Kept would get the calls of \p Op if that were gone: as the best
/// match that is left, or because HIP's operator is written in terms of it.
static bool couldTakeOver(const UserOperator &Kept, const UserOperator &Op) {
  if (Kept.Operands.size() != Op.Operands.size() ||
      !(isOneOf(Kept, {Op.symbol()}) ||
        (Op.symbol() == "!=" && Kept.symbol() == "==")))
    return false;
  bool HipCallsIt = Op.isCompound() || Op.Symbol.front().isOneOf({"==", "!="});
  // One for two values of any one type cannot take a vector and a scalar.
  if (!HipCallsIt && has(Kept, Generic) &&
      Kept.Operands.front().mayBe(Kept.Operands.back()) &&
      !Op.Operands.front().mayBe(Op.Operands.back()))
    return false;
  return std::ranges::equal(
      Kept.Operands, Op.Operands, [&](const Operand &K, const Operand &O) {
        if (K.What == Generic || K.mayBe(O))
          return true;
        return O.What == Arithmetic &&
               (K.What == Arithmetic || K.What == SmallFloat ||
                (HipCallsIt && llvm::any_of(Op.Operands, [&](const Operand &V) {
                   return K.mayBe(V);
                 })));
      });
}

static bool isRedundant(const UserOperator &Op, const Project &All) {
  return hasTwinInHip(Op, All) &&
         llvm::none_of(All.Operators, [&](const UserOperator &Kept) {
           return couldTakeOver(Kept, Op) && !hasTwinInHip(Kept, All) &&
                  Kept.File->platformOf(*Kept.Keyword) != Platform::NvidiaOnly;
         });
}

static Span nameOf(const UserOperator &Op) {
  return spanOf(tokensFrom(*Op.Keyword, Op.Symbol.back()));
}

/// One #if serves each run of neighbours.
static void guardAll(RuleContext &Ctx, ArrayRef<const UserOperator *> Rest) {
  while (!Rest.empty()) {
    const UserOperator &First = *Rest.consume_front();
    const Token *Last = First.Last;
    for (Last += Last->next().is(";");
         !Rest.empty() && Rest.front()->First == &Last->next();
         Last += Last->next().is(";"))
      Last = Rest.consume_front()->Last;
    Ctx.rewrite(nameOf(First),
                "HIP has this operator already, with the same meaning",
                guard(Ctx.file(), tokensFrom(*First.First, *Last),
                      "#if !defined(__HIP_PLATFORM_AMD__) // HIP has these "
                      "operators on AMD."));
  }
}

static void prefer(RuleContext &Ctx, const UserOperator &Op) {
  if (!mentions(Op.specifiers(), "HIPSHIFT_PREFER"))
    Ctx.rewrite(nameOf(Op), "this operator would be ambiguous with HIP's own",
                Fix()
                    .insert(Op.First->Range.Begin, "HIPSHIFT_PREFER ")
                    .include(Header));
}

static void forwardConversions(RuleContext &Ctx, const UserOperator &Op) {
  if (Op.Last->next().Text.starts_with("HIPSHIFT_CONVERT") || Op.Last->isEnd())
    return;
  const SyntaxFile &File = Ctx.file();
  // The types are copied, so they must be spelled as the output has them.
  auto Spell = [&](const Operand &O) {
    std::vector<Edit> Renames;
    unsigned Base = spanOf(O.Type).Begin;
    for (const Token &T : O.Type)
      if (const NameMapping *M = Ctx.mappings().findName(T.Text);
          M && !Ctx.target().IsPortable && M->isAvailable(Ctx.target().Rocm) &&
          Ctx.isVendorName(T))
        Renames.push_back(
            {{T.Range.Begin - Base, T.Range.End - Base}, M->Hip.str()});
    return applyEdits(File.text(O.Type), Renames);
  };
  StringRef Indent = File.source().indentationAt(Op.First->Range.Begin);
  Ctx.rewrite(
      nameOf(Op),
      "HIP's own operator would win where an operand needs a conversion",
      Fix()
          .insert(Op.Last->Range.End,
                  (Op.isInMacro() ? " \\\n" : "\n") + Indent +
                      "HIPSHIFT_CONVERT_" +
                      (isVector(Op, Op.Operands[0]) ? "RIGHT(" : "LEFT(") +
                      File.text(Op.Symbol) + ", " + Spell(Op.Operands[0]) +
                      ", " + Spell(Op.Operands[1]) + ")")
          .include(Header));
}

static void keepMeaning(RuleContext &Ctx, const UserOperator &Op,
                        const Project &All) {
  switch (findClash(Ctx, Op)) {
  case Clash::None:
    break;
  case Clash::Tie:
    prefer(Ctx, Op);
    break;
  case Clash::Conversion:
    if (!Op.Body || !All.isDeclaredElsewhere(Op))
      forwardConversions(Ctx, Op);
    break;
  case Clash::Template:
    Ctx.warn(nameOf(Op),
             "for vector types, HIP's component-wise operator is chosen over "
             "this template, or is ambiguous with it; unless they compute the "
             "same, make it a named function");
    break;
  }
}

static void check(RuleContext &Ctx) {
  std::vector<UserOperator> Own = findOperators(Ctx, Ctx.file());
  llvm::erase_if(Own, [&](const UserOperator &Op) {
    return !Ctx.isOpen(*Op.Keyword) ||
           !(has(Op, Vector) || findClash(Ctx, Op) != Clash::None);
  });
  if (Own.empty())
    return;

  // What is not inline can be declared by a file that includes nothing.
  const SourceTree &Tree = Ctx.unit().tree();
  bool Exports = llvm::any_of(Own, [&](const UserOperator &Op) {
    return llvm::none_of(
        std::array{"inline", "static", "__forceinline__", "__inline__"},
        [&](StringRef Word) {
          return Ctx.unit().canExpandTo(Op.specifiers(), Word);
        });
  });
  Project All(Ctx,
              Exports ? Tree.inputs().vec() : Tree.compiledWith(Ctx.file()));
  SmallVector<const UserOperator *> Redundant, Clashing, Nameable;
  for (const UserOperator &Op : Own) {
    if (isRedundant(Op, All)) {
      Redundant.push_back(&Op);
      continue;
    }
    if (Op.Body && All.hasConversionTo(Op) && hipTakesAnyScalar(Op) &&
        Op.Operands.size() == 2 && Op.Operands[0].mayBe(Op.Operands[1]) &&
        !isComponentWise(Op))
      Ctx.warn(nameOf(Op),
               "HIP's component-wise operator is chosen over this one where an "
               "operand is a class that converts to the vector type; convert "
               "such operands explicitly");
    if (findClash(Ctx, Op) == Clash::None)
      continue;
    bool CanBeNamed =
        !has(Op, SmallFloat) && !Op.isInMacro() && Op.Body &&
        isOneOf(Op, {"+", "-", "*", "/", "+=", "-=", "*=", "/="}) &&
        !mentions(Op.specifiers(), "HIPSHIFT_PREFER") &&
        !Op.Last->next().Text.starts_with("HIPSHIFT_CONVERT") &&
        !All.isDeclaredElsewhere(Op);
    (CanBeNamed ? Nameable : Clashing).push_back(&Op);
  }

  guardAll(Ctx, Redundant);
  if (std::optional<Fix> Named = nameOperators(Ctx, Nameable))
    Ctx.rewrite(nameOf(*Nameable.front()),
                "HIP has this operator too, and works on each component",
                std::move(*Named));
  else
    llvm::append_range(Clashing, Nameable);
  for (const UserOperator *Op : Clashing)
    keepMeaning(Ctx, *Op, All);
}

extern const Rule TypeVectorOperator{
    .Id = "type-vector-operator",
    .Summary = "Keeps the meaning of your operators on vector types",
    .Documentation = R"(
CUDA's vector and complex types have no operators, so programs define their own.
On AMD they have component-wise ones, which are ambiguous with yours or silently
win over them.

An operator that computes what HIP's does is left to NVIDIA, by an `#if`. Any
other becomes a named function if all its uses can be seen:

```cuda
cuComplex operator*(cuComplex a, cuComplex b);  // before: z = a * b;
hipComplex multiply(hipComplex a, hipComplex b);  // after: z = multiply(a, b);
```

Where they cannot, as in a header, the operator and its uses stay, and macros
from `hipshift/operators.h` make it win:

```cuda
HIPSHIFT_PREFER float2 operator*(float2 a, float2 b) { ... }
float2 operator+(float2 a, float real) { ... }
HIPSHIFT_CONVERT_RIGHT(+, float2, float)  // for `a + 1`, too
```

A template for any vector type, `template <class V> V operator*(V, V)`, cannot
be made to win. It gets a warning if it cannot be named either.
)",
    .Check = check,
};

} // namespace hipshift::rules
