//===- SyntaxFile.cpp - All that tokens tell about one file ---------------===//

#include "Syntax/SyntaxFile.h"
#include "Syntax/Structure.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

static std::vector<Span> findFences(const SourceFile &File,
                                    ArrayRef<Span> Comments) {
  std::vector<Span> Fences;
  bool IsOff = false;
  for (Span Comment : Comments) {
    StringRef Text = File.text(Comment).ltrim("/* \t");
    if (!Text.consume_front("hipshift:"))
      continue;
    StringRef Word = Text.ltrim().take_while(llvm::isAlpha);
    if (Word == "off" && !std::exchange(IsOff, true))
      Fences.push_back({Comment.End, ~0U});
    else if (Word == "on" && std::exchange(IsOff, false))
      Fences.back().End = Comment.End;
  }
  return Fences;
}

/// The last of \p Items, which are in source order, to start at or before \p T.
template <class Item, class StartOf>
static const Item *lastBefore(const std::vector<Item> &Items, const Token &T,
                              StartOf Start) {
  auto After = llvm::partition_point(
      Items, [&](const Item &I) { return Start(I) <= &T; });
  return After == Items.begin() ? nullptr : &After[-1];
}

SyntaxFile::Reading::Reading(const SourceFile &Source)
    : Lexed(lex(Source)), Preprocessing(parseDirectives(Lexed.Tokens)),
      Declarations(parseOutline(tokens())), Launches(findLaunches(tokens())),
      Fences(findFences(Source, Lexed.Comments)) {
  // Large enough that the table rarely grows.
  Names.reserve(std::min<size_t>(tokens().size() / 8, 512));
  for (const Token &T : tokens())
    if (T.isIdentifier())
      Names[T.Text].push_back(&T);
}

void SyntaxFile::read() const {
  std::scoped_lock Guard(Lock);
  if (!Read)
    Read = std::make_unique<Reading>(Source);
  IsRead.store(true, std::memory_order_release);
}

void SyntaxFile::forgetTokens() const {
  IsRead = false;
  Read.reset();
}

bool SyntaxFile::mayUse(StringRef Name) const {
  if (IsRead.load(std::memory_order_relaxed))
    return true;
  std::scoped_lock Guard(Lock);
  if (!Words)
    Words.emplace(Source.text());
  return Words->mayHold(Name);
}

TokenRange SyntaxFile::tokensIn(Span Range) const {
  auto From = [&](unsigned Offset) {
    return llvm::partition_point(
        tokens(), [&](const Token &T) { return T.Range.Begin < Offset; });
  };
  return {From(Range.Begin), From(std::max(Range.Begin, Range.End))};
}

const Token &SyntaxFile::tokenAt(unsigned Offset) const {
  return *llvm::partition_point(
      tokens(), [&](const Token &T) { return T.Range.End <= Offset; });
}

ArrayRef<const Token *> SyntaxFile::uses(StringRef Name) const {
  if (!mayUse(Name))
    return {};
  auto Found = names().find(Name);
  if (Found == names().end())
    return {};
  return Found->second;
}

const Directive *SyntaxFile::directiveOf(const Token &T) const {
  if (!T.InDirective)
    return nullptr;
  return lastBefore(directives().All, T,
                    [](const Directive &D) { return &D.hash(); });
}

const Macro *SyntaxFile::macroOf(const Token &T) const {
  if (!T.InDirective)
    return nullptr;
  const Macro *Found =
      lastBefore(directives().Macros, T, [](const Macro &M) { return M.Name; });
  return Found && &T < Found->Body.end() ? Found : nullptr;
}

const Function *SyntaxFile::functionOf(const Token &T) const {
  const Function *Found = lastBefore(
      outline().Functions, T, [](const Function &F) { return F.Head.begin(); });
  return Found && &T <= Found->Last ? Found : nullptr;
}

const Scope *SyntaxFile::scopeOpenedBy(const Token &Brace) const {
  const Scope *Found = lastBefore(outline().Scopes, Brace,
                                  [](const Scope &S) { return S.Body; });
  return Found && Found->Body == &Brace ? Found : nullptr;
}

const Branch *SyntaxFile::branchOf(const Token &T) const {
  if (T.Branch < 0 || !directives().Branches[T.Branch].IsOptional)
    return nullptr;
  return &directives().Branches[T.Branch];
}

bool SyntaxFile::areAlternatives(const Token &A, const Token &B) const {
  const std::vector<Branch> &All = directives().Branches;
  // A conditional comes after the one around it, so this climbs to a common
  // one.
  for (int OfA = A.Branch, OfB = B.Branch;
       OfA != OfB && OfA >= 0 && OfB >= 0;) {
    if (All[OfA].Conditional == All[OfB].Conditional)
      return true;
    int &Later = All[OfA].Conditional > All[OfB].Conditional ? OfA : OfB;
    Later = All[Later].Parent;
  }
  return false;
}

/// Portable style's macros give their arguments to one vendor.
static Platform platformOfArgument(const Token &T) {
  // Bounded, since the includers of a file that nests too deeply still read it.
  unsigned Depth = 0;
  for (const Token *Open = T.enclosing(); Open && Depth++ < DeepestNesting;
       Open = Open->enclosing()) {
    const Token &Name = Open->previous();
    if (Name.is("HIPSHIFT_IF_AMD"))
      return Platform::AmdOnly;
    if (Name.is("HIPSHIFT_IF_NVIDIA"))
      return Platform::NvidiaOnly;
    if (!Name.is("HIPSHIFT_PICK"))
      continue;
    for (const Token *Before = Open + 1; Before < &T;
         Before = &Before->afterGroup())
      if (Before->is(","))
        return Platform::AmdOnly;
    return Platform::NvidiaOnly;
  }
  return Platform::Both;
}

Platform SyntaxFile::platformOf(const Token &T) const {
  if (Platform For = platformOfArgument(T); For != Platform::Both)
    return For;
  return T.Branch < 0 ? Platform::Both : directives().Branches[T.Branch].For;
}

bool SyntaxFile::isFenced(Span Range) const {
  const std::vector<Span> &Fences = reading().Fences;
  auto Fence = llvm::partition_point(
      Fences, [&](Span F) { return F.End <= Range.Begin; });
  return Fence != Fences.end() &&
         Fence->Begin < std::max(Range.End, Range.Begin + 1);
}

} // namespace hipshift
