//===- PortableEdits.cpp - Fixes that suit either style -------------------===//

#include "RuleKit/PortableEdits.h"
#include "llvm/Support/Path.h"

namespace hipshift {

namespace portable {

constexpr StringLiteral Folder = "hipshift/";
/// With a Toolkit header's very name, a wrapper could hide that header, and
/// PyTorch's build would rewrite the #include.
constexpr StringLiteral WrapperPrefix = "portable_";

std::string pick(const Twine &Cuda, const Twine &Hip) {
  return ("HIPSHIFT_PICK(" + Cuda + ", " + Hip + ")").str();
}

std::string ifAmd(const Twine &Text) {
  return ("HIPSHIFT_IF_AMD(" + Text + ")").str();
}

std::string ifNvidia(const Twine &Text) {
  return ("HIPSHIFT_IF_NVIDIA(" + Text + ")").str();
}

std::string wrapperOf(StringRef Wrapped) {
  const StringRef Name = llvm::sys::path::filename(Wrapped);
  return (Folder + Wrapped.drop_back(Name.size()) + WrapperPrefix + Name).str();
}

std::optional<std::string> wrappedBy(StringRef Path) {
  const StringRef Inside = Path.rsplit(Folder).second;
  StringRef Name = llvm::sys::path::filename(Inside);
  const StringRef Parent = Inside.drop_back(Name.size());
  if (Inside.contains("..") || !Name.consume_front(WrapperPrefix))
    return std::nullopt;
  return (Parent + Name).str();
}

std::string headerOf(const Include &I) {
  return wrappedBy(I.path()).value_or(I.path().str());
}

bool bringsHeader(const Include &I) {
  return I.path().ends_with(Header) || wrappedBy(I.path());
}

Fix includeWrapper(const Include &I, const RuleContext &Ctx) {
  return Fix().replace(I.header(), Ctx.includeSpelling(wrapperOf(I.path())));
}

} // namespace portable

/// Where a macro's name is meant, and nothing is expanded.
static bool namesMacro(const Token &Name) {
  return Name.InDirective &&
         (Name.previous().isOneOf({"ifdef", "ifndef", "elifdef", "elifndef",
                                   "define", "undef", "defined"}) ||
          (Name.previous().is("(") && Name.previous(2).is("defined")));
}

Fix renameOnAmd(const Token &Name, StringRef Hip, const RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    return Fix().replace(Name, Hip);
  if (Name.is(Hip))
    return {};
  // The engine drops the edit, unless the name cannot have an alias.
  Fix Remedy = defineOnAmd(Name.Text, Hip);
  if (!namesMacro(Name))
    Remedy.replace(Name, portable::pick(Name.Text, Hip));
  return Remedy;
}

Fix replaceOnAmd(Span Range, const Twine &Hip, const RuleContext &Ctx) {
  if (!Ctx.target().IsPortable)
    return Fix().replace(Range, Hip);
  return Fix().replace(Range,
                       portable::pick(Ctx.file().source().text(Range), Hip));
}

Fix hideFromAmd(Span Range, const RuleContext &Ctx) {
  return Fix().replace(Range,
                       portable::ifNvidia(Ctx.file().source().text(Range)));
}

Fix defineOnAmd(StringRef Macro, StringRef Hip) {
  Fix Remedy;
  Remedy.Aliases.emplace_back(Macro, Hip);
  return Remedy;
}

} // namespace hipshift
