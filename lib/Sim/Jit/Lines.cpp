//===- Lines.cpp - The source lines that reports name ---------------------===//

#include "Sim/Jit/Lowering.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Path.h"

namespace hipshift::sim {

static std::string pathOf(const DILocation &At) {
  SmallString<128> Path = At.getFilename();
  sys::path::make_absolute(At.getDirectory(), Path);
  sys::path::remove_dots(Path);
  return Path.str().str();
}

static bool isUsers(const DILocation &At) {
  static constexpr StringLiteral Libraries[] = {
      "/include/hip/",     "/include/hipcub/",  "/include/rocprim/",
      "/include/thrust/",  "/include/hiprand/", "/include/rocrand/",
      "/include/rocwmma/", "/include/c++/",     "/lib/clang/",
      "/usr/include/"};
  std::string Path = pathOf(At);
  bool IsSupportHeader =
      sys::path::filename(sys::path::parent_path(Path)) == "hipshift" &&
      sys::path::extension(Path) == ".h";
  return !IsSupportHeader && none_of(Libraries, [&](StringRef Folder) {
    return StringRef(Path).contains(Folder);
  });
}

/// Of the inlined calls that I is in, the innermost in the user's code. Null if
/// the optimiser has dropped the line.
static const DILocation *locationOf(const Instruction &I) {
  const DILocation *Innermost = I.getDebugLoc(), *At = Innermost;
  while (At && !isUsers(*At))
    At = At->getInlinedAt();
  if (!At)
    At = Innermost;
  return At && At->getLine() ? At : nullptr;
}

static const DILocation *locationNear(BasicBlock &Block,
                                      BasicBlock::iterator Point) {
  for (Instruction &I : make_range(Point, Block.end()))
    if (const DILocation *At = locationOf(I))
      return At;
  for (Instruction &I : reverse(make_range(Block.begin(), Point)))
    if (const DILocation *At = locationOf(I))
      return At;
  return nullptr;
}

static const DILocation *locationNear(BasicBlock &Block) {
  for (BasicBlock *Next : successors(&Block))
    if (const DILocation *At = locationNear(*Next, Next->begin()))
      return At;
  for (BasicBlock *Last : predecessors(&Block))
    if (const DILocation *At = locationNear(*Last, Last->end()))
      return At;
  return nullptr;
}

ConstantInt *Emitter::line() {
  const DILocation *At = locationNear(*GetInsertBlock(), GetInsertPoint());
  if (!At && GetInsertBlock()->getTerminator())
    At = locationNear(*GetInsertBlock());
  if (!At)
    return getInt64(0);
  auto [Known, IsNew] =
      LineIndices.try_emplace({At->getFile(), At->getLine()}, Lines.size());
  if (IsNew)
    Lines.push_back({pathOf(*At) + ":" + utostr(At->getLine()), isUsers(*At)});
  return getInt64(Known->second);
}

void finishLines(Emitter &E, Kernel &K) {
  K.Lines = std::move(E.Lines);
  for (Function &F : E.IR) {
    stripDebugInfo(F);
    for (Instruction &I : instructions(F))
      I.dropUnknownNonDebugMetadata();
  }
}

} // namespace hipshift::sim
