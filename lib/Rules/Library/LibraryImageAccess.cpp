//===- LibraryImageAccess.cpp - Textures and surfaces in software ---------===//

#include "Facts/Records/Names.h"
#include "RuleKit/ImageNames.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Linkage.h"
#include "Syntax/Namespaces.h"

namespace hipshift::rules {

/// Whether one of CUDA's forms of \p Name takes \p Count arguments.
static bool isVendorCount(StringRef Name, size_t Count) {
  const size_t Axes = Name.contains("1D") ? 1 : Name.contains("2D") ? 2 : 3;
  const size_t Least = 1 + Axes + Name.contains("Layered") +
                       Name.ends_with("Lod") + (Name.ends_with("Grad") ? 2 : 0);
  return Count >= Least && Count <= Least + 2;
}

/// The project's own functions, but not members, that compete for \p Use.
static SmallVector<const Function *> overloadsOf(const Token &Use,
                                                 const RuleContext &Ctx) {
  SmallVector<const Function *> Found;
  for (const Declaration &D : Ctx.unit().declarations(Use.Text))
    if (const Function *F = D.File->functionOf(*D.Name);
        F && F->Name == D.Name && F->Parameters && isAtNamespaceScope(*D.Name))
      Found.push_back(F);
  return Found;
}

/// Whether \p Use calls CUDA's function, if that can be told.
static std::optional<bool> callsVendor(const Token &Use, RuleContext &Ctx) {
  const SmallVector<const Function *> Overloads = overloadsOf(Use, Ctx);
  const std::optional<Call> C = parseCall(Use);
  if (Overloads.empty() || !C || isQualified(Use) ||
      Use.previous().isOneOf({".", "->"}) || isDeclaration(Use, Ctx.file()))
    return mayCallVendor(Ctx, Use);
  if (C->IsCertain && !isVendorCount(Use.Text, C->Arguments.size()))
    return false;
  const bool IsGlobal = Use.previous().is("::");
  const auto Fits = [&](const Function *F) {
    return (!C->IsCertain ||
            splitList(contentsOf(*F->Parameters)).Items.size() >=
                C->Arguments.size()) &&
           F != Ctx.file().functionOf(Use); // A wrapper does not call itself.
  };
  if (llvm::none_of(Overloads, Fits))
    return true;
  if (const std::optional<NameUse> Fact = Ctx.facts().at<NameUse>(Use).known())
    return !Fact->IsProjects;
  // One in a namespace around the call hides CUDA's.
  for (const Token *Scope = Use.enclosing(); Scope && !IsGlobal;
       Scope = Scope->enclosing())
    if (llvm::any_of(Overloads, [&](const Function *F) {
          return F->Name->enclosing() == Scope;
        }))
      return false;
  return std::nullopt;
}

/// HIP's handles are pointers to global types, so a call with one also finds
/// HIP's function. Parentheses stop that.
static void keepApart(const Token &Use, RuleContext &Ctx) {
  const std::optional<Call> C = parseCall(Use);
  const auto TakesHandle = [](const Function *F) {
    return F->Name->enclosing() &&
           F->Parameters->next().Text.ends_with("Object_t");
  };
  if (C && !Use.previous().isOneOf({".", "->", "::"}) &&
      !isDeclaration(Use, Ctx.file()) &&
      llvm::any_of(overloadsOf(Use, Ctx), TakesHandle))
    Ctx.rewrite(Use.Range, "this call would also find HIP's '" + Use.Text + "'",
                Fix().wrap(tokensFrom(Use, C->Open->previous()), "(", ")"));
}

static void checkAccess(const Token &Use, RuleContext &Ctx) {
  const StringRef Name = Use.Text;
  const StringRef Header = Name.starts_with("surf")
                               ? "hipshift/texture_surface.h"
                               : "hipshift/texture.h";
  const ArrayRef<Declaration> Own = Ctx.unit().declarations(Name);
  const bool MayBeMacro =
      !Use.InDirective && parseCall(Use) &&
      llvm::any_of(Own, [](const Declaration &D) {
        return D.What == Declaration::Kind::Macro &&
               D.File->branchOf(*D.Name) &&
               D.File->platformOf(*D.Name) == Platform::Both;
      });
  const std::optional<bool> IsVendors =
      MayBeMacro ? std::nullopt : callsVendor(Use, Ctx);
  if (!IsVendors)
    Ctx.warn(Use.Range,
             "this may be the project's '" + Name +
                 "' or HIP's, which cannot read a texture in "
                 "software; where CUDA's is meant, call 'hipshift::" +
                 Name + "' from '" + Header + "'");
  else if (*IsVendors)
    Ctx.rewrite(Use.Range,
                "HIP's '" + Name + "' cannot read a texture in software",
                callHelper(Use, Header));
  else
    keepApart(Use, Ctx);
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
      for (const Token *Use : Uses)
        if (Ctx.isOpen(*Use))
          checkAccess(*Use, Ctx);
  checkHipCalls(Ctx);
}

extern const Rule LibraryImageAccess{
    .Id = "library-image-access",
    .Summary = "Reads textures and surfaces in software, on every GPU",
    .Documentation = R"(
Fetches and surface accesses become those of the support headers, which give
NVIDIA's results from ordinary memory. textures.md has the details.

```cuda
float v = tex2D<float>(image, x, y);            // before
float v = hipshift::tex2D<float>(image, x, y);  // after
```

A call that may be to the project's own overload or macro gets a warning. In a project
whose textures are in software, HIP's own texture and array functions are replaced
too, since the two kinds of handle do not mix.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
