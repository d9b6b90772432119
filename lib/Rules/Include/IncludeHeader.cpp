//===- IncludeHeader.cpp - CUDA's headers become HIP's --------------------===//

#include "Headers/SupportHeaders.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/MacroShield.h"
#include "RuleKit/MissingHeaders.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/Removal.h"
#include "RuleKit/RuntimeInclude.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift::rules {

static Fix renaming(const Token &Header, const HeaderMapping &Mapping,
                    const RuleContext &Ctx) {
  Fix Result;
  if (!isSupportHeader(Mapping.Hip))
    return Result.replace({Header.Range.Begin + 1, Header.Range.End - 1},
                          Mapping.Hip);
  return Result.replace(Header, Ctx.includeSpelling(Mapping.Hip))
      .include(Mapping.Hip);
}

/// A copy in a folder of the project's gets the wrapper of its original.
static Fix wrapping(const Include &I, const HeaderMapping &Mapping,
                    const RuleContext &Ctx) {
  if (Ctx.mappings().findHeader(I.path()))
    return portable::includeWrapper(I, Ctx);
  return Fix().replace(I.header(),
                       Ctx.includeSpelling(portable::wrapperOf(Mapping.Cuda)));
}

static void addDefines(Fix &Remedy, const Include &I,
                       const HeaderMapping &Mapping, const RuleContext &Ctx) {
  std::string Lines;
  for (StringRef Macro : Mapping.Defines)
    Lines += ("#ifndef " + Macro + "\n#define " + Macro + "\n#endif\n").str();
  if (!Lines.empty())
    Remedy.insert(Ctx.file().source().lineAt(I.hash().Range.Begin).Begin,
                  Lines);
}

static bool isMissing(const HeaderMapping &Mapping, const RuleContext &Ctx) {
  return Mapping.What == HeaderMapping::Action::Unsupported ||
         Mapping.Since > Ctx.target().Rocm;
}

static void reportMissing(const Include &I, const HeaderMapping &Mapping,
                          RuleContext &Ctx) {
  if (!Mapping.MissingLibrary.empty())
    return; // library-unsupported reports it.
  if (Mapping.What == HeaderMapping::Action::Unsupported)
    Ctx.error(I.header().Range, "HIP has no counterpart of '" + I.path() +
                                    "'; " + asClause(Mapping.Advice));
  else
    Ctx.error(I.header().Range,
              "'" + I.path() + "' has a counterpart only from ROCm " +
                  Mapping.Since.getAsString() + " on; pass --rocm " +
                  Mapping.Since.getAsString());
}

static void checkIncludes(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  // The HIP headers that are sure to be included by this point.
  llvm::StringSet<> Included;
  if (!File.tokens().empty() && !Ctx.isPorted(File.tokens().front()) &&
      reliesOnImplicitRuntime(Ctx))
    Included.insert(RuntimeHeader);

  for (const Include &I : File.directives().Includes) {
    std::optional<HeaderMapping> Mapping = toolkitHeader(Ctx, File, I);
    bool AlwaysRuns = !File.branchOf(I.header());
    if (!Mapping || Mapping->Hip == I.path()) {
      if (AlwaysRuns)
        Included.insert(I.path());
      continue;
    }
    if (!Ctx.isOpen(I.header()))
      continue;
    if (isMissing(*Mapping, Ctx)) {
      reportMissing(I, *Mapping, Ctx);
    } else if (Ctx.target().IsPortable && I.path().contains("/cub/")) {
      Ctx.error(I.header().Range,
                "portable style cannot wrap this path; include <cub/cub.cuh>, "
                "and give nvcc the copy's folder with -I");
    } else if (Ctx.target().IsPortable) {
      Ctx.rewrite(I.header().Range, "ROCm has no '" + I.path() + "'",
                  wrapping(I, *Mapping, Ctx));
    } else if (Mapping->What == HeaderMapping::Action::Drop ||
               (AlwaysRuns && !Included.insert(Mapping->Hip).second)) {
      Ctx.rewrite(I.header().Range,
                  "HIP needs no header for '" + I.path() + "' here",
                  removeWords(tokensFrom(I.hash(), I.header()), File));
    } else {
      Fix Remedy = renaming(I.header(), *Mapping, Ctx);
      addDefines(Remedy, I, *Mapping, Ctx);
      Ctx.rewrite(I.header().Range,
                  "'" + I.path() + "' is '" + Mapping->Hip + "' in HIP",
                  Remedy);
    }
  }
}

static Fix testOnAmd(const Token &Header, const HeaderMapping &Mapping,
                     const RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    return renaming(Header, Mapping, Ctx);
  return replaceOnAmd(spanOf(tokensFrom(Header.previous(2), Header.next())),
                      isSupportHeader(Mapping.Hip)
                          ? "1"
                          : ("__has_include(<" + Mapping.Hip + ">)").str(),
                      Ctx);
}

static void checkHasInclude(RuleContext &Ctx) {
  for (const Token *Test : Ctx.file().uses("__has_include")) {
    const Token &Header = Test->next(2);
    if (Header.What != Token::Kind::HeaderName)
      continue;
    Include Tested{{Test, Header}};
    std::optional<HeaderMapping> Mapping =
        toolkitHeader(Ctx, Ctx.file(), Tested);
    if (Mapping && Mapping->What == HeaderMapping::Action::Rename &&
        !isMissing(*Mapping, Ctx) && Mapping->Hip != Tested.path())
      Ctx.rewrite(Header.Range,
                  "'" + Tested.path() + "' is '" + Mapping->Hip + "' in HIP",
                  testOnAmd(Header, *Mapping, Ctx));
  }
}

/// The Toolkit used to ship these, and many builds still look for them there.
static void checkSampleHeaders(RuleContext &Ctx) {
  for (const Include &I : Ctx.file().directives().Includes)
    if (llvm::is_contained(
            {"cutil.h", "cutil_inline.h", "cutil_math.h", "helper_cuda.h",
             "helper_cuda_drvapi.h", "helper_cusolver.h", "helper_functions.h",
             "helper_math.h", "helper_string.h", "helper_timer.h"},
            I.path()) &&
        isMissingHeader(I, Ctx.file(), Ctx))
      Ctx.warn(
          I.header().Range,
          "'" + I.path() +
              "' comes with NVIDIA's samples, which ROCm lacks; copy their "
              "headers into the project, and translate again");
}

/// Thrust's headers keep their names, but come to include rocPRIM's.
static void checkThrustHeaders(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Include &I : File.directives().Includes) {
    const Directive *Above = &I.hash() == File.tokens().begin()
                                 ? nullptr
                                 : File.directiveOf(I.hash().previous());
    if (!I.path().starts_with("thrust/") || !Ctx.isOpen(I.header()) ||
        Ctx.isPorted(I.header()) || (Above && Above->Name->is("undef")) ||
        Ctx.mappings().findHeader(I.path()) ||
        Ctx.unit().tree().resolve(File, I))
      continue;
    Fix Remedy;
    llvm::append_range(Remedy.Edits, shieldInclude(I, I.path(), Ctx));
    if (!Remedy.Edits.empty())
      Ctx.rewrite(I.header().Range,
                  "a macro of the program's would replace a name in rocThrust",
                  Remedy);
  }
}

static void check(RuleContext &Ctx) {
  checkThrustHeaders(Ctx);
  checkSampleHeaders(Ctx);
  checkIncludes(Ctx);
  checkHasInclude(Ctx);
}

extern const Rule IncludeHeader{
    .Id = "include-header",
    .Summary = "Maps the CUDA Toolkit's headers to HIP's",
    .Documentation = R"(
A Toolkit header becomes its counterpart, in `__has_include` too. One that HIP
does not need, or whose counterpart is already included, is dropped. One that
HIP has no counterpart of is an error.

```cuda
#include <cuda_fp16.h>     // before
#include <hip/hip_fp16.h>  // after
```

A header of the project's own is never mapped, even if it has a Toolkit header's
name. Pass `-I` if it is included with angle brackets. A copy of CUB, or of a Toolkit
header, is the exception: it is left alone, and ROCm's takes its place. The latter is
known by NVIDIA's licence notice or, for `cuda_fp16.h` and its kin, by its guard.
A header of NVIDIA's samples, such as `helper_cuda.h`, gets a warning if the tree has no copy.

A macro of the program's, such as `#define real double`, is set aside with
`#pragma push_macro` around a library's header that uses the word only in ROCm.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
