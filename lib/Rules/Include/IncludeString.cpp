//===- IncludeString.cpp - nvcc's implicit string.h -----------------------===//

#include "RuleKit/VendorCalls.h"
#include "Syntax/Declarations.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

constexpr StringLiteral Functions =
    "bcmp bcopy bzero explicit_bzero ffs ffsl ffsll index memccpy memchr "
    "memcmp "
    "memcpy memmem memmove mempcpy memrchr memset rawmemchr rindex stpcpy "
    "stpncpy strcasecmp strcasestr strcat strchr strchrnul strcmp strcoll "
    "strcpy strcspn strdup strdupa strerror strerror_r strlen strncasecmp "
    "strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep strsignal "
    "strspn strstr strtok strtok_r strverscmp strxfrm";

static void checkAssert(RuleContext &Ctx) {
  if (alwaysIncludes(Ctx, {"assert.h", "cassert"}))
    return;
  for (const Token *Use : Ctx.vendorUses("assert"))
    if (Use->next().is("(") && isSeenByNvcc(Ctx, *Use))
      return Ctx.rewrite(Use->Range,
                         "this 'assert' relies on nvcc to include <assert.h>",
                         Fix().include("assert.h"));
}

static void checkString(RuleContext &Ctx) {
  if (alwaysIncludes(Ctx, {"string.h", "cstring", "memory.h"}))
    return;
  for (StringRef Name : llvm::split(Functions, ' '))
    for (const Token *Use : Ctx.file().uses(Name))
      if (Use->next().is("(") && !Use->previous().isOneOf({".", "->"}) &&
          !isDeclaration(*Use, Ctx.file()) &&
          (Name != "index" || Ctx.isVendorName(*Use)) &&
          mayRunOnHost(Ctx, *Use) && isSeenByNvcc(Ctx, *Use))
        return Ctx.rewrite(Use->Range,
                           "this call of '" + Name +
                               "' relies on nvcc to include <string.h>",
                           Fix().include("string.h"));
}

static void check(RuleContext &Ctx) {
  if (!hasNvccCode(Ctx))
    return;
  checkAssert(Ctx);
  checkString(Ctx);
}

extern const Rule IncludeString{
    .Id = "include-string",
    .Summary = "Adds string.h where host code relied on nvcc to include it",
    .Documentation = R"(
nvcc includes `<string.h>` in every file, and so do HIP's headers up to ROCm 6.
From ROCm 7 on, a call of `memcpy` or `strlen` in host code needs the header. It is
added to a file that has such a call, and includes neither it nor `<cstring>`. So is
`<assert.h>`, for `assert`.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
