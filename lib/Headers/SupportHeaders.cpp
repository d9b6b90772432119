//===- SupportHeaders.cpp - The headers that go into users' trees ---------===//

#include "Headers/SupportHeaders.h"
#include "llvm/Support/Path.h"

namespace hipshift {

static SmallVector<StringRef> includesOf(const EmbeddedFile &Header) {
  SmallVector<StringRef> Names;
  for (StringRef Rest = Header.Text;
       !(Rest = Rest.split("#include \"").second).empty();)
    Names.push_back(Rest.split('"').first);
  return Names;
}

std::vector<EmbeddedFile> withDependencies(const std::set<std::string> &Names) {
  std::vector<EmbeddedFile> Needed, Rest;
  for (const EmbeddedFile &Header : supportHeaders())
    (Names.contains(Header.Name.str()) ? Needed : Rest).push_back(Header);
  for (size_t Next = 0; Next < Needed.size(); ++Next) {
    SmallVector<StringRef> Included = includesOf(Needed[Next]);
    auto Reached = std::ranges::partition(Rest, [&](const EmbeddedFile &Other) {
      return !llvm::is_contained(Included,
                                 llvm::sys::path::filename(Other.Name));
    });
    llvm::append_range(Needed, Reached);
    Rest.erase(Reached.begin(), Reached.end());
  }
  std::ranges::sort(Needed, {}, &EmbeddedFile::Name);
  return Needed;
}

} // namespace hipshift
