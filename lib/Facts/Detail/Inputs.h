//===- Inputs.h - The files that a parse reads ------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_INPUTS_H
#define HIPSHIFT_FACTS_DETAIL_INPUTS_H

#include "Syntax/TranslationUnit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace hipshift {

constexpr StringLiteral PreludePath = "/<hipshift>/prelude.pch";
constexpr StringLiteral PreamblePath = "/<hipshift>/preamble.pch";

/// A branch of a file, by its index.
using BranchRef = std::pair<const SyntaxFile *, int>;

/// The result of parsing a file of nothing but #includes, from which other
/// parses start.
struct Preamble {
  const SyntaxFile *File = nullptr;
  SmallVector<char, 0> Precompiled;
  llvm::StringSet<> FilesEntered; ///< By path.
};

/// The prelude, \p Start if there is one, and the files of \p Unit; nothing is
/// read from disk. Launches that Clang would reject are repaired, and the tests
/// of the branches \p On are made to hold. Every
/// offset is kept.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeInputs(const TranslationUnit &Unit, ArrayRef<BranchRef> On,
           const Preamble *Start);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_INPUTS_H
