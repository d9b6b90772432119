//===- Callers.cpp - Functions that nothing calls -------------------------===//

#include "Rules/Ptx/Detail/Callers.h"
#include "RuleKit/Fallbacks.h"
#include "RuleKit/Reachability.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

/// Whether \p F is compiled only where its name is written.
static bool isCompiledOnDemand(const Function &F, const SyntaxFile &File,
                               const TranslationUnit &Unit) {
  const Token *Brace = F.Name->enclosing();
  const Scope *Around = Brace ? File.scopeOpenedBy(*Brace) : nullptr;
  const bool IsInClass = Around && Around->What == Scope::Kind::Class;
  const auto Says = [&](StringRef Word) {
    return Unit.canExpandTo(F.Head, Word);
  };
  if (F.Name->isOneOf({"operator", "begin", "end", "get"}) ||
      F.Name->previous().is("~") || F.Name->is(F.qualifier()) ||
      (IsInClass && F.Name->is(Around->Name)) || Says("__global__") ||
      Says("virtual"))
    return false;
  return IsInClass || Says("static") || Says("inline") ||
         Says("__forceinline__") || Says("template");
}

bool isNeverCalled(const Token &T, const RuleContext &Ctx) {
  const TranslationUnit &Unit = Ctx.unit();
  const SmallVector<const SyntaxFile *> Files = Unit.filesAndInputs();
  // The names of the functions and macros that lead to T.
  llvm::SetVector<StringRef> Names;
  const auto AddOwner = [&](const Token &Use, const SyntaxFile &File) {
    const Macro *M = File.macroOf(Use);
    const Function *F = File.functionOf(Use);
    if (!M && (!F || !isCompiledOnDemand(*F, File, Unit)))
      return false;
    Names.insert((M ? M->Name : F->Name)->Text);
    return true;
  };
  if (!AddOwner(T, Ctx.file()))
    return false;
  for (size_t Done = 0; Done < Names.size();) {
    const StringRef Name = Names[Done++];
    for (const SyntaxFile *File : Files)
      for (const Token *Use : File->uses(Name))
        if (File->platformOf(*Use) != Platform::NvidiaOnly &&
            mayBeCompiled(*Use, *File, Ctx) &&
            !isLeftForFallback(*Use, *File, Ctx) && !AddOwner(*Use, *File))
          return false;
  }
  return llvm::any_of(Files, [](const SyntaxFile *File) {
    return !File->uses("__global__").empty();
  });
}

} // namespace hipshift::rules
