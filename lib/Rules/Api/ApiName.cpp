//===- ApiName.cpp - CUDA's names become HIP's ----------------------------===//

#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuntimeInclude.h"
#include "Rules/Api/Detail/ApiCalls.h"
#include "Rules/Api/Detail/ApiHelpers.h"

namespace hipshift::rules {

static bool includesVendorHeader(const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  return File.source().language() == Language::Cuda ||
         llvm::any_of(File.directives().Includes, [&](const Include &I) {
           return !File.branchOf(I.header()) &&
                  (I.path().starts_with("hip/") || toolkitHeader(Ctx, File, I));
         });
}

/// Whether the type of `struct cudaArray *` or `struct cudaArray;` may be
/// incomplete, so that it needs no header.
static bool mayBeIncomplete(const Token &Name) {
  const Token &After = Name.next(Name.next().is("const") ? 2 : 1);
  return Name.previous().isOneOf({"struct", "class"}) &&
         (After.isOneOf({"*", "&", ";"}) || Name.previous(2).is("typedef"));
}

/// Whether the file declares the type itself, and so may be read without HIP's
/// headers, which have the typedefs and macros.
static bool isOpaque(const Token &Name, const RuleContext &Ctx) {
  const auto Declares = [](const Token *Use) { return mayBeIncomplete(*Use); };
  return (Name.previous().is("struct")
              ? mayBeIncomplete(Name)
              : llvm::any_of(Ctx.file().uses(Name.Text), Declares)) &&
         !includesVendorHeader(Ctx);
}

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
  const StringRef AsTag = Tag.empty() ? Mapping.Hip : Tag;
  // hipDeviceProp_t is a macro.
  if (isOpaque(Name, Ctx))
    return Fix().replace(
        Name, AsTag == "hipDeviceProp_t" ? "hipDeviceProp_tR0600" : AsTag);
  if (!Keyword.isOneOf({"struct", "union", "enum", "class"}))
    return Fix().replace(Name, Mapping.Hip);
  if (Name.next().isOneOf({";", "{", ":"}) ||
      Keyword.previous().is("typedef") ||
      (Tag.empty() && !isDeclaredElsewhere(Name, Ctx)))
    return Fix().replace(Name, AsTag);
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

/// The tags of the handles that are `void *` in every release of ROCm.
static bool isTagOfVoidHandle(const NameMapping &Mapping) {
  return llvm::is_contained(
      {"CUexternalMemory_st", "CUexternalSemaphore_st", "cublasContext",
       "cublasLtContext", "cusolverDnContext", "cusolverDnParams",
       "cusolverRfCommon", "cusolverSpContext", "cusparseColorInfo",
       "cusparseContext", "cusparseDnMatDescr", "cusparseDnVecDescr",
       "cusparseMatDescr", "cusparseSpVecDescr", "gesvdjInfo", "syevjInfo"},
      Mapping.Cuda);
}

static void checkVoidHandles(RuleContext &Ctx) {
  for (const auto [Name, Mapping] : findApiUses(Ctx, isTagOfVoidHandle)) {
    const bool HasKeyword = Name->previous().is("struct");
    const Span Type{Name->previous(HasKeyword ? 1 : 0).Range.Begin,
                    Name->Range.End};
    const std::string Message =
        ("a pointer to '" + Mapping->Cuda + "' is 'void *' in HIP").str();
    if (HasKeyword && Name->next().is(";"))
      Ctx.rewrite(
          Name->Range, Message,
          Fix().replace(withOwnLines({Type.Begin, Name->next().Range.End},
                                     Ctx.file().source()),
                        ""));
    else if (Name->next().isOneOf({"*", "const", ",", ">"}))
      Ctx.rewrite(Name->Range, Message, Fix().replace(Type, "void"));
  }
}

static void check(RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    checkVoidHandles(Ctx);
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

A file that includes no CUDA header may name a type by its tag, as in
`struct cudaGraphicsResource *`. It gets HIP's tag, or `void` where HIP's handle is a
`void *`, and still needs no header.

A name is renamed only if the release that `--rocm` selects has its twin.
`hipshift explain NAME` shows any one mapping. In portable style the name stays,
and `hipshift/portable.h` maps it.
)",
    .Check = check,
    .ChecksPortedCode = true,
};

} // namespace hipshift::rules
