//===- PythonCalls.cpp - The calls that build an extension ----------------===//

#include "Build/PythonCalls.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

using Kind = BuilderCall::Kind;

static ArrayRef<StringLiteral> positionalParameters(Kind What) {
  static constexpr StringLiteral OfLoad[] = {"name", "sources", "extra_cflags",
                                             "extra_cuda_cflags"},
                                 OfLoadInline[] = {"name", "cpp_sources",
                                                   "cuda_sources"};
  // Later ones have moved between PyTorch's releases.
  if (What == Kind::Extension)
    return ArrayRef(OfLoad).take_front(2);
  return What == Kind::Load ? ArrayRef(OfLoad) : ArrayRef(OfLoadInline);
}

ArrayRef<PythonToken> BuilderCall::argument(StringRef Parameter) const {
  const ArrayRef<StringLiteral> Positional = positionalParameters(What);
  for (auto [Index, Item] : llvm::enumerate(Arguments)) {
    const bool IsNamed = Item.size() > 2 && Item[1].is("=") && !Item[2].is("=");
    if (IsNamed && Item[0].is(Parameter))
      return Item.drop_front(2);
    if (!IsNamed && !Item[0].is("*") && Index < Positional.size() &&
        Positional[Index] == Parameter)
      return Item;
  }
  return {};
}

static std::optional<Kind> builderNamed(StringRef Name) {
  if (Name == "CUDAExtension")
    return Kind::Extension;
  if (Name == "load")
    return Kind::Load;
  return Name == "load_inline" ? std::optional(Kind::LoadInline) : std::nullopt;
}

std::vector<BuilderCall> findBuilderCalls(ArrayRef<PythonToken> Tokens) {
  const auto At = [&](size_t Index) {
    return Index < Tokens.size() ? Tokens[Index].Spelling : StringRef();
  };
  llvm::StringSet<> Modules{"cpp_extension"};
  llvm::StringMap<Kind> Builders;
  size_t ModuleImport = Tokens.size();
  std::vector<BuilderCall> Calls;
  for (auto [I, T] : llvm::enumerate(Tokens)) {
    const StringRef ImportedAs = At(I + 1) == "as" ? At(I + 2) : T.Spelling;
    if (T.is("cpp_extension") && At(I + 1) == "as")
      Modules.insert(ImportedAs);
    if (T.is("cpp_extension") && At(I + 1) == "import")
      ModuleImport = T.Statement;
    std::optional<Kind> What = builderNamed(T.Spelling);
    if (T.Statement == ModuleImport) {
      if (What)
        Builders[ImportedAs] = *What;
      if (T.is("*"))
        Builders["load"] = Kind::Load;
      continue;
    }

    // Many modules have a `load`.
    if (What == Kind::Load &&
        !(At(I - 1) == "." && Modules.contains(At(I - 2))))
      What.reset();
    if (auto Alias = Builders.find(T.Spelling);
        Alias != Builders.end() && At(I - 1) != ".")
      What = Alias->second;
    if (!What || At(I - 1) == "def" || At(I - 1) == "class")
      continue;
    if (At(I + 1) == "(" && Tokens[I + 1].Closer > I + 2)
      Calls.push_back({*What, I + 1, splitItems(Tokens, I + 1)});
    // As in `extension = CUDAExtension if use_gpu else CppExtension`.
    else if (At(T.Statement + 1) == "=" && I > T.Statement + 1 &&
             At(I + 1) != "(" && At(I + 1) != "=" && At(I - 1) != "(")
      Builders[At(T.Statement)] = *What;
  }
  return Calls;
}

} // namespace hipshift
