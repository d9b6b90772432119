//===- IntrinsicHalfComparison.cpp - Operators on half types --------------===//

#include "RuleKit/MissingHeaders.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Pastes.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

namespace {

struct Family {
  StringLiteral CudaHeader;
  StringLiteral Header;
  /// What the names of the types contain, and of most functions that give one.
  StringLiteral Stem;
};

} // namespace

constexpr Family Families[] = {
    {"cuda_fp16.h", "hipshift/half_compare.h", "half"},
    {"cuda_bf16.h", "hipshift/bfloat16_compare.h", "bfloat162"}};

constexpr StringLiteral Message =
    "HIP's comparisons of half types can give other results";

static bool bringsTypes(const Include &I, const Family &F,
                        const SyntaxFile &File) {
  return StringRef(portable::headerOf(I)).starts_with(F.CudaHeader) &&
         File.platformOf(I.header()) == Platform::Both;
}

/// The 2 of `__bfloat162float` means "to", and names no pair.
static bool isOfFamily(StringRef Name, const Family &F) {
  const size_t At = Name.rfind(F.Stem);
  return At != StringRef::npos &&
         (F.Stem == "half" ||
          Name.substr(At + F.Stem.size()).take_while(llvm::isAlpha).empty());
}

/// The first use of the types, if they come with some other header.
static const Token *firstUse(const Family &F, RuleContext &Ctx) {
  const auto IsFromToolkit = [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      return !I.path().starts_with("cuda") &&
             Ctx.mappings().findHeader(I.path());
    });
  };
  const Token *First = nullptr;
  for (const auto &[Name, Uses] : Ctx.file().names())
    // A bare `half` may come from any header that we lack.
    if (Name == "half"
            ? Name == F.Stem && llvm::any_of(Ctx.unit().files(), IsFromToolkit)
            : isOfFamily(Name, F) &&
                  (Name.starts_with("__") || Name == "half2" ||
                   Name == "nv_bfloat162"))
      for (const Token *Use : Uses)
        if ((!First || Use < First) && !Ctx.file().branchOf(*Use) &&
            Ctx.isOpen(*Use) && Ctx.isVendorName(*Use))
          First = Use;
  return First;
}

/// Only pairs of bfloat16 compare wrongly, and many programs have none.
static bool mayHavePairs(const Family &F, RuleContext &Ctx) {
  return F.Stem == "half" ||
         Ctx.file().source().language() == Language::Header ||
         isCompiledWith(
             Ctx,
             [&](const SyntaxFile &File) {
               return llvm::any_of(File.names(), [&](const auto &Name) {
                 return isOfFamily(Name.first, F) &&
                        llvm::any_of(Name.second, [&](const Token *Use) {
                          return !File.isFenced(Use->Range);
                        });
               });
             }) ||
         llvm::any_of(findPastingUses(Ctx.unit()), [&](const PastingUse &Use) {
           return StringRef(spell(Use.Result)).contains(F.Stem);
         });
}

static void checkFamily(const Family &F, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const ArrayRef<Include> Includes = File.directives().Includes;
  if (llvm::any_of(Includes, [&](const Include &I) {
        return I.path().ends_with(F.Header);
      }))
    return;
  // Beside CUDA's header, since a branch around that may exclude the types.
  for (const Include &I : Includes)
    if (bringsTypes(I, F, File) && mayHavePairs(F, Ctx)) {
      const Span Line = File.source().lineAt(I.hash().Range.Begin);
      Ctx.rewrite(
          I.header().Range, Message,
          Fix().insert(Line.Begin, File.source().indentationAt(Line.Begin) +
                                       "#include " +
                                       Ctx.includeSpelling(F.Header) + "\n"));
    }
  const auto Provides = [&](const SyntaxFile *Other) {
    return llvm::any_of(Other->directives().Includes,
                        [&](const Include &I) {
                          return bringsTypes(I, F, *Other) ||
                                 I.path().ends_with(F.Header);
                        }) &&
           Ctx.unit().tree().isInput(Other->path());
  };
  if (const Token *Use = firstUse(F, Ctx);
      Use && llvm::none_of(Ctx.unit().files(), Provides))
    Ctx.rewrite(Use->Range, Message, Fix().include(F.Header));
}

/// Whether \p Operand starts with a variable whose type a missing header names.
static bool hasMissingType(const Token &Operand, const RuleContext &Ctx) {
  const std::optional<Declaration> Variable =
      Operand.isIdentifier() && !Operand.next().isOneOf({".", "->", "("})
          ? nearestDeclaration(Operand, Ctx.file())
          : std::nullopt;
  return Variable && !Variable->Type.empty() &&
         isFromMissingHeader(Variable->Type.back(), Ctx);
}

/// A header that was not found may bring the types under other names.
static void checkMissingTypes(RuleContext &Ctx) {
  constexpr StringLiteral Header = "hipshift/compare_if_half.h";
  const SyntaxFile &File = Ctx.file();
  const Include *Last = nullptr;
  for (const Include &I : File.directives().Includes) {
    if (I.path().ends_with(Header))
      return;
    if (isMissingHeader(I, File, Ctx))
      Last = &I;
  }
  if (Last && llvm::any_of(File.tokens(), [&](const Token &T) {
        return T.isOneOf({"<=", ">=", "!="}) &&
               (hasMissingType(startOfPostfix(T.previous()), Ctx) ||
                hasMissingType(T.next(), Ctx)) &&
               Ctx.unit().spaceOf(T) == ExecutionSpace::Device;
      }))
    Ctx.rewrite(Last->header().Range, Message,
                Fix().insert(Last->end().Range.Begin,
                             "\n#include " + Ctx.includeSpelling(Header)));
}

static void check(RuleContext &Ctx) {
  if (Ctx.file().source().language() != Language::Header && !hasNvccCode(Ctx))
    return;
  for (const Family &F : Families)
    checkFamily(F, Ctx);
  checkMissingTypes(Ctx);
}

extern const Rule IntrinsicHalfComparison{
    .Id = "intrinsic-half-comparison",
    .Summary = "Keeps CUDA's meaning for comparisons of half types",
    .Documentation = R"(
In HIP, `<=` and `>=` on half are true of NaN. On pairs, `!=` is true if either
half differs, where CUDA needs both to, and the ordering of bfloat16 pairs
compares the wrong halves. A file that brings in these types also includes
operators that mean what CUDA's do. The comparisons stay as they are, and are
right in templates, macros and the standard library too.

```cuda
#include "hipshift/half_compare.h"  // added
#include <hip/hip_fp16.h>
```

If device code compares values whose type comes from a header that was not found,
`hipshift/compare_if_half.h` follows that header.
)",
    .Check = check,
};

} // namespace hipshift::rules
