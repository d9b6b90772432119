//===- WarpShuffle.cpp - Shuffles within 32 lanes -------------------------===//

#include "RuleKit/VendorCalls.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"
#include "Rules/Warp/Detail/LaneOffsets.h"
#include "Syntax/Keywords.h"

namespace hipshift::rules {

static bool namesBfloat16(const SyntaxFile &File) {
  // The first test spares most files a lexing.
  return File.source().text().contains("loat16") &&
         llvm::any_of(File.names().keys(), [](StringRef Name) {
           return Name.contains_insensitive("bfloat16");
         });
}

static bool isHalf(const TypeFact &Type) {
  return StringRef(Type.Name).starts_with("__half");
}
static bool isBfloat16(const TypeFact &Type) {
  return StringRef(Type.Name).contains("bfloat16");
}

/// Whether the project has a macro or a function called \p Name.
static bool isRedefined(StringRef Name, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name), [&](const Token *Use) {
      return isDeclaration(*Use, *File) &&
             File->platformOf(*Use) != Platform::NvidiaOnly;
    });
  });
}

/// Whether the compiler will count the arguments as we do.
static bool hasKnownArity(const Call &C, const TranslationUnit &Unit) {
  auto HidesComma = [&](const Token &T) {
    return llvm::any_of(Unit.macros(T.Text), [](const auto &M) {
      List Body = splitList(M.Definition->Body);
      return Body.Items.size() > 1 || !Body.IsCertain;
    });
  };
  return C.IsCertain && llvm::none_of(C.Arguments, [&](TokenRange Argument) {
           return Argument.empty() || HidesComma(Argument.front());
         });
}

static bool isInvalidWidth(TokenRange Operand, RuleContext &Ctx) {
  const auto Exceeds = [](int64_t Value) { return Value < 0 || Value > 32; };
  if (std::optional<int64_t> Value = Ctx.constantValue(Operand))
    return Exceeds(*Value);
  return Operand.front().isOneOf({"-", "~"}) ||
         Ctx.facts().value(Operand).ever(Exceeds);
}

namespace {

/// One of the four shuffles, in one file.
class Shuffle {
public:
  Shuffle(StringRef Plain, RuleContext &Ctx) : Plain(Plain), Ctx(Ctx) {}

  void checkSync(const Token &Name);
  void checkLegacy(const Token &Name);

private:
  /// \p Operands are the value, the lane and perhaps the width.
  bool plainFormIsExact(const Call &C, ArrayRef<TokenRange> Operands);
  bool mayBeVendorOverload(const Token &Name, unsigned Value);

  StringRef Plain;
  RuleContext &Ctx;
  std::optional<bool> SeesBfloat16;
};

} // namespace

bool Shuffle::plainFormIsExact(const Call &C, ArrayRef<TokenRange> Operands) {
  if (Operands.size() < 2 || Operands.size() > 3 ||
      !hasKnownArity(C, Ctx.unit()) || isRedefined(Plain, Ctx.unit()))
    return false;
  const TokenRange Width = Operands.size() == 3 ? Operands[2] : TokenRange();
  // PTX takes five bits of a lane offset; HIP's plain shuffles take them all.
  if ((Plain != "__shfl" && !staysWithinWarp(Operands[1], Width, Ctx)) ||
      (!Width.empty() && isInvalidWidth(Width, Ctx)))
    return false;
  if (!SeesBfloat16)
    SeesBfloat16 = isCompiledWith(Ctx, namesBfloat16);
  return !*SeesBfloat16 ||
         Ctx.facts().type(Operands[0]).always([](const TypeFact &Type) {
           return Type.What != TypeFact::Kind::Record || isHalf(Type);
         });
}

/// Projects overload the shuffles for structs of their own. Other calls of that
/// name are still CUDA's, and the helper moves a struct as an overload would.
/// \p Value is the place of the value among the arguments.
bool Shuffle::mayBeVendorOverload(const Token &Name, unsigned Value) {
  std::optional<Call> C = parseCall(Name);
  if (!C || C->Arguments.size() < Value + 2 ||
      isDeclaration(Name, Ctx.file()) || warp::isQualified(Name) ||
      Name.previous().isOneOf({".", "->"}) ||
      !Ctx.unit().macros(Name.Text).empty())
    return false;
  auto TakesStruct = [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses(Name.Text), [&](const Token *Use) {
      std::optional<Call> Head =
          isDeclaration(*Use, *File) ? parseCall(*Use) : std::nullopt;
      return Head && Head->Arguments.size() >= Value + 2 &&
             llvm::none_of(Head->Arguments[Value], isBuiltinType);
    });
  };
  if (llvm::none_of(Ctx.unit().files(), TakesStruct))
    return false;
  return !Ctx.facts()
              .type(C->Arguments[Value])
              .always([](const TypeFact &Type) {
                return Type.What == TypeFact::Kind::Record && !isHalf(Type) &&
                       !isBfloat16(Type);
              });
}

/// The mask, its comma and the space after it, but no comment.
static Span maskWithComma(const Call &C, const SourceFile &Source) {
  const Token &Comma = *C.Arguments[0].end();
  StringRef Gap = Source.text({Comma.Range.End, Comma.next().Range.Begin});
  return {spanOf(C.Arguments[0]).Begin,
          unsigned(Comma.next().Range.Begin - Gap.ltrim().size())};
}

void Shuffle::checkSync(const Token &Name) {
  if (warp::keepsWavefront(Name, Ctx))
    return warp::keepWide(Name, Ctx);
  const std::optional<Call> C = parseCall(Name);
  // A shim's default width is the wavefront's, so such a call goes around it.
  const bool IsShimmed = warp::callsShim(Name, Ctx);
  if (IsShimmed && C && C->Arguments.size() > 3)
    return;
  const bool IsVendor = IsShimmed || Ctx.isVendorName(Name);
  if (!IsVendor && !mayBeVendorOverload(Name, 1))
    return;
  std::string Message =
      ("'" + Name.Text + "' assumes a warp of 32 lanes").str();
  // nvcc has no plain shuffles for current GPUs.
  if (Ctx.target().IsPortable || !IsVendor || !C || C->Arguments.size() < 3 ||
      !warp::isFullMask(C->Arguments[0], Ctx) ||
      !plainFormIsExact(*C, ArrayRef(C->Arguments).drop_front())) {
    Ctx.rewrite(Name.Range, Message, warp::callHelper(Name));
    return;
  }
  Fix Remedy;
  Remedy.replace(Name, Plain).remove(maskWithComma(*C, Ctx.file().source()));
  if (C->Arguments.size() == 3)
    Remedy.insert(spanOf(C->Arguments.back()).End, ", 32");
  Ctx.rewrite(Name.Range, Message, Remedy);
}

void Shuffle::checkLegacy(const Token &Name) {
  std::optional<Call> C = parseCall(Name);
  if ((C && C->Arguments.size() == 3 && C->IsCertain) ||
      warp::keepsWavefront(Name, Ctx) ||
      (!Ctx.isVendorName(Name) && !mayBeVendorOverload(Name, 0)))
    return;
  bool StaysPlain = C && plainFormIsExact(*C, C->Arguments);
  Ctx.rewrite(Name.Range,
              "'" + Name.Text + "' spans the whole wavefront in HIP",
              StaysPlain ? Fix().insert(spanOf(C->Arguments.back()).End, ", 32")
                         : warp::callHelper(Name));
}

static void check(RuleContext &Ctx) {
  for (StringRef Plain : {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}) {
    Shuffle Kind(Plain, Ctx);
    for (const Token *Use : Ctx.file().uses((Plain + "_sync").str()))
      if (Ctx.isOpen(*Use) && warp::isCode(*Use, Ctx.file()))
        Kind.checkSync(*Use);
    for (const Token *Use : Ctx.file().uses(Plain))
      if (Ctx.isOpen(*Use) && warp::isCode(*Use, Ctx.file()))
        Kind.checkLegacy(*Use);
  }
  for (StringRef Prefix : {"__shfl", "__shfl_"})
    for (const Token *Use : Ctx.file().uses(Prefix))
      if (Use->next().is("##") && !Use->previous().is("##"))
        Ctx.rewrite(Use->Range, "this shuffle assumes a warp of 32 lanes",
                    warp::keepsWavefront(*Use, Ctx) ? warp::callWideHelper(*Use)
                                                    : warp::callHelper(*Use));
}

extern const Rule WarpShuffle{
    .Id = "warp-shuffle",
    .Summary = "Keeps shuffles within 32 lanes",
    .Documentation = R"(
HIP's shuffles span the wavefront, which has 64 lanes on many AMD GPUs, unless
they are given a width. A shuffle whose mask is a constant with all 32 bits set
becomes the plain shuffle with a width of 32. An explicit width stays.

```cuda
__shfl_down_sync(0xffffffff, v, 4)  // before
__shfl_down(v, 4, 32)               // after

__shfl_sync(peers, v, leader)           // before
hipshift::shfl_sync(peers, v, leader)   // after
```

The helper in `hipshift/warp.h` costs no more instructions, and is used:

- for any other mask, or one whose value is unknown;
- where a macro hides the arguments or builds the name;
- for a value that is or may be a bfloat16, which the plain shuffles lack;
- for an offset that is not shown to be within 0 to 31, as a constant or the
  counter of a bounded loop is. CUDA takes its low five bits.
)",
    .Check = check,
};

} // namespace hipshift::rules
