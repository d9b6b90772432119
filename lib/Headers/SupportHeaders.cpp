//===- SupportHeaders.cpp - The headers that go into users' trees ---------===//

#include "Headers/SupportHeaders.h"
#include "llvm/Support/Path.h"

namespace hipshift {

static bool includes(const EmbeddedFile &Header, const EmbeddedFile &Other) {
  return Header.Text.contains(
      ("#include \"" + llvm::sys::path::filename(Other.Name) + "\"").str());
}

std::vector<EmbeddedFile> withDependencies(const std::set<std::string> &Names) {
  std::vector<EmbeddedFile> Needed, Rest;
  for (const EmbeddedFile &Header : supportHeaders())
    (Names.contains(Header.Name.str()) ? Needed : Rest).push_back(Header);
  for (size_t Next = 0; Next < Needed.size(); ++Next) {
    auto Reached = std::ranges::partition(Rest, [&](const EmbeddedFile &Other) {
      return !includes(Needed[Next], Other);
    });
    llvm::append_range(Needed, Reached);
    Rest.erase(Reached.begin(), Reached.end());
  }
  std::ranges::sort(Needed, {}, &EmbeddedFile::Name);
  return Needed;
}

} // namespace hipshift
