//===- Fallbacks.cpp - The branch of an older GPU or Toolkit --------------===//

#include "RuleKit/Fallbacks.h"
#include "Ptx/Dialect.h"
#include "Syntax/Routines.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

/// Newest architecture first, and the host last.
static SmallVector<EmulatedBuild> olderBuilds() {
  SmallVector<EmulatedBuild> Builds;
  for (EmulatedBuild Older; Older.Arch > 100; Builds.push_back(Older))
    Older.Arch -= 10;
  for (EmulatedBuild Older; Older.Toolkit > 8000; Builds.push_back(Older))
    Older.Toolkit -= Older.Toolkit % 1000 ? 10 : 910;
  Builds.push_back({.Arch = 0});
  return Builds;
}

const Branch *takenBranch(const Conditional &C, const SyntaxFile &File,
                          EmulatedBuild Build, const RuleContext &Ctx) {
  Build.AssumeDefaults = true;
  for (const int Index : C.Branches)
    if (const Branch &B = File.directives().Branches[Index];
        passes(B, Build, Ctx) != false)
      return &B;
  return nullptr;
}

/// Whether \p Code is empty, or only traps or fails.
static bool givesUp(TokenRange Code, const TranslationUnit &Unit) {
  return llvm::any_of(Code,
                      [](const Token &T) {
                        return (T.is("error") && T.previous().is("#")) ||
                               (T.isOneOf({"assert", "static_assert"}) &&
                                T.next(2).isOneOf({"0", "false", "!"})) ||
                               T.Text.contains_insensitive("NotSupported") ||
                               T.Text.contains("NOT_SUPPORTED");
                      }) ||
         Unit.canExpandTo(Code, "__trap") ||
         Unit.canExpandTo(Code, "__builtin_trap") ||
         llvm::none_of(Code, [](const Token &T) { return T.isIdentifier(); });
}

const Branch *
findFallback(const Conditional &C, const SyntaxFile &File,
             const RuleContext &Ctx,
             llvm::function_ref<bool(const Branch &)> CanBePorted) {
  if (C.KnowsHip || C.Branches.size() < 2)
    return nullptr;
  llvm::SmallPtrSet<const Branch *, 4> Tried{takenBranch(C, File, {}, Ctx)};
  for (const EmulatedBuild Build : olderBuilds())
    if (const Branch *Other = takenBranch(C, File, Build, Ctx);
        Other && Tried.insert(Other).second &&
        !givesUp(File.tokensIn(Other->Body), Ctx.unit()) && CanBePorted(*Other))
      return Other;
  return nullptr;
}

static bool isUnportablePtx(const Token &T) {
  const Token *Open = T.Text.starts_with("\"") ? T.enclosing() : nullptr;
  if (!Open || !Open->previous().isOneOf(
                   {"asm", "__asm", "__asm__", "volatile", "__volatile__"}))
    return false;
  SmallVector<StringRef> Pieces;
  T.Text.trim('"').split(Pieces, '\\');
  // Each escape is white space.
  for (StringRef &Piece : llvm::drop_begin(Pieces))
    Piece = Piece.substr(1);
  return errorToBool(ptx::checkPortable(llvm::join(Pieces, " ")));
}

namespace {

/// Follows calls and macros, by name.
class PtxSearch {
public:
  explicit PtxSearch(const RuleContext &Ctx) : Ctx(Ctx) {}

  const Token *find(TokenRange Code, const SyntaxFile &File) {
    const Token *Found = llvm::find_if(Code, [&](const Token &T) {
      return (T.isIdentifier() || isUnportablePtx(T)) &&
             !isAvoided(T, Code, File) &&
             (!T.isIdentifier() || leadsToPtx(T, File));
    });
    return Found == Code.end() ? nullptr : Found;
  }

private:
  /// Whether a conditional within \p Code can keep AMD from \p T.
  bool isAvoided(const Token &T, TokenRange Code, const SyntaxFile &File) {
    for (const Branch *B = File.branchOf(T); B && holds(Code, *B->Name);
         B = File.branchOf(*B->Name)) {
      const Conditional &C = File.conditionalOf(*B);
      const auto [Entry, IsNew] = Avoided.try_emplace(B);
      if (IsNew)
        Entry->second =
            takenBranch(C, File, {}, Ctx) != B ||
            findFallback(C, File, Ctx, [](const Branch &) { return true; });
      if (Entry->second)
        return true;
    }
    return File.platformOf(T) == Platform::NvidiaOnly;
  }

  bool leadsToPtx(const Token &Name, const SyntaxFile &File) {
    return llvm::any_of(
        calleesAt(Name, File, Ctx.unit()), [&](const Routine &R) {
          // A kernel is compiled whether or not it is launched.
          return Seen.insert(R.Name).second &&
                 !(R.AsFunction &&
                   Ctx.unit().canExpandTo(R.AsFunction->Head, "__global__")) &&
                 find(R.Body, *R.File);
        });
  }

  const RuleContext &Ctx;
  llvm::SmallPtrSet<const Token *, 16> Seen;
  llvm::DenseMap<const Branch *, bool> Avoided;
};

} // namespace

const Token *findUnportablePtx(const Branch &B, const SyntaxFile &File,
                               const RuleContext &Ctx) {
  return PtxSearch(Ctx).find(File.tokensIn(B.Body), File);
}

bool isLeftForFallback(const Token &T, const SyntaxFile &File,
                       const RuleContext &Ctx) {
  const auto IsPortable = [&](const Branch &B) {
    return !findUnportablePtx(B, File, Ctx);
  };
  const Function *Around = File.functionOf(T);
  for (const Branch *B = File.branchOf(T);
       B && Around && holds(Around->tokens(), *B->Name);
       B = File.branchOf(*B->Name))
    if (const Conditional &C = File.conditionalOf(*B);
        takenBranch(C, File, {}, Ctx) == B &&
        findFallback(C, File, Ctx, IsPortable) && !IsPortable(*B))
      return true;
  return false;
}

} // namespace hipshift
