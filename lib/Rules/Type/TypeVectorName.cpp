//===- TypeVectorName.cpp - Spellings that HIP's vectors lack -------------===//

#include "RuleKit/Removal.h"
#include "RuleKit/VectorTypes.h"

namespace hipshift::rules {

static void dropAlignment(StringRef Name, RuleContext &Ctx) {
  StringRef Plain = Name.rsplit('_').first;
  for (const Token *Use : Ctx.vendorUses(Name)) {
    Fix Remedy;
    if (Ctx.target().IsPortable)
      Remedy.Aliases.emplace_back(Name, Plain);
    else
      Remedy.replace(*Use, Plain);
    Ctx.rewrite(Use->Range, "'" + Name + "' is '" + Plain + "' in HIP",
                std::move(Remedy));
  }
}

static void dropKeyword(const Token &Keyword, RuleContext &Ctx) {
  const Token &Name = Keyword.next();
  if (!parseVectorName(Name.Text) || !Ctx.isVendorName(Name))
    return;
  std::string Message =
      ("'" + Name.Text + "' is an alias in HIP, not a struct").str();
  if (Name.next().is(";"))
    Ctx.error(
        Name.Range,
        Message +
            "; include the runtime's header in place of this declaration");
  else
    Ctx.rewrite(Keyword.Range, Message, removeWords(Keyword, Ctx.file()));
}

static void check(RuleContext &Ctx) {
  for (const Token *Keyword : Ctx.file().uses("struct"))
    dropKeyword(*Keyword, Ctx);
  for (StringRef Name : Ctx.file().names().keys()) {
    StringRef Type = Name;
    Type.consume_front("make_");
    if (Type.ends_with("a") && parseVectorName(Type))
      dropAlignment(Name, Ctx);
  }
}

extern const Rule TypeVectorName{
    .Id = "type-vector-name",
    .Summary = "Spells vector types as HIP has them",
    .Documentation = R"(
HIP's vector types are aliases of a template, so `struct` cannot precede them.
CUDA 13's `double4_16a`, `double4_32a` and their kin become the one type that HIP
has, which is aligned to 32 bytes; `type-vector-alignment` says where that shows.

```cuda
struct float2 a;  double4_32a b;  // before
float2 a;  double4 b;             // after
```
)",
    .Check = check,
};

} // namespace hipshift::rules
