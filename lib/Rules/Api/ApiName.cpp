//===- ApiName.cpp - CUDA's names become HIP's ----------------------------===//

#include "RuleKit/PortableEdits.h"
#include "Rules/Api/Detail/ApiCalls.h"
#include "Rules/Api/Detail/ApiHelpers.h"

namespace hipshift::rules {

/// Whether `struct cudaExtent` can lose its keyword: C may need it, and
/// `struct cudaArray *` may be all that declares the type.
static bool isDeclaredElsewhere(const Token &Name, const RuleContext &Ctx) {
  const Language In = Ctx.file().source().language();
  return Name.Text.starts_with("cuda") && In != Language::C &&
         (In == Language::Cuda || !Name.next().is("*"));
}

/// `struct` or `enum` cannot precede a typedef. A few of HIP's types are
/// typedefs on AMD, and nearly all on NVIDIA.
static Fix renameType(const Token &Name, const NameMapping &Mapping,
                      const RuleContext &Ctx) {
  const Token &Keyword = Name.previous();
  const StringRef Tag = Ctx.mappings().findTag(Name.Text);
  if (!Keyword.isOneOf({"struct", "union", "enum", "class"}))
    return Fix().replace(Name, Mapping.Hip);
  if (Name.next().isOneOf({";", "{", ":"}) ||
      Keyword.previous().is("typedef") ||
      (Tag.empty() && !isDeclaredElsewhere(Name, Ctx)))
    return Fix().replace(Name, Tag.empty() ? Mapping.Hip : Tag);
  return Fix().replace({Keyword.Range.Begin, Name.Range.End}, Mapping.Hip);
}

static Fix rename(const Token &Name, const NameMapping &Mapping,
                  const RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    return Mapping.Kind == NameKind::Type ? renameType(Name, Mapping, Ctx)
                                          : Fix().replace(Name, Mapping.Hip);
  // As a macro, `cuda` would rename far too much.
  if (Mapping.Kind == NameKind::Type && Mapping.Cuda.starts_with("thrust::"))
    return Fix().include(portable::ThrustHeader);
  // A tag is valid both with and without `struct` or `enum`.
  const StringRef Tag = Ctx.mappings().findTag(Name.Text);
  return renameOnAmd(Name, Tag.empty() ? Mapping.Hip : Tag, Ctx);
}

static void check(RuleContext &Ctx) {
  const auto IsRenamed = [&](const NameMapping &Mapping) {
    return isTranslatable(Mapping, Ctx);
  };
  for (const ApiUse Use : findApiUses(Ctx, IsRenamed)) {
    const auto [Name, Mapping] = Use;
    if (findArgumentChange(Use, Ctx) || findHelper(Use, Ctx))
      continue; // api-arguments or api-edge-case renames it.
    // A name in our namespace cannot be declared from outside.
    if (Mapping->Hip.contains("::") && Ctx.ownerOf(*Name) == Owner::StandIn)
      continue;
    Fix Remedy = rename(*Name, *Mapping, Ctx);
    if (!Mapping->Header.empty())
      Remedy.include(Mapping->Header);
    Ctx.rewrite(Name->Range,
                "'" + Mapping->Cuda + "' is '" + Mapping->Hip + "' in HIP",
                Remedy);
  }
}

extern const Rule ApiName{
    .Id = "api-name",
    .Summary = "Renames CUDA's functions, types and constants",
    .Documentation = R"(
Most names of CUDA's runtime, driver and libraries have a twin in HIP. A few that
do not become helpers in a support header. The project's own names stay, even if
CUDA has them too.

```cuda
cudaError_t rc = cudaFree(p);  // before
hipError_t rc = hipFree(p);    // after
```

A name is renamed only if the release that `--rocm` selects has its twin.
`hipshift explain NAME` shows any one mapping. In portable style the name stays,
and `hipshift/portable.h` maps it.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
