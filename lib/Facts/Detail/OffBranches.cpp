//===- OffBranches.cpp - Parses for the branches that are off -------------===//

#include "Facts/Detail/OffBranches.h"
#include <map>

namespace hipshift {

constexpr unsigned MostParses = 4;

/// From a conditional to its branch that is on.
using Choices = std::map<int, int>;

/// The branches that hold a call, braces, or a definition that may be a vector.
static std::set<int> branchesToSee(const SyntaxFile &File,
                                   const std::set<int> &WithCuda) {
  std::set<int> Found;
  for (const Token &T : File.tokens())
    if (((T.isOpening() && !T.is("[") && !T.InDirective) ||
         (T.isOneOf({"using", "typedef", "define"}) &&
          WithCuda.contains(T.Branch))) &&
        !Found.contains(T.Branch) && !File.isFenced(T.Range) &&
        File.platformOf(T) == Platform::Both)
      Found.insert(T.Branch);
  return Found;
}

/// What turns on the branch \p Index. Nothing for one under `#if 0`.
static std::optional<Choices> choicesFor(int Index, const SyntaxFile &File) {
  Choices Chain;
  for (ArrayRef<Branch> All = File.directives().Branches; Index >= 0;
       Index = All[Index].Parent) {
    if (All[Index].Arguments.size() == 1 && All[Index].Arguments[0].is("0"))
      return std::nullopt;
    if (All[Index].IsOptional)
      Chain[All[Index].Conditional] = Index;
  }
  return Chain;
}

/// Adds the branches that make the same test as one of \p Plan, since a build
/// turns those on together.
static Choices withEqualTests(Choices Plan, const SyntaxFile &File) {
  const ArrayRef<Branch> All = File.directives().Branches;
  for (auto [Conditional, Chosen] : Choices(Plan))
    for (const auto &[Index, Other] : llvm::enumerate(All))
      if (Other.Name->Text.starts_with("if") && Other.IsOptional &&
          Other.Name->is(All[Chosen].Name->Text) &&
          File.text(Other.Arguments) == File.text(All[Chosen].Arguments))
        Plan.emplace(Other.Conditional, Index);
  return Plan;
}

/// The branches around the #includes that lead from the root to the file.
static std::vector<BranchRef> branchesOnTheWay(const TranslationUnit &Unit) {
  std::vector<BranchRef> Found;
  for (const SyntaxFile *Header = &Unit.file(); Header != &Unit.root();) {
    const SyntaxFile *File = Unit.tree().includers(*Header).front();
    for (const Include &I : File->directives().Includes)
      if (Unit.tree().resolve(*File, I) == Header) {
        for (auto [Conditional, Index] :
             choicesFor(I.header().Branch, *File).value_or(Choices()))
          Found.emplace_back(File, Index);
        break;
      }
    Header = File;
  }
  return Found;
}

std::vector<std::vector<BranchRef>> planParses(const TranslationUnit &Unit,
                                               const std::set<int> &Entered,
                                               const std::set<int> &WithCuda) {
  const SyntaxFile &File = Unit.file();
  std::vector<Choices> Plans;
  for (int Index : branchesToSee(File, WithCuda)) {
    std::optional<Choices> Needed = choicesFor(Index, File);
    if (Entered.contains(Index) || !Needed)
      continue;
    auto Plan = llvm::find_if(Plans, [&](const Choices &Made) {
      return llvm::all_of(*Needed, [&](const auto &Choice) {
        auto Other = Made.find(Choice.first);
        return Other == Made.end() || *Other == Choice;
      });
    });
    if (Plan != Plans.end())
      Plan->merge(*Needed);
    else if (Plans.size() < MostParses)
      Plans.push_back(std::move(*Needed));
  }
  std::vector<std::vector<BranchRef>> Parses;
  for (const Choices &Plan : Plans) {
    Parses.push_back(branchesOnTheWay(Unit));
    for (auto [Conditional, Index] : withEqualTests(Plan, File))
      Parses.back().emplace_back(&File, Index);
  }
  return Parses;
}

} // namespace hipshift
