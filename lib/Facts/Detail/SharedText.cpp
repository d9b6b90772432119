//===- SharedText.cpp - The text in which a construct is written ----------===//

#include "Facts/Detail/SharedText.h"
#include "clang/Lex/Lexer.h"

namespace hipshift {

namespace {

/// The first or the last token of a range.
struct Edge {
  clang::SourceLocation Where;
  bool IsEnd;
  /// False once it has moved to a macro's use that gives more than the range.
  bool IsExact = true;
};

/// A file or one expansion of a body, or else one use of a parameter.
using Text = std::pair<clang::FileID, clang::SourceLocation>;

} // namespace

static Text textOf(const Edge &E, const clang::SourceManager &Sources) {
  if (Sources.isMacroArgExpansion(E.Where))
    return {{}, Sources.getImmediateExpansionRange(E.Where).getBegin()};
  return {Sources.getFileID(E.Where), {}};
}

/// Moves \p E to the macro's use or the parameter that it came from.
static bool stepOut(Edge &E, const clang::ASTContext &Context) {
  if (E.Where.isFileID())
    return false;
  const clang::SourceManager &Sources = Context.getSourceManager();
  const auto Length = static_cast<int>(clang::Lexer::MeasureTokenLength(
      Sources.getSpellingLoc(E.Where), Sources, Context.getLangOpts()));
  E.IsExact &= E.IsEnd ? Sources.isAtEndOfImmediateMacroExpansion(
                             E.Where.getLocWithOffset(Length))
                       : Sources.isAtStartOfImmediateMacroExpansion(E.Where);
  const clang::CharSourceRange Use =
      Sources.getImmediateExpansionRange(E.Where);
  E.Where = E.IsEnd ? Use.getEnd() : Use.getBegin();
  return true;
}

/// Moves all of \p Edges out to the innermost text that they share.
static bool meet(SmallVector<Edge, 6> &Edges,
                 const clang::ASTContext &Context) {
  const clang::SourceManager &Sources = Context.getSourceManager();
  do {
    const Text Shared = textOf(Edges.front(), Sources);
    SmallVector<Edge, 6> Moved = Edges;
    if (llvm::all_of(Moved, [&](Edge &E) {
          while (textOf(E, Sources) != Shared)
            if (!stepOut(E, Context))
              return false;
          return true;
        })) {
      Edges = Moved;
      return true;
    }
  } while (stepOut(Edges.front(), Context));
  return false;
}

SmallVector<Place, 2> writtenWithin(clang::SourceRange Whole,
                                    ArrayRef<clang::SourceRange> Parts,
                                    const Parse &P) {
  SmallVector<Edge, 6> Edges;
  for (clang::SourceRange Range :
       llvm::concat<const clang::SourceRange>(ArrayRef(Whole), Parts)) {
    if (Range.isInvalid())
      return {};
    Edges.append({{Range.getBegin(), false}, {Range.getEnd(), true}});
  }
  const clang::SourceManager &Sources = P.context().getSourceManager();
  while (true) {
    if (!meet(Edges, P.context()))
      return {};
    if (!Sources.isMacroArgExpansion(Edges.front().Where))
      break;
    for (Edge &E : Edges)
      E.Where = Sources.getImmediateSpellingLoc(E.Where);
  }
  SmallVector<Place, 2> Found;
  for (size_t Index = 2; Index < Edges.size(); Index += 2) {
    const std::optional<Place> First = P.spelling(Edges[Index].Where),
                               Last = P.spelling(Edges[Index + 1].Where);
    if (!First || !Last || !Edges[Index].IsExact || !Edges[Index + 1].IsExact ||
        First->Range.Begin > Last->Range.Begin)
      return {};
    Found.push_back({First->File, {First->Range.Begin, Last->Range.End}});
  }
  return Found;
}

} // namespace hipshift
