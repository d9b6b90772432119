//===- Snippet.h - A few lines of source, as a rule sees them ---*- C++ -*-===//

#ifndef HIPSHIFT_TEST_UNIT_SNIPPET_H
#define HIPSHIFT_TEST_UNIT_SNIPPET_H

#include "RuleKit/RuleContext.h"
#include "gtest/gtest.h"

namespace hipshift {

/// A project of one CUDA file, which is not on disk.
class Snippet {
public:
  explicit Snippet(StringRef Text)
      : For(llvm::cantFail(Target::parse(Target::DefaultArchitectures))),
        Tree({}, {}, [](StringRef) { return false; }),
        File(*Tree.add(SourceFile("/project/snippet.cu", Text.str()))),
        Env{Tree, Names, For, "/project"} {
    Tree.setInputs({&File}, /*Jobs=*/1);
    Ctx.emplace(File, Env, /*IsPorted=*/false);
  }

  StringRef text() const { return File.source().text(); }
  RuleContext &context() { return *Ctx; }

  /// Where \p Part first stands in the text.
  Span find(StringRef Part) const {
    size_t Begin = text().find(Part);
    if (Begin == StringRef::npos) {
      ADD_FAILURE() << "the snippet has no " << Part.str();
      return {};
    }
    return {unsigned(Begin), unsigned(Begin + Part.size())};
  }

private:
  Target For;
  Mappings Names;
  SourceTree Tree;
  const SyntaxFile &File;
  Environment Env;
  std::optional<RuleContext> Ctx;
};

} // namespace hipshift

#endif // HIPSHIFT_TEST_UNIT_SNIPPET_H
