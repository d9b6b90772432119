//===- TemplateUses.cpp - Whether all of a template's uses were seen ------===//

#include "Facts/Detail/TemplateUses.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace hipshift {

TemplateUses::Mention *TemplateUses::mentionAt(clang::SourceLocation Where) {
  std::optional<Place> Name = R.P.spelling(Where);
  return Name ? &Mentions[&Name->File->tokenAt(Name->Range.Begin)] : nullptr;
}

bool TemplateUses::addDeclaration(const clang::FunctionTemplateDecl &Template) {
  const SyntaxFile &Root = R.P.unit().file();
  // The standard library calls `swap` by itself, in bodies that are not parsed.
  if (!Template.getIdentifier() || Template.getName() == "swap" ||
      !Template.getLexicalDeclContext()->getRedeclContext()->isFileContext() ||
      Template.isCXXClassMember() || !Template.getLocation().isFileID() ||
      !R.isInRoot(Template.getLocation()) ||
      Root.source().language() == Language::Header ||
      !R.P.unit().tree().includers(Root).empty())
    return false;
  Names.insert(Template.getIdentifier());
  mentionAt(Template.getLocation());
  return true;
}

void TemplateUses::addUse(const clang::Expr &E,
                          const clang::FunctionTemplateDecl *Within) {
  const auto *Resolved = llvm::dyn_cast<clang::DeclRefExpr>(&E);
  const auto *Pending = llvm::dyn_cast<clang::UnresolvedLookupExpr>(&E);
  if ((!Resolved && !Pending) ||
      !Names.contains(
          (Resolved ? Resolved->getNameInfo() : Pending->getNameInfo())
              .getName()
              .getAsIdentifierInfo()))
    return;
  Mention *Use = mentionAt(E.getExprLoc());
  if (!Use)
    return;
  // The arguments of the call around the name decide the instantiation too.
  const clang::Expr *Whole = &E;
  for (const clang::DynTypedNode &Node : llvm::reverse(R.Path)) {
    const auto *Outer = Node.get<clang::Expr>();
    if (!Outer)
      break;
    if (Whole = Outer; llvm::isa<clang::CallExpr, clang::RecoveryExpr>(Outer))
      break;
  }
  if (Pending && Within && !Whole->containsErrors())
    Use->Within.insert(Within);
  else
    Use->IsDoubtful |= Pending || !R.Certain.ofType(*Whole);
}

/// Counts the name in `template void f(int);`, unless another build may give
/// its types another meaning.
void TemplateUses::addExplicitInstantiation(const clang::FunctionDecl &Made) {
  std::optional<Place> Name = R.P.spelling(Made.getPointOfInstantiation());
  if (!Name)
    return;
  const Token &Own = Name->tokens().front();
  Mention &Use = Mentions[&Own];
  for (const Token *T = &Own; !T->isEnd() && !T->is(";"); ++T)
    for (const Declaration &D : R.P.unit().declarations(T->Text))
      Use.IsDoubtful |= D.What == Declaration::Kind::TypeAlias ||
                        D.What == Declaration::Kind::Macro;
}

bool TemplateUses::areAllSeen(
    const clang::FunctionTemplateDecl &Template,
    llvm::SmallPtrSetImpl<const clang::Decl *> &Assumed) {
  if (!Assumed.insert(&Template).second)
    return true;
  // An error in an instantiation loses its whole body.
  for (const clang::FunctionDecl *Made : Template.specializations()) {
    if (Made->isInvalidDecl() || (Made->isUsed() && !Made->hasBody()))
      return false;
    if (Made->getTemplateSpecializationKind() ==
        clang::TSK_ExplicitInstantiationDefinition)
      addExplicitInstantiation(*Made);
  }
  for (const SyntaxFile *File : R.P.unit().files())
    for (const Token *Name : File->uses(Template.getName())) {
      auto Use = Mentions.find(Name);
      if (Name->InDirective || Use == Mentions.end() ||
          Use->second.IsDoubtful ||
          !llvm::all_of(Use->second.Within, [&](const auto *Outer) {
            return areAllSeen(*Outer, Assumed);
          }))
        return false;
    }
  return true;
}

bool TemplateUses::areAllSeen(const clang::FunctionTemplateDecl &Template) {
  llvm::SmallPtrSet<const clang::Decl *, 8> Assumed;
  return areAllSeen(Template, Assumed);
}

} // namespace hipshift
