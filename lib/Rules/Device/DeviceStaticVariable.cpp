//===- DeviceStaticVariable.cpp - Static variables under -rdc -------------===//

#include "RuleKit/RuleContext.h"
#include "Syntax/Linkage.h"

namespace hipshift::rules {

constexpr StringLiteral Mark = "HIPSHIFT_USED_BY_HOST";

static bool isPrivateToItsSource(const Declaration &D,
                                 const TranslationUnit &Unit) {
  return Unit.canExpandTo(D.Type, "static") || isInUnnamedNamespace(*D.Name) ||
         (mentions(D.Type, "const") && D.Pointers.empty() &&
          !mentions(D.Type, "extern"));
}

static bool isUsedByHost(const Declaration &D, const TranslationUnit &Unit) {
  return llvm::any_of(Unit.filesAndInputs(), [&](const SyntaxFile *File) {
    return (File == D.File ||
            D.File->source().language() == Language::Header) &&
           llvm::any_of(File->uses(D.Name->Text), [&](const Token *Use) {
             const Function *F = File->functionOf(*Use);
             return Use != D.Name &&
                    (F ? Unit.spaceOf(*F) != ExecutionSpace::Device
                       : Use->InDirective);
           });
  });
}

static void checkVariable(const Declaration &D, RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  if ((!Unit.canExpandTo(D.Type, "__device__") &&
       !Unit.canExpandTo(D.Type, "__constant__")) ||
      !isPrivateToItsSource(D, Unit) || !templateAround(*D.Name).empty() ||
      !isUsedByHost(D, Unit))
    return;
  const Token *End = D.Name;
  while (!End->is(";") && !End->isEnd())
    End = &End->afterGroup();
  for (const Token *T = &End->next(); T->is(Mark);
       T = &T->next().afterGroup().next())
    if (T->next(2).is(D.Name->Text))
      return;
  if (End->is(";"))
    Ctx.rewrite(D.Name->Range,
                "with -fgpu-rdc, Clang must see the host use '" + D.Name->Text +
                    "' first",
                Fix()
                    .insert(End->Range.End,
                            (" " + Mark + "(" + D.Name->Text + ");").str())
                    .include("hipshift/used_by_host.h"));
}

static void check(RuleContext &Ctx) {
  if (!Ctx.target().LinksDeviceCode)
    return;
  for (const Token &T : Ctx.file().tokens())
    if (T.isIdentifier() && !T.InDirective &&
        T.next().isOneOf({";", ",", "=", "[", "{"}) && isAtNamespaceScope(T))
      if (const std::optional<Declaration> D = parseDeclaration(T, Ctx.file());
          D && D->What == Declaration::Kind::Variable)
        checkVariable(*D, Ctx);
}

extern const Rule DeviceStaticVariable{
    .Id = "device-static-variable",
    .Summary = "Lets relocatable device code link with its static variables",
    .Documentation = R"(
With `-fgpu-rdc`, Clang gives a `static` device variable another name once host code
uses it. A kernel that came earlier keeps the old name, and the link fails. So where
a build file asks for relocatable device code, the host uses the variable at once.

```cuda
static __constant__ int limit;                                // before
static __constant__ int limit; HIPSHIFT_USED_BY_HOST(limit);  // after
```

The same goes for a `const` variable, and for one in an unnamed namespace.
)",
    .Check = check,
};

} // namespace hipshift::rules
