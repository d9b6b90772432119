//===- LibraryImageAccess.cpp - Textures and surfaces in software ---------===//

#include "RuleKit/ImageNames.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static void checkAccesses(RuleContext &Ctx, StringRef Name) {
  const StringRef Header = Name.starts_with("surf")
                               ? "hipshift/texture_surface.h"
                               : "hipshift/texture.h";
  for (const Token *Use : Ctx.file().uses(Name))
    if (Ctx.isOpen(*Use) && mayCallVendor(Ctx, *Use))
      Ctx.rewrite(Use->Range,
                  "HIP's '" + Name + "' cannot read a texture in software",
                  callHelper(*Use, Header));
}

/// Clang hides a reference with internal linkage from the runtime. Without
/// -fgpu-rdc, each source has its own copy all the same.
static void expose(const Token &Type, const Token &Close, RuleContext &Ctx) {
  const Token *Scope = Type.enclosing();
  const Token &First = Type.previous().is("static") ? Type.previous() : Type;
  const Token *End = &Close;
  while (!End->isOneOf({";", ""}) && End->enclosing() == Scope)
    End = End->partner() ? &End->afterGroup() : &End->next();
  constexpr StringLiteral Message =
      "the runtime cannot find a reference that is internal";
  if (&First != &Type)
    Ctx.rewrite(First.Range, Message,
                Ctx.target().IsPortable
                    ? hideFromAmd(First.Range, Ctx)
                    : Fix().remove({First.Range.Begin, Type.Range.Begin}));
  if (Scope && Scope->previous().is("namespace") && End->is(";"))
    Ctx.rewrite(Type.Range, Message,
                Fix().wrap(tokensFrom(First, *End), "extern \"C\" { ", " }"));
}

static void checkReferences(RuleContext &Ctx, StringRef Name) {
  for (const Token *Use : Ctx.vendorUses(Name)) {
    const Token *Close =
        Use->next().is("<") ? findClosingAngle(Use->next()) : nullptr;
    if (!Close)
      continue;
    Ctx.rewrite(Use->Range, "HIP's '" + Name + "' needs image hardware",
                callHelper(*Use, "hipshift/texture_reference.h"));
    if (Close->next().isIdentifier())
      expose(*Use, *Close, Ctx);
  }
}

/// HIP's own functions would take our handles for theirs.
static void checkHipCalls(RuleContext &Ctx) {
  for (const NameMapping &Ours : Ctx.mappings().textureNames()) {
    const NameMapping *Usual = Ctx.mappings().findUsualName(Ours.Cuda);
    if (!Usual || Usual->Hip.empty() || Ours.Kind != NameKind::Function ||
        Ours.Cuda.ends_with("_v2") || Ours.Cuda == "cuSurfObjectDestroy")
      continue;
    const std::string Message =
        ("this project's textures are in software, which '" + Usual->Hip +
         "' does not know")
            .str();
    for (const Token *Use : Ctx.vendorUses(Usual->Hip))
      if (Ours.Hip.empty())
        Ctx.error(Use->Range,
                  Message + "; set 'textures: hardware' in .hipshift.yaml");
      else
        Ctx.rewrite(Use->Range, Message,
                    Fix().replace(*Use, Ours.Hip).include(Ours.Header));
  }
}

static void check(RuleContext &Ctx) {
  if (!Ctx.mappings().hasSoftwareTextures())
    return;
  for (const auto &[Name, Uses] : Ctx.file().names())
    if (isImageAccess(Name))
      checkAccesses(Ctx, Name);
  checkReferences(Ctx, "texture");
  checkReferences(Ctx, "surface");
  checkHipCalls(Ctx);
}

extern const Rule LibraryImageAccess{
    .Id = "library-image-access",
    .Summary = "Reads textures and surfaces in software, on every GPU",
    .Documentation = R"(
Fetches, surface accesses and references become those of the support headers, which
give NVIDIA's results from ordinary memory. textures.md has the details.

```cuda
float v = tex2D<float>(image, x, y);            // before
float v = hipshift::tex2D<float>(image, x, y);  // after
```

A reference loses `static`, which would hide it from ROCm's runtime. In a project
whose textures are in software, HIP's own texture and array functions are replaced
too, since the two kinds of handle do not mix.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
