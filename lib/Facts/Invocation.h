//===- Invocation.h - Setting Clang up, cheaply -----------------*- C++ -*-===//
//
// A slice is so small that Clang's usual start-up would take longer than its
// parse. So what every parse shares is worked out once, and the thousands of
// builtins and predefined macros are declared only if the code names them.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_INVOCATION_H
#define HIPSHIFT_FACTS_INVOCATION_H

#include "Facts/Inputs.h"
#include "clang/Frontend/CompilerInstance.h"

namespace hipshift {

std::shared_ptr<clang::CompilerInvocation>
invocationFor(const ParseInputs &Inputs);

/// Drops the predefined macros that no file of \p Unit names.
void dropUnusedPredefines(clang::Preprocessor &Preprocessor,
                          const TranslationUnit &Unit);

/// Tells \p Identifiers of each builtin function as it meets the name.
class LazyBuiltins : public clang::IdentifierInfoLookup {
public:
  explicit LazyBuiltins(clang::Preprocessor &Preprocessor);

  clang::IdentifierInfo *get(StringRef Name) override;

private:
  clang::IdentifierTable &Identifiers;
  const llvm::StringMap<unsigned> &Ids;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_INVOCATION_H
