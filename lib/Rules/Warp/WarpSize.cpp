//===- WarpSize.cpp - One warp size, on the device and the host -----------===//

#include "Facts/Records/Names.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/WarpHelpers.h"
#include "RuleKit/WarpWidths.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Expander.h"

namespace hipshift::rules {

constexpr StringLiteral QueryHeader = "hipshift/warp_query.h";
constexpr StringLiteral Mismatch =
    " is 64 on many AMD GPUs, where translated warps keep 32 lanes";
constexpr StringRef Attributes[] = {"cudaDevAttrWarpSize",
                                    "CU_DEVICE_ATTRIBUTE_WARP_SIZE"};
constexpr StringLiteral Queries[] = {"cudaDeviceGetAttribute",
                                     "cuDeviceGetAttribute"};

static bool isC(const RuleContext &Ctx) {
  return Ctx.unit().root().source().language() == Language::C;
}

/// nvcc does not fold `warpSize`, so a constant would change NVIDIA's code.
static Fix builtinWidth(Span Range, const RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    return warp::logicalWidth(Range, Ctx);
  return Fix().replace(Range, "HIPSHIFT_WARP_SIZE").include(warp::Header);
}

/// Whether the object of the member access at \p Anchor is, or points to, a
/// cudaDeviceProp.
static Fact<bool> isProperties(const Token &Anchor, const RuleContext &Ctx) {
  return Ctx.facts().operandType(Anchor, 0).map([](const TypeFact &Type) {
    return std::optional(StringRef(Type.Name).split(" *").first ==
                         "cudaDeviceProp");
  });
}

static void checkField(const Token &Field, RuleContext &Ctx) {
  const Token &Access = Field.previous();
  if (isAssignment(Field.next()) ||
      Field.next().isOneOf({"(", "{", "++", "--"}) ||
      Access.previous().isOneOf({"{", ","}) ||
      (Access.previous().is("this") &&
       !isProperties(Field, Ctx).ever(std::identity())))
    return;
  TokenRange Object =
      tokensFrom(startOfPostfix(Access.previous()), Access.previous());
  std::optional<bool> IsProperties = isProperties(Field, Ctx).known();
  if (!IsProperties && Object.size() == 1 &&
      llvm::is_contained(declaredType(Object[0], Ctx.file()), "cudaDeviceProp"))
    IsProperties = true;
  if (IsProperties == false)
    return;
  const Token &Before = Object.front().previous();
  bool TakesAddress =
      Before.is("&") && Before.previous().isOneOf({"(", ",", "="});
  bool IsPure = llvm::none_of(Object, [](const Token &T) {
    return T.isOneOf({"++", "--", "="}) ||
           (T.isIdentifier() && T.next().is("("));
  });

  std::string Message = ("the device's 'warpSize'" + Mismatch).str();
  if (IsProperties.has_value() && IsPure && !TakesAddress) {
    Ctx.rewrite(
        Field.Range, Message,
        warp::logicalWidth({Object.front().Range.Begin, Field.Range.End}, Ctx));
  } else if (!TakesAddress && !isC(Ctx)) {
    Ctx.rewrite(Field.Range, Message,
                Fix()
                    .insert(Object.front().Range.Begin,
                            Access.is("->") ? "hipshift::warp_size_of(*"
                                            : "hipshift::warp_size_of(")
                    .replace({Access.Range.Begin, Field.Range.End}, ")")
                    .include(QueryHeader));
  } else if (IsProperties.has_value() || !TakesAddress) {
    Ctx.warn(Field.Range, Message + "; use 32 if this is the device's");
  }
}

/// A macro may supply the field's name, as in `properties.field`. This wraps
/// the access, and the compiler then tells which field is meant.
static void checkAccessByMacro(const Token &Access, RuleContext &Ctx) {
  const Token *Last = &Access.next();
  const Token &First = startOfPostfix(Access.previous());
  if (Last->is("warpSize") || warp::keepsWavefront(Access, Ctx) ||
      First.previous(2).is("HIPSHIFT_PROPERTY") ||
      !isProperties(Access, Ctx).ever(std::identity()))
    return;
  while (Last->next().isOneOf({"##", "::"}))
    Last += 2;
  if (Last->next().is("("))
    Last = &Last->next().afterGroup().previous();
  const std::string Message = ("the device's 'warpSize'" + Mismatch).str();
  if (isC(Ctx) || First.previous().is("&") ||
      isProperties(Access, Ctx).ever(std::logical_not()))
    return Ctx.warn(Access.Range, Message + "; use 32 where this reads it");
  Ctx.rewrite(Access.Range, Message,
              Fix()
                  .wrap(tokensFrom(First, *Last), "HIPSHIFT_PROPERTY(", ")")
                  .include("hipshift/property.h"));
}

/// Whether \p Name, an argument of a macro, may become a member's name there.
static bool mayNameField(const Token &Name, const RuleContext &Ctx) {
  // `object.SAME(warpSize)`
  for (const Token *T = &Name;
       T->previous().is("(") && !Ctx.unit().macros(T->previous(2).Text).empty();
       T -= 2)
    if (T->previous(3).isOneOf({".", "->"}))
      return true;
  return llvm::any_of(parameterUses(Name, Ctx.unit()), [](const Token *Use) {
    return Use->previous().isOneOf({".", "->"});
  });
}

static void checkName(const Token &Name, RuleContext &Ctx) {
  const Fact<bool> OfProperties = isProperties(Name, Ctx);
  const bool IsSeenAsVariable = !Ctx.facts().at<NameUse>(Name).isUnseen();
  if (!OfProperties.isUnseen() ||
      (!IsSeenAsVariable && mayNameField(Name, Ctx))) {
    if (!Name.InDirective && !OfProperties.known())
      Ctx.warn(Name.Range, "the device's 'warpSize'" + Mismatch +
                               "; use 32 if this macro reads it");
  } else if (Ctx.isVendorName(Name) &&
             (IsSeenAsVariable ||
              Ctx.unit().spaceOf(Name) != ExecutionSpace::Host)) {
    Ctx.rewrite(Name.Range, "'warpSize'" + Mismatch,
                builtinWidth(Name.Range, Ctx));
  } else if (!Name.InDirective &&
             Ctx.facts().at<NameUse>(Name).ever(
                 [](NameUse Use) { return !Use.IsProjects; })) {
    Ctx.warn(Name.Range, "CUDA's 'warpSize'" + Mismatch +
                             "; rename the project's own, which hides it in "
                             "some builds");
  }
}

/// Whether \p Name, in a member function, may be the field that the class
/// inherits from the device's properties, or from a parameter of its template.
static bool mayBeInherited(const Token &Name, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Function *Around = File.functionOf(Name);
  const Token *Brace = Around ? Around->Name->enclosing() : nullptr;
  const Scope *Class = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  if (!Class || Class->What != Scope::Kind::Class ||
      mentions(Around->Head, "static") || mentions(Around->Head, "friend") ||
      isAssignment(Name.next()) ||
      (Name.previous().isOneOf({".", "->"}) && !Name.previous(2).is("this")))
    return false;
  if (llvm::any_of(Ctx.unit().declarations(Name.Text),
                   [&](const Declaration &D) {
                     return D.In == Class || (D.IsLocal && D.isVisibleAt(Name));
                   }))
    return false;
  // A name on its own is not looked up in a base that depends on a parameter.
  const bool ReachesDependentBase =
      Name.previous().isOneOf({"->", "::"}) ||
      llvm::any_of(File.uses(Name.Text), [&](const Token *Use) {
        return Use->enclosing() == Brace &&
               startOfQualifier(*Use).previous().is("using");
      });
  for (const Token *Base = &Brace->previous();
       !Base->isEnd() && !Base->is(Class->Name); --Base) {
    if (!Base->next().isOneOf({",", "{"}))
      continue;
    const std::optional<Declaration> D = nearestDeclaration(*Base, File);
    if (Base->isOneOf({"cudaDeviceProp", "hipDeviceProp_t"}) ||
        (ReachesDependentBase && D &&
         D->What == Declaration::Kind::TemplateParameter))
      return true;
  }
  return false;
}

static void checkInherited(const Token &Name, RuleContext &Ctx) {
  const Token &First =
      Name.previous().is("->") ? Name.previous(2) : startOfQualifier(Name);
  if (!First.previous(4).is("inherited_warp_size"))
    Ctx.rewrite(Name.Range, "the device's 'warpSize'" + Mismatch,
                Fix()
                    .wrap(tokensFrom(First, Name),
                          "hipshift::inherited_warp_size(this, ", ")")
                    .include(QueryHeader));
}

/// Whether the project hands the attribute to something other than a query.
static bool attributeTravels(const TranslationUnit &Unit) {
  auto Travels = [](const Token *Use) {
    const Token *Open = Use->enclosing();
    return !Use->previous().is("define") &&
           (!Open || !llvm::is_contained(Queries, Open->previous().Text));
  };
  return llvm::any_of(
      llvm::concat<const SyntaxFile *const>(Unit.files(), Unit.tree().inputs()),
      [&](const SyntaxFile *File) {
        return llvm::any_of(Attributes, [&](StringRef Name) {
          return llvm::any_of(File->uses(Name), Travels);
        });
      });
}

static void checkQuery(const Token &Name, RuleContext &Ctx) {
  // Without a call, a macro or a pointer gives the query another name.
  const std::optional<Call> C = parseCall(Name);
  // A shim may define the attributes as macros.
  const bool AsksForWidth =
      C &&
      llvm::any_of(
          Expander(Ctx.unit(), 0, Attributes).expand(toWords(C->tokens())),
          [](const Word &W) { return llvm::is_contained(Attributes, W.Text); });
  const bool AsksForOther =
      C && C->Arguments.size() == 3 && C->Arguments[1].size() == 1 &&
      Ctx.mappings().findName(C->Arguments[1].front().Text);
  if (!AsksForWidth && (AsksForOther || !attributeTravels(Ctx.unit())))
    return;
  std::string Helper = isC(Ctx) ? "hipshift_get_device_attribute"
                                : "hipshift::get_device_attribute";
  if (Ctx.target().IsPortable)
    Helper = portable::pick(Name.Text, Helper);
  // With a neighbouring token, this edit outranks the plain renaming.
  const Token &First = startOfQualifier(Name);
  const unsigned Begin = First.previous().Range.Begin;
  Fix Remedy;
  if (C)
    Remedy.replace({First.Range.Begin, C->Open->Range.End}, Helper + "(");
  else
    Remedy.replace({Begin, Name.Range.End},
                   Ctx.file().source().text({Begin, First.Range.Begin}) +
                       Helper);
  Ctx.rewrite(Name.Range, "the device's warp size" + Mismatch,
              Remedy.include(QueryHeader));
}

/// An attribute that goes to code outside the project is out of reach.
static void checkStrayAttribute(const Token &Attribute, RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  auto HasQuery = [](const SyntaxFile *File) {
    return llvm::any_of(
               Queries,
               [&](StringRef Name) { return !File->uses(Name).empty(); }) ||
           !File->uses("get_device_attribute").empty();
  };
  if (!Attribute.previous().is("case") &&
      llvm::none_of(Unit.files(), HasQuery) &&
      llvm::none_of(Unit.tree().inputs(), HasQuery))
    Ctx.warn(Attribute.Range, "the value of '" + Attribute.Text + "'" +
                                  Mismatch + "; use 32 in its place");
}

static void check(RuleContext &Ctx) {
  for (const Token *Use : Ctx.file().uses("warpSize")) {
    if (!Ctx.isOpen(*Use) || !warp::isCode(*Use, Ctx.file()) ||
        warp::keepsWavefront(*Use, Ctx))
      continue;
    if (mayBeInherited(*Use, Ctx))
      checkInherited(*Use, Ctx);
    else if (Use->previous().isOneOf({".", "->"}))
      checkField(*Use, Ctx);
    else if (Use->previous(2).is("cudaDeviceProp") && Use->previous(3).is("&"))
      Ctx.warn(Use->Range, "the device's 'warpSize'" + Mismatch +
                               "; use 32 where this member is read");
    else
      checkName(*Use, Ctx);
  }
  // `#define WIDTH warpSize`, where no parse saw `object.WIDTH`.
  for (const SyntaxFile *File : Ctx.unit().files())
    for (const Token *Body : File->uses("warpSize"))
      if (Body->previous(2).is("define") && Body->next().isEnd())
        for (const Token *Use : Ctx.file().uses(Body->previous().Text))
          if (Use->previous().isOneOf({".", "->"}) &&
              !warp::keepsWavefront(*Use, Ctx) &&
              isProperties(Use->previous(), Ctx).isUnseen())
            checkField(*Use, Ctx);
  for (const auto &[Anchor, Object] : Ctx.facts().seen<Operands>())
    if (Anchor.front().isOneOf({".", "->"}))
      checkAccessByMacro(Anchor.front(), Ctx);
  for (StringRef Query : Queries)
    for (const Token *Use : Ctx.file().uses(Query))
      if (Ctx.isOpen(*Use) &&
          (Ctx.isVendorName(*Use) || warp::callsShim(*Use, Ctx)) &&
          warp::isCode(*Use, Ctx.file()) && !warp::keepsWavefront(*Use, Ctx))
        checkQuery(*Use, Ctx);
  for (StringRef Attribute : Attributes)
    for (const Token *Use : Ctx.vendorUses(Attribute))
      if (!warp::keepsWavefront(*Use, Ctx))
        checkStrayAttribute(*Use, Ctx);
}

extern const Rule WarpSize{
    .Id = "warp-size",
    .Summary = "Makes the warp size 32, on the device and in host queries",
    .Documentation = R"(
CUDA programs mix `warpSize` with the literal 32, so the two must stay equal. A
64-lane wavefront runs two warps, and every way to ask for the size gives 32.

```cuda
threadIdx.x % warpSize                                     // before
threadIdx.x % hipshift::warp_size                          // after

4 * prop.warpSize                                          // before
4 * hipshift::warp_size                                    // after

cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 0)         // before
hipshift::get_device_attribute(&n, hipDeviceAttributeWarpSize, 0)
```

A variable or field of your own called `warpSize` stays. Where an object's type
is unknown, `hipshift::warp_size_of(object)` lets the compiler decide. So does
`HIPSHIFT_PROPERTY(object.field)`, in a macro that is given the field's name,
and `hipshift::inherited_warp_size`, in a class that may derive from the properties.
)",
    .Check = check,
};

} // namespace hipshift::rules
