//===- IncludeIndirect.cpp - Standard headers that came with CUDA's -------===//

#include "RuleKit/RuleContext.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

namespace {

/// A header that NVIDIA's libraries include in some release, and AMD's do not.
struct Indirect {
  /// Its spellings. The first is added.
  StringLiteral Headers;
  /// How the paths of the headers that bring it start.
  StringLiteral Bringers;
  bool IsInStd;
  StringLiteral Names;
};

} // namespace

constexpr StringLiteral Libcudacxx = "cuda/ cooperative_groups";

constexpr Indirect Table[] = {
    {"float.h cfloat", "cub/ thrust/ cuda/ cooperative_groups", false,
     "FLT_MAX FLT_MIN FLT_EPSILON FLT_TRUE_MIN FLT_DIG FLT_MANT_DIG FLT_RADIX "
     "FLT_MAX_EXP FLT_MIN_EXP FLT_MAX_10_EXP FLT_MIN_10_EXP DBL_MAX DBL_MIN "
     "DBL_EPSILON DBL_TRUE_MIN DBL_DIG DBL_MANT_DIG DBL_MAX_EXP DBL_MIN_EXP "
     "DBL_MAX_10_EXP DBL_MIN_10_EXP LDBL_MAX LDBL_MIN LDBL_EPSILON"},
    {"chrono", Libcudacxx, true, "chrono chrono_literals milli micro nano"},
    {"ctime", Libcudacxx, true, "time time_t clock clock_t"},
    {"iterator", Libcudacxx, true,
     "istream_iterator ostream_iterator istreambuf_iterator "
     "ostreambuf_iterator"},
    {"unistd.h", Libcudacxx, false,
     "sleep usleep getopt getpid gethostname getcwd sysconf isatty unlink"},
};

static bool includesAny(const RuleContext &Ctx, StringRef Starts) {
  return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      return llvm::any_of(llvm::split(Starts, ' '), [&](StringRef Start) {
        return I.path().starts_with(Start);
      });
    });
  });
}

static bool needs(RuleContext &Ctx, const Token &Use, const Indirect &Row) {
  if (Row.IsInStd)
    return Use.previous().is("::") && Use.previous(2).is("std") &&
           !Use.previous(3).is("::");
  // Code under a condition may be for systems that have no such header.
  if (Row.Headers == "unistd.h" &&
      (!Use.next().is("(") || Ctx.file().branchOf(Use)))
    return false;
  return Ctx.isVendorName(Use);
}

static const Token *firstNeed(RuleContext &Ctx, const Indirect &Row) {
  for (StringRef Name : llvm::split(Row.Names, ' '))
    for (const Token *Use : Ctx.file().uses(Name))
      if (Ctx.isOpen(*Use) && needs(Ctx, *Use, Row))
        return Use;
  return nullptr;
}

static void check(RuleContext &Ctx) {
  for (const Indirect &Row : Table) {
    if (!includesAny(Ctx, Row.Bringers) || includesAny(Ctx, Row.Headers))
      continue;
    const StringRef Header = Row.Headers.split(' ').first;
    if (const Token *Use = firstNeed(Ctx, Row))
      Ctx.rewrite(Use->Range,
                  "'" + Use->Text + "' relies on CUDA's headers to include <" +
                      Header + ">",
                  Fix().include(Header));
  }
}

extern const Rule IncludeIndirect{
    .Id = "include-indirect",
    .Summary = "Adds the standard headers that came only with CUDA's libraries",
    .Documentation = R"(
CUB, Thrust, libcu++ and cooperative groups happen to include `<float.h>`, `<chrono>`,
`<ctime>`, `<iterator>` or `<unistd.h>`, and their counterparts do not. Such a header is
added to a file that uses its names, if no file that is compiled with it includes it.

```cuda
#include <float.h>  // added
#include <hipcub/hipcub.hpp>
float highest = -FLT_MAX;
```
)",
    .Check = check,
};

} // namespace hipshift::rules
