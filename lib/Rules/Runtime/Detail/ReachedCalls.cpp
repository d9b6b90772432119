//===- ReachedCalls.cpp - The API calls that some code leads to -----------===//

#include "Rules/Runtime/Detail/ReachedCalls.h"
#include "Syntax/Routines.h"

namespace hipshift {

static std::optional<ReachedCall>
search(TokenRange Code, const SyntaxFile &File, const RuleContext &Ctx,
       llvm::function_ref<bool(StringRef)> IsWanted,
       llvm::SmallPtrSetImpl<const Token *> &Seen) {
  for (const Token &T : Code) {
    if (!T.isIdentifier() || File.platformOf(T) == Platform::NvidiaOnly)
      continue;
    if (const NameMapping *Mapping = Ctx.mappings().findName(T.Text)) {
      if (Mapping->Kind == NameKind::Function &&
          (Mapping->Library == "runtime" || Mapping->Library == "driver") &&
          IsWanted(T.Text))
        return ReachedCall{&T, Mapping->Cuda};
      continue;
    }
    // Where a name has several definitions, a finding must hold for each.
    const SmallVector<Routine, 1> Callees = calleesAt(T, File, Ctx.unit());
    std::optional<ReachedCall> Inner;
    for (const Routine &R : Callees) {
      Inner = Seen.insert(R.Name).second
                  ? search(R.Body, *R.File, Ctx, IsWanted, Seen)
                  : std::nullopt;
      if (!Inner)
        break;
    }
    if (Inner)
      return ReachedCall{&T, Inner->Name};
  }
  return std::nullopt;
}

std::optional<ReachedCall>
findReachedCall(TokenRange Code, const SyntaxFile &File, const RuleContext &Ctx,
                llvm::function_ref<bool(StringRef)> IsWanted) {
  llvm::SmallPtrSet<const Token *, 16> Seen;
  return search(Code, File, Ctx, IsWanted, Seen);
}

} // namespace hipshift
