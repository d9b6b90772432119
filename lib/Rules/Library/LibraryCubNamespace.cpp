//===- LibraryCubNamespace.cpp - cub becomes hipcub -----------------------===//

#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuntimeInclude.h"
#include "Syntax/Namespaces.h"

namespace hipshift::rules {

constexpr StringLiteral Umbrella = "hipcub/hipcub.hpp";

static bool includesCub(const RuleContext &Ctx) {
  return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      return I.path().starts_with("hipcub/") ||
             I.path().contains("hipshift/cub/") ||
             (I.path().starts_with("cub/") && toolkitHeader(Ctx, *File, I));
    });
  });
}

/// `namespace cub = hipcub;` is a port of the project's own. So is a global
/// `namespace cub {`, unless it adds to the real one.
static bool isProjectNamespace(const RuleContext &Ctx, bool HasRealCub) {
  return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->uses("cub"), [&](const Token *Use) {
      if (Use->previous().is("define"))
        return true;
      return Use->previous().is("namespace") && !Use->enclosing() &&
             (Use->next().is("=") || (Use->next().is("{") && !HasRealCub));
    });
  });
}

static bool namesGlobalNamespace(const Token &Use, const RuleContext &Ctx) {
  if (Use.next().is("{"))
    return Use.previous().is("namespace") && !Use.enclosing();
  return !isQualified(Use) && isUsedAsNamespace(Use, Ctx.unit());
}

/// Within `namespace my { namespace cub {...} }`, `cub::` finds the inner one.
static bool isShadowed(const Token &Use, const SyntaxFile &File) {
  return !Use.previous().is("::") &&
         llvm::any_of(File.outline().Scopes, [&](const Scope &S) {
           const Token *Outer = S.Body->enclosing();
           return S.Name == "cub" && Outer && S.Body < &Use &&
                  holds(contentsOf(*Outer), Use);
         });
}

static void check(RuleContext &Ctx) {
  const ArrayRef<const Token *> Uses = Ctx.file().uses("cub");
  if (Uses.empty())
    return;
  const bool HasRealCub = includesCub(Ctx);
  if (isProjectNamespace(Ctx, HasRealCub))
    return;
  for (const Token *Use : Uses) {
    if (!namesGlobalNamespace(*Use, Ctx) || isShadowed(*Use, Ctx.file()))
      continue;
    Fix Remedy = Fix().replace(*Use, "hipcub");
    if (!HasRealCub) // Thrust's headers bring CUB along; rocThrust's do not.
      Remedy.include(Umbrella);
    if (Ctx.target().IsPortable) // An alias cannot open its namespace.
      Remedy = Use->next().is("{") ? replaceOnAmd(Use->Range, "hipcub", Ctx)
                                   : Fix().include(portable::CubHeader);
    Ctx.rewrite(Use->Range, "namespace 'cub' is 'hipcub' in HIP", Remedy);
  }
}

extern const Rule LibraryCubNamespace{
    .Id = "library-cub-namespace",
    .Summary = "Renames CUB's namespace",
    .Documentation = R"(
hipCUB has CUB's interface in namespace `hipcub`. Qualifiers, aliases,
using-directives and specializations are all renamed.

```cuda
using Reduce = cub::BlockReduce<float, 256>;     // before
using Reduce = hipcub::BlockReduce<float, 256>;  // after
```

A namespace or alias `cub` of the project's own stays.
)",
    .Check = check,
};

} // namespace hipshift::rules
