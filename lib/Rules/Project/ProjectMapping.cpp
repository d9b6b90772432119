//===- ProjectMapping.cpp - The project's own mappings --------------------===//

#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

static std::string describe(StringRef Cuda, StringRef Hip) {
  return ("this project maps '" + Cuda + "' to '" + Hip + "'").str();
}

static void mapNames(RuleContext &Ctx) {
  for (const auto &[Cuda, Hip] : Ctx.target().OwnNames)
    for (const Token *Use : Ctx.file().uses(Cuda)) {
      if (Use->previous().is("##") || Use->next().is("##"))
        continue;
      Ctx.withdraw(Use->Range);
      if (Cuda != Hip)
        Ctx.rewrite(Use->Range, describe(Cuda, Hip),
                    renameOnAmd(*Use, Hip, Ctx));
    }
}

/// \p Whole is the whole #include, or the whole __has_include.
static Fix renameHeader(const Token &Header, TokenRange Whole, StringRef Hip,
                        const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const std::string New =
      (Header.Text.take_front() + Hip + Header.Text.take_back()).str();
  if (!Ctx.target().IsPortable || File.platformOf(Header) == Platform::AmdOnly)
    return Fix().replace(Header, New);
  if (Whole.front().is("__has_include"))
    return replaceOnAmd(spanOf(Whole), "__has_include(" + New + ")", Ctx);
  const unsigned End = File.directiveOf(Header)->span().End;
  return Fix()
      .insert(
          spanOf(Whole).Begin,
          "#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)\n#include " +
              New + "\n#else\n")
      .insert(File.source().text({0, End}).rtrim("\r\n").size(), "\n#endif");
}

static void mapHeader(const Token &Header, TokenRange Whole, RuleContext &Ctx) {
  if (Header.What != Token::Kind::HeaderName)
    return;
  const auto &Headers = Ctx.target().OwnHeaders;
  auto Found = Headers.find(Header.Text.drop_front().drop_back());
  if (Found == Headers.end())
    return;
  const auto &[Cuda, Hip] = *Found;
  Ctx.withdraw(Header.Range);
  if (Cuda != Hip)
    Ctx.rewrite(Header.Range, describe(Cuda, Hip),
                renameHeader(Header, Whole, Hip, Ctx));
}

static void check(RuleContext &Ctx) {
  mapNames(Ctx);
  for (const Include &I : Ctx.file().directives().Includes)
    mapHeader(I.header(), tokensFrom(I.hash(), I.header()), Ctx);
  for (const Token *Test : Ctx.file().uses("__has_include"))
    mapHeader(Test->next(2), tokensFrom(*Test, Test->next(3)), Ctx);
}

extern const Rule ProjectMapping{
    .Id = "project-mapping",
    .Summary = "Applies the names and headers that .hipshift.yaml maps",
    .Documentation = R"(
A project's own mappings win over hipshift's, and nothing is reported about what
they map. A name that is mapped to itself stays as it is.

```yaml
names:
  cudnnCreate: miopenCreate
headers:
  cudnn.h: miopen/miopen.h
```

Every identifier of that spelling is replaced, the project's own too, and the
arguments of a call stay. hipshift does not check that the two mean the same.
)",
    .Check = check,
    .ChecksPortedCode = true,
    .RunsLast = true,
};

} // namespace hipshift::rules
