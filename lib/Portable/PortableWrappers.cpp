//===- PortableWrappers.cpp - One #include for both vendors ---------------===//

#include "Portable/PortableWrappers.h"
#include "Headers/SupportHeaders.h"
#include "RuleKit/Libcudacxx.h"
#include "RuleKit/PortableEdits.h"
#include "RuleKit/RuntimeInclude.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

namespace hipshift {

/// A rule may ask for a header of AMD's that has no counterpart on NVIDIA.
static bool isAmdHeader(StringRef Name) { return Name.starts_with("hip"); }

static SmallVector<StringRef, 2> counterparts(StringRef Wrapped,
                                              const Mappings &Names) {
  if (isAmdHeader(Wrapped))
    return {Wrapped};
  if (Wrapped.starts_with("cub/"))
    return {portable::CubHeader};
  SmallVector<StringRef, 2> Headers;
  if (const std::optional<HeaderMapping> Mapping = Names.findHeader(Wrapped)) {
    if (needsRuntimeFirst(Mapping->Hip))
      Headers.push_back(RuntimeHeader);
    Headers.push_back(Mapping->Hip);
  } else if (const auto Becomes = libcudacxx::findHeader(Wrapped)) {
    Headers.push_back(Becomes->Header);
  }
  llvm::erase(Headers, "");
  return Headers;
}

SmallVector<StringRef, 2> supportHeadersOfWrapper(StringRef Wrapped,
                                                  const Mappings &Names) {
  SmallVector<StringRef, 2> Headers = counterparts(Wrapped, Names);
  llvm::erase_if(Headers, std::not_fn(isSupportHeader));
  return Headers;
}

static std::string wrapperText(StringRef Wrapped, const Mappings &Names) {
  const std::string Self = "/" + portable::wrapperOf(Wrapped);
  const auto Line = [&](StringRef Header) {
    if (!isSupportHeader(Header))
      return ("#include <" + Header + ">\n").str();
    return "#include \"" +
           relativePath("/" + Header.str(),
                        llvm::sys::path::parent_path(Self)) +
           "\"\n";
  };

  std::string Amd;
  if (const std::optional<HeaderMapping> Mapping = Names.findHeader(Wrapped))
    for (const StringRef Macro : Mapping->Defines)
      Amd += ("#ifndef " + Macro + "\n#define " + Macro + "\n#endif\n").str();
  for (const StringRef Header : counterparts(Wrapped, Names))
    Amd += Line(Header);

  std::string Text = "// hipshift: off\n// Generated: <" + Wrapped.str() +
                     "> for either vendor.\n" + Line(portable::Header) + "\n";
  Text += Amd.empty() ? "#if !defined(__HIP_PLATFORM_AMD__)\n"
                      : "#if defined(__HIP_PLATFORM_AMD__)\n" + Amd;
  if (!isAmdHeader(Wrapped))
    Text += (Amd.empty() ? "" : "#else\n") + Line(Wrapped);
  return Text + "#endif\n";
}

std::map<std::string, std::string>
generateHeaders(const std::set<std::string> &Used, const PortableTree &Tree,
                const Mappings &Names) {
  std::map<std::string, std::string> Texts;
  std::set<std::string> Needed;
  for (const std::string &Name : Used)
    if (const std::optional<std::string> Wrapped = portable::wrappedBy(Name)) {
      Texts.emplace(Name, wrapperText(*Wrapped, Names));
      for (const StringRef Header : supportHeadersOfWrapper(*Wrapped, Names))
        Needed.emplace(Header);
    }
  if (!Texts.empty() || Tree.hasAliases() ||
      Used.contains(portable::Header.str()))
    Texts.emplace(portable::Header, Tree.header());
  for (const EmbeddedFile &Header : withDependencies(Needed))
    Texts.emplace(Header.Name, Header.Text);
  return Texts;
}

} // namespace hipshift
