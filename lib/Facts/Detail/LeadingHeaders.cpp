//===- LeadingHeaders.cpp - The headers that a file reads first -----------===//

#include "Facts/Detail/LeadingHeaders.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

static bool isPragmaOnce(const Directive &D) {
  return D.Name->is("pragma") && mentions(D.Arguments, "once");
}

/// Whether including \p File a second time does nothing.
static bool isGuarded(const SyntaxFile &File) {
  const Directives &Own = File.directives();
  return (!Own.Branches.empty() && !Own.Branches.front().IsOptional) ||
         llvm::any_of(Own.All, [&](const Directive &D) {
           return isPragmaOnce(D) && !File.branchOf(*D.Name);
         });
}

namespace {

class Search {
public:
  explicit Search(const TranslationUnit &Unit) : Unit(Unit) {}

  void follow(const SyntaxFile &File) {
    Open.push_back(&File);
    for (const Token *T = File.tokens().begin();;) {
      const Directive *D = T->isEnd() ? nullptr : File.directiveOf(*T);
      if (!D || !(D->Name->is("include") ? take(*D, File) : isInert(*D, File)))
        break;
      T = &D->end().next();
    }
    Open.pop_back();
  }

  llvm::SetVector<const SyntaxFile *> Found;

private:
  /// Whether it makes no difference if headers come before \p D or after it.
  bool isInert(const Directive &D, const SyntaxFile &File) const {
    if (D.Name->is("pragma"))
      return isPragmaOnce(D) || mentions(D.Arguments, "warning") ||
             mentions(D.Arguments, "diagnostic") ||
             mentions(D.Arguments, "comment");
    const bool Defines = D.Name->isOneOf({"define", "undef"});
    if (!Defines && !D.Name->isOneOf({"if", "ifdef", "ifndef", "elif", "else",
                                      "endif", "error"}))
      return false;
    return llvm::none_of(Unit.files(), [&](const SyntaxFile *Other) {
      return Other != &File && Other != &Unit.tree().commandLine() &&
             llvm::any_of(D.Arguments.take_front(Defines ? 1 : ~0U),
                          [&](const Token &Name) {
                            return Defines ? !Other->uses(Name.Text).empty()
                                           : changes(*Other, Name);
                          });
    });
  }

  /// Whether \p File may change what a test of \p Name gives.
  bool changes(const SyntaxFile &File, const Token &Name) const {
    return Name.isIdentifier() &&
           (llvm::any_of(File.uses(Name.Text),
                         [](const Token *Use) {
                           return Use->previous().isOneOf({"define", "undef"});
                         }) ||
            llvm::any_of(Unit.macros(Name.Text), [](auto M) {
              return llvm::any_of(M.Definition->Body,
                                  std::mem_fn(&Token::isIdentifier));
            }));
  }

  bool take(const Directive &D, const SyntaxFile &File) {
    if (D.Arguments.empty() || D.Arguments[0].What != Token::Kind::HeaderName)
      return false;
    const Include Line{D};
    const SyntaxFile *Header = Unit.tree().resolve(File, Line);
    // The prelude stands in for a header that is not the project's.
    if (!llvm::is_contained(Unit.files(), Header) || Found.contains(Header))
      return !Header || Header->path() != Unit.file().path();
    if (File.branchOf(Line.header()) || !isGuarded(*Header) ||
        Header->path().contains('"') ||
        llvm::any_of(Unit.reachableFrom(*Header), [&](const SyntaxFile *Each) {
          return llvm::is_contained(Open, Each);
        }))
      return false;
    follow(*Header);
    Found.insert(Header);
    return true;
  }

  const TranslationUnit &Unit;
  SmallVector<const SyntaxFile *> Open;
};

} // namespace

std::vector<const SyntaxFile *> leadingHeaders(const TranslationUnit &Unit) {
  Search Headers(Unit);
  Headers.follow(Unit.file());
  return {Headers.Found.begin(), Headers.Found.end()};
}

} // namespace hipshift
