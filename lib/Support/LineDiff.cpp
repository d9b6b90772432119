//===- LineDiff.cpp - The lines that two texts share ----------------------===//
//
// The greedy algorithm of Myers, "An O(ND) Difference Algorithm and Its
// Variations", 1986.
//
//===----------------------------------------------------------------------===//

#include "Support/LineDiff.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

std::vector<StringRef> splitLines(StringRef Text) {
  char End = Text.contains('\n') ? '\n' : '\r';
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find(End), Text.size() - 1) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

using MatchHandler = llvm::function_ref<void(int InA, int InB)>;

static void findLongestCommon(int SizeA, int SizeB,
                              llvm::function_ref<bool(int, int)> AreEqual,
                              MatchHandler OnMatch) {
  constexpr int MostEdits = 4096;
  // Reach[D][I] is how far into A a path gets with D edits, I of them removals.
  std::vector<std::vector<int>> Reach;
  auto EndsInRemoval = [&](int D, int I) {
    return I == D || (I > 0 && Reach[D - 1][I - 1] >= Reach[D - 1][I]);
  };
  auto Start = [&](int D, int I) {
    if (D == 0)
      return 0;
    return EndsInRemoval(D, I) ? Reach[D - 1][I - 1] + 1 : Reach[D - 1][I];
  };
  auto WalkBack = [&](int D, int I) {
    for (; D >= 0; --D) {
      for (int X = Start(D, I); X < Reach[D][I]; ++X)
        OnMatch(X, X + D - 2 * I);
      I -= EndsInRemoval(D, I);
    }
  };

  for (int D = 0; D <= MostEdits; ++D) {
    Reach.emplace_back(D + 1);
    for (int I = 0; I <= D; ++I) {
      int X = Start(D, I), Y = X + D - 2 * I;
      for (; X < SizeA && Y < SizeB && AreEqual(X, Y); ++X)
        ++Y;
      Reach[D][I] = X;
      if (X >= SizeA && Y >= SizeB)
        return WalkBack(D, I);
    }
  }
}

/// The indices of the \p Lines that occur in \p Other. Only those can match.
static std::vector<int> candidates(ArrayRef<StringRef> Lines,
                                   ArrayRef<StringRef> Other) {
  llvm::DenseSet<StringRef> InOther(Other.begin(), Other.end());
  std::vector<int> Indices;
  for (auto [Index, Line] : llvm::enumerate(Lines))
    if (InOther.contains(Line))
      Indices.push_back(Index);
  return Indices;
}

std::vector<int> matchLines(ArrayRef<StringRef> Old, ArrayRef<StringRef> New) {
  std::vector<int> Matches(Old.size(), NoLine);
  int Head = 0;
  for (; !Old.empty() && !New.empty() && Old.front() == New.front(); ++Head) {
    Matches[Head] = Head;
    Old.consume_front();
    New.consume_front();
  }
  while (!Old.empty() && !New.empty() && Old.back() == New.back()) {
    Old.consume_back();
    New.consume_back();
    Matches[Head + Old.size()] = Head + New.size();
  }

  std::vector<int> A = candidates(Old, New), B = candidates(New, Old);
  findLongestCommon(
      A.size(), B.size(), [&](int X, int Y) { return Old[A[X]] == New[B[Y]]; },
      [&](int X, int Y) { Matches[Head + A[X]] = Head + B[Y]; });
  return Matches;
}

} // namespace hipshift
