//===- MirroredTree.h - Which folder an output mirrors ----------*- C++ -*-===//
//
// The state holds no absolute path, so that trees can move. The folder is known
// by the files that the records name.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_OUTPUT_MIRROREDTREE_H
#define HIPSHIFT_OUTPUT_MIRROREDTREE_H

#include "Support/LLVM.h"

namespace hipshift {

struct PartialRun {
  std::string Whole;  ///< The folder above the inputs that is mirrored.
  std::string Mirror; ///< The top of the output.
};

/// Finds out whether \p Inputs are a part of the tree that \p Output mirrors,
/// or that a folder above it does. Fails if they are another tree, whose mirror
/// would replace that one.
Expected<std::optional<PartialRun>> findPartialRun(ArrayRef<std::string> Inputs,
                                                   StringRef Output);

} // namespace hipshift

#endif // HIPSHIFT_OUTPUT_MIRROREDTREE_H
