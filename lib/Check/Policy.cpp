//===- Policy.cpp - Which findings a project wants, and how gravely -------===//

#include "Check/Policy.h"
#include "Build/BuildFiles.h"
#include "Syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace hipshift {

constexpr StringLiteral Marker = "NOLINT";
constexpr unsigned EndOfFile = ~0U;

static std::vector<Span> findComments(const SourceFile &File) {
  if (!mayBeBuildFile(File.path()))
    return lex(File).Comments;
  std::vector<Span> Comments;
  for (size_t At = 0; (At = File.text().find('#', At)) != StringRef::npos;
       At = Comments.back().End)
    Comments.push_back({unsigned(At), File.lineAt(At).End});
  return Comments;
}

Policy::Policy(const SourceFile &File, const Settings &Project)
    : File(File), Project(Project) {
  if (File.text().contains(Marker))
    for (Span Comment : findComments(File))
      readComment(Comment);
}

void Policy::readComment(Span Comment) {
  StringRef Rest = File.text(Comment);
  while (Rest.contains(Marker)) {
    Rest = Rest.substr(Rest.find(Marker));
    unsigned Line = File.position(Comment.End - Rest.size()).Line;
    StringRef Word = Rest.take_while(llvm::isAlnum);
    Rest = Rest.drop_front(Word.size());
    StringRef Rules = "*";
    if (Rest.consume_front("("))
      std::tie(Rules, Rest) = Rest.split(')');

    if (Word == "NOLINT")
      Suppressions.push_back({Line, Line, Rules});
    else if (Word == "NOLINTNEXTLINE")
      Suppressions.push_back({Line + 1, Line + 1, Rules});
    else if (Word == "NOLINTBEGIN")
      Suppressions.push_back({Line, EndOfFile, Rules});
    if (Word != "NOLINTEND")
      continue;
    for (Suppression &Open : llvm::reverse(Suppressions))
      if (Open.LastLine == EndOfFile && Open.Rules == Rules) {
        Open.LastLine = Line;
        break;
      }
  }
}

static bool namesRule(StringRef List, StringRef Id) {
  return llvm::any_of(llvm::split(List, ','), [&](StringRef Pattern) {
    std::optional<llvm::GlobPattern> Glob =
        llvm::expectedToOptional(llvm::GlobPattern::create(Pattern.trim()));
    return Glob && Glob->match(Id);
  });
}

bool Policy::silences(const Finding &F, unsigned Offset,
                      bool AwaitsPort) const {
  if (Project.levelOf(F.Source->Id) == RuleLevel::Off)
    return true;
  unsigned Line = File.position(Offset).Line;
  bool NeedsName = AwaitsPort && F.Level == Severity::Translated;
  return llvm::any_of(Suppressions, [&](const Suppression &S) {
    // Ignore an unclosed NOLINTBEGIN: it would hide the rest of the file.
    return S.FirstLine <= Line && Line <= S.LastLine &&
           S.LastLine != EndOfFile && !(NeedsName && S.Rules == "*") &&
           namesRule(S.Rules, F.Source->Id);
  });
}

Severity Policy::levelOf(const Finding &F) const {
  if (std::optional<RuleLevel> Chosen = Project.levelOf(F.Source->Id))
    return Chosen == RuleLevel::Error ? Severity::Error : Severity::Warning;
  return F.Level == Severity::Warning ? Severity::Warning : Severity::Error;
}

} // namespace hipshift
