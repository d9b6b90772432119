//===- LibraryImageReference.cpp - Texture and surface references ---------===//

#include "RuleKit/ImageNames.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Linkage.h"

namespace hipshift::rules {

constexpr StringLiteral Templates[] = {"texture", "surface"};
constexpr StringLiteral Hidden = "the runtime cannot find this reference";

static bool isReferenceType(const Token &T) {
  return llvm::is_contained(Templates, T.Text) && T.next().is("<") &&
         findClosingAngle(T.next());
}

/// Whether \p T would keep the runtime from finding a reference.
static bool isInTheWay(const Token &T) {
  return T.isOneOf({"static", "const", "__device__"});
}

/// The typedef, alias or macro that is declared with \p Type, if any.
static const Token *aliasFor(const Token &Type, const SyntaxFile &File) {
  const Token &First = Type.previous().is("::") ? Type.previous(2) : Type;
  if (const Macro *Around = File.macroOf(Type)) {
    // The macro is the type, or a declaration that starts with it.
    const auto IsSpecifier = [](const Token &T) {
      return isInTheWay(T) || T.is("extern");
    };
    return Around->Body.drop_while(IsSpecifier).begin() == &First ? Around->Name
                                                                  : nullptr;
  }
  if (First.previous().is("typedef"))
    return &findClosingAngle(Type.next())->next();
  return First.previous().is("=") && First.previous(3).is("using")
             ? &First.previous(2)
             : nullptr;
}

/// Clang drops a reference with internal linkage. Without -fgpu-rdc, each
/// source has its own copy all the same. \p Type starts the declaration's type.
static void expose(const Token &Type, RuleContext &Ctx) {
  const Token *First = Type.previous().is("::") ? &Type.previous(2) : &Type;
  while (isInTheWay(First->previous()) || First->previous().is("extern"))
    First = &First->previous();
  const Token *Name = Type.next().is("<")
                          ? &findClosingAngle(Type.next())->next()
                          : &Type.next();
  while (isInTheWay(*Name))
    Name = &Name->next();
  const bool IsMacroCall = Name->is("(") && Name == &Type.next();
  if (!isAtNamespaceScope(Type) ||
      First->previous().isOneOf({"typedef", "define", "using"}) ||
      (!Name->isIdentifier() && !IsMacroCall))
    return;

  for (const Token &T : tokensFrom(*First, *Name))
    if (isInTheWay(T))
      Ctx.rewrite(T.Range, Hidden,
                  Ctx.target().IsPortable
                      ? hideFromAmd(T.Range, Ctx)
                      : Fix().remove({T.Range.Begin, T.next().Range.Begin}));
  if (!isInUnnamedNamespace(Type))
    return;
  const Token *End = Name;
  while (!End->isOneOf({";", "}", ""}))
    End = End->partner() ? &End->afterGroup() : &End->next();
  if (End->is(";"))
    Ctx.rewrite(Type.Range, Hidden,
                Fix().wrap(tokensFrom(*First, *End), "extern \"C\" { ", " }"));
}

static void check(RuleContext &Ctx) {
  if (!Ctx.mappings().hasSoftwareTextures())
    return;
  for (const StringRef Name : Templates) {
    for (const Token *Use : Ctx.vendorUses(Name))
      if (isReferenceType(*Use)) {
        Ctx.rewrite(Use->Range, "HIP's '" + Name + "' needs image hardware",
                    callHelper(*Use, "hipshift/texture_reference.h"));
        expose(*Use, Ctx);
      }
    for (const SyntaxFile *File : Ctx.unit().files())
      for (const Token *Use : File->uses(Name))
        if (const Token *Alias =
                isReferenceType(*Use) ? aliasFor(*Use, *File) : nullptr)
          for (const Token *Type : Ctx.file().uses(Alias->Text))
            if (!Type->next().is("<") && !Type->InDirective && Type != Alias)
              expose(*Type, Ctx);
  }
}

extern const Rule LibraryImageReference{
    .Id = "library-image-reference",
    .Summary = "Keeps texture and surface references working",
    .Documentation = R"(
CUDA 12 removed `texture<>` and `surface<>`. Where textures are in software,
`hipshift/texture_reference.h` supplies them. A reference also gets external linkage,
without which ROCm's runtime cannot find it.

```cuda
static texture<float, 2> image;      // before
hipshift::texture<float, 2> image;  // after
```
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
