//===- ReachedCalls.cpp - The API calls that some code leads to -----------===//

#include "Rules/Runtime/Detail/ReachedCalls.h"

namespace hipshift {

SmallVector<Routine, 1> routinesNamed(StringRef Name,
                                      const TranslationUnit &Unit) {
  SmallVector<Routine, 1> Found;
  for (const SyntaxFile *File : Unit.filesAndInputs())
    if (Found.empty() && !File->uses(Name).empty())
      for (const Routine &R : routinesOf(*File))
        if (R.Name->is(Name))
          Found.push_back(R);
  return Found;
}

SmallVector<Routine, 1> hostCalleesAt(const Token &Name, const SyntaxFile &File,
                                      const TranslationUnit &Unit) {
  SmallVector<Routine, 1> Found = calleesAt(Name, File, Unit);
  const auto IsFunction = [](const Declaration &D) {
    return D.What == Declaration::Kind::Function;
  };
  if (Found.empty() && Name.isIdentifier() && Name.next().is("(") &&
      llvm::any_of(Unit.declarations(Name.Text), IsFunction))
    return routinesNamed(Name.Text, Unit);
  return Found;
}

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
    const SmallVector<Routine, 1> Callees = hostCalleesAt(T, File, Ctx.unit());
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
