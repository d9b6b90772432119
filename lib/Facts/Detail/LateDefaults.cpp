//===- LateDefaults.cpp - Default arguments that come too late ------------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Rejections.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace hipshift {

using enum LateDefault::Kind;

/// The position of the parameter \p Name among those of the templates that
/// \p F is declared in, counted from the innermost, or -1.
static int templatePosition(StringRef Name, const clang::FunctionDecl &F) {
  SmallVector<const clang::TemplateParameterList *> Lists{
      F.getDescribedTemplateParams()};
  for (unsigned Index = F.getNumTemplateParameterLists(); Index-- > 0;)
    Lists.push_back(F.getTemplateParameterList(Index));
  for (const clang::DeclContext *In = F.getLexicalDeclContext(); In->isRecord();
       In = In->getLexicalParent())
    Lists.push_back(llvm::cast<clang::Decl>(In)->getDescribedTemplateParams());
  int Position = 0;
  for (const clang::TemplateParameterList *List : Lists)
    for (unsigned Index = 0; List && Index < List->size(); ++Index, ++Position)
      if (List->getParam(Index)->getName() == Name)
        return Position;
  return -1;
}

/// Whether the word \p T of \p Later means the same at \p First.
static bool meansTheSame(const Token &T, const clang::FunctionDecl &First,
                         const clang::FunctionDecl &Later, const Parse &P) {
  if (!T.isIdentifier() || T.is("NULL"))
    return !T.InDirective;
  clang::ASTContext &Context = P.context();
  const clang::IdentifierInfo &Name = Context.Idents.get(T.Text);
  const int Position = templatePosition(T.Text, Later);
  if (Position != templatePosition(T.Text, First) || Name.hadMacroDefinition())
    return false;
  if (Position >= 0 || Name.isKeyword(Context.getLangOpts()))
    return true;
  for (const clang::DeclContext *In = First.getDeclContext(); In;
       In = In->getParent())
    if (auto Found = In->getRedeclContext()->lookup(&Name); !Found.empty())
      return In->isRecord() || llvm::all_of(Found, [&](const clang::Decl *D) {
               return !P.fileAt(D->getLocation()) ||
                      Context.getSourceManager().isBeforeInTranslationUnit(
                          D->getLocation(), First.getLocation());
             });
  return false;
}

void recordLateDefaults(const clang::FunctionDecl &F, Recorder &R) {
  const clang::FunctionDecl &First = *F.getFirstDecl();
  if (&First == &F || !F.isDependentContext() || R.IsInInstantiation ||
      !R.P.fileAt(First.getLocation()))
    return;
  SmallVector<std::tuple<Place, std::optional<Place>>> Late;
  // A parameter with a default cannot precede one without, so all move or none.
  bool CanMove = true;
  for (auto [Early, Own] : llvm::zip(First.parameters(), F.parameters())) {
    if (Early->hasDefaultArg() || !Own->hasDefaultArg() ||
        Own->hasInheritedDefaultArg() || Own->hasUnparsedDefaultArg())
      continue;
    const std::optional<Place> Value = R.P.expansion(Own->getDefaultArgRange());
    if (!Value)
      return;
    const std::optional<Place> Parameter = R.P.written(Early->getSourceRange());
    CanMove &= Parameter && Own->getLocation().isFileID() &&
               Value->tokens().front().previous().is("=") &&
               llvm::all_of(Value->tokens(), [&](const Token &T) {
                 return meansTheSame(T, First, F, R.P);
               });
    Late.emplace_back(*Value, Parameter);
  }
  for (const auto &[Value, Parameter] : Late) {
    const std::string Text = Value.File->text(Value.tokens()).str();
    R.add(Value, LateDefault{CanMove ? Moves : Stuck, Text});
    if (CanMove)
      R.add(Parameter, LateDefault{Arrives, Text});
  }
}

} // namespace hipshift
