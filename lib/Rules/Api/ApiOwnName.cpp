//===- ApiOwnName.cpp - Names that HIP has taken --------------------------===//

#include "RuleKit/RuleContext.h"
#include "RuleKit/SupportIncludes.h"
#include "Syntax/Namespaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace hipshift::rules {

/// Those of HIP's global names that CUDA lacks and a program may well choose.
constexpr StringLiteral Globals[] = {"Cond_t",
                                     "Enable_if_t",
                                     "__bitextract_u32",
                                     "__bitextract_u64",
                                     "__bitinsert_u32",
                                     "__bitinsert_u64",
                                     "__clock",
                                     "__clock64",
                                     "__lane_id",
                                     "__lanemask_eq",
                                     "__lanemask_gt",
                                     "__lanemask_lt",
                                     "__lastbit_u32_u64",
                                     "__smid",
                                     "atomicAddNoRet",
                                     "get_native_vector",
                                     "make_vector_type",
                                     "make_vector_type_impl",
                                     "powi",
                                     "powif",
                                     "safeAtomicAdd",
                                     "safeAtomicMax",
                                     "safeAtomicMin",
                                     "texture",
                                     "unsafeAtomicAdd",
                                     "unsafeAtomicMax",
                                     "unsafeAtomicMin",
                                     "wall_clock64"};

/// As in hipshift/undefine.h.
constexpr StringLiteral Macros[] = {"HW_ID", "MASK1", "MASK2"};

/// Whether \p Use is the global, or a local of that name, which may as well be
/// renamed with it.
static bool isUnqualified(const Token &Use) {
  return !Use.previous().isOneOf({".", "->", "##"}) && !Use.next().is("##") &&
         !isQualified(Use);
}

static void checkGlobal(StringRef Name, RuleContext &Ctx) {
  const Token *Global = nullptr;
  bool IsMemberToo = false;
  for (const Declaration &D : Ctx.unit().declarations(Name)) {
    IsMemberToo |= !D.IsLocal && D.Name->enclosing();
    // One that only AMD compiles is part of a port.
    if (!Global && !D.IsLocal && !D.Name->InDirective && !D.Name->enclosing() &&
        D.File->platformOf(*D.Name) == Platform::Both)
      Global = D.Name;
  }
  if (!Global)
    return;
  std::string Message = ("HIP has its own '" + Name + "'").str();
  for (const Token *Use : Ctx.file().uses(Name))
    if (!IsMemberToo && isUnqualified(*Use))
      Ctx.rewrite(Use->Range, Message, Fix().replace(*Use, Name + "_own"));
    else if (Use == Global)
      Ctx.warn(Use->Range, Message + "; give this one another name");
}

static void checkMacro(StringRef Name, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  constexpr StringLiteral Header = "hipshift/undefine.h";
  if (includesDirectly(File, Header))
    return;
  // A plain #define replaces HIP's; one after #ifndef would not.
  for (const Token *Use : File.uses(Name))
    if (Use->InDirective ? Use->previous().is("ifndef")
                         : isDeclaration(*Use, File))
      return Ctx.rewrite(Use->Range, "HIP has a macro called '" + Name + "'",
                         Fix().include(Header));
}

/// The namespace in which the unit opens one called \p Name, of those that a
/// using-directive makes visible. Empty unless there is just one.
static StringRef usedOwnerOf(StringRef Name, const RuleContext &Ctx) {
  llvm::SmallSetVector<StringRef, 2> Owners;
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Token *Use : File->uses(Name)) {
      const Token *Brace = Use->enclosing();
      const Scope *In = Brace ? File->scopeOpenedBy(*Brace) : nullptr;
      if (Use->previous().is("namespace") && In && !Brace->enclosing())
        Owners.insert(In->Name);
      else if (Use->previous(3).is("namespace") && !Brace)
        Owners.insert(Use->previous(2).Text);
    }
  Owners.remove_if([&](StringRef Owner) {
    return llvm::none_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
      return llvm::any_of(File->uses(Owner), [](const Token *Use) {
        return Use->previous(2).is("using") && Use->next().is(";");
      });
    });
  });
  return Owners.size() == 1 ? Owners.front() : "";
}

static bool liesInNamespace(const Token &T, const SyntaxFile &File) {
  for (const Token *Open = T.enclosing(); Open; Open = Open->enclosing())
    if (const Scope *In = File.scopeOpenedBy(*Open);
        In && In->What == Scope::Kind::Namespace && !In->Name.empty())
      return true;
  return false;
}

/// rocPRIM, which Thrust and CUB include, has a global namespace `detail`.
static void checkDetail(RuleContext &Ctx) {
  const auto Uses =
      llvm::filter_to_vector(Ctx.file().uses("detail"), [&](const Token *Use) {
        return Use->next().is("::") && !Use->previous().is("::") &&
               !Use->InDirective && !liesInNamespace(*Use, Ctx.file());
      });
  if (Uses.empty())
    return;
  bool SeesRocprim = false, HasOwnGlobal = false;
  for (const SyntaxFile *File : Ctx.unit().files()) {
    for (const Include &I : File->directives().Includes)
      SeesRocprim |= I.path().contains("thrust/") || I.path().contains("cub/");
    for (const Token *Use : File->uses("detail"))
      HasOwnGlobal |= Use->previous().is("namespace") && !Use->enclosing();
  }
  const StringRef Owner = usedOwnerOf("detail", Ctx);
  if (SeesRocprim && !HasOwnGlobal && !Owner.empty())
    for (const Token *Use : Uses)
      Ctx.rewrite(Use->Range, "rocPRIM has its own 'detail'",
                  Fix().insert(Use->Range.Begin, Owner + "::"));
}

static void check(RuleContext &Ctx) {
  checkDetail(Ctx);
  for (StringRef Name : Globals)
    if (!Ctx.file().uses(Name).empty())
      checkGlobal(Name, Ctx);
  // HIP's is `unsigned long long`, which a program may repeat.
  if (llvm::any_of(Ctx.unit().declarations("ullong"), [](const Declaration &D) {
        return !D.IsLocal && llvm::count_if(D.Type, [](const Token &T) {
                               return T.is("long");
                             }) != 2;
      }))
    checkGlobal("ullong", Ctx);
  for (StringRef Name : Macros)
    if (!Ctx.file().uses(Name).empty())
      checkMacro(Name, Ctx);
}

extern const Rule ApiOwnName{
    .Id = "api-own-name",
    .Summary = "Keeps the program's own names apart from those that HIP adds",
    .Documentation = R"(
HIP's headers declare global names that CUDA's do not, among them `powi`,
`texture`, `__lane_id` and `__lanemask_lt`. A global of the program's with such a
name is renamed, in every file that sees it.

```cuda
__device__ unsigned __lanemask_lt();      // before
__device__ unsigned __lanemask_lt_own();  // after
```

If a class or namespace has a member of that name too, there is a warning instead.
A file that declares `MASK1`, `MASK2` or `HW_ID`, which are macros in HIP, includes
`hipshift/undefine.h`. Beside Thrust or CUB, a `detail::` that relies on `using namespace`
gets its namespace's name.
)",
    .Check = check,
};

} // namespace hipshift::rules
