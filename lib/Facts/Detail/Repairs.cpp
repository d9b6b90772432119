//===- Repairs.cpp - Clang's errors that a cast or a word mends -----------===//

#include "Facts/Detail/Recorder.h"
#include "Facts/Records/Lists.h"
#include "Facts/Records/Rejections.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"

namespace hipshift {

namespace diag = clang::diag;

static bool isNarrowing(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::ext_init_list_type_narrowing,
       diag::ext_init_list_constant_narrowing,
       diag::ext_init_list_variable_narrowing,
       diag::ext_init_list_type_narrowing_const_reference,
       diag::ext_init_list_constant_narrowing_const_reference,
       diag::ext_init_list_variable_narrowing_const_reference},
      Id);
}

/// A global alias keeps its name, which may stand for another type in another
/// build. Any other may be out of scope at the cast.
std::string spellType(clang::QualType Type, const Parse &P) {
  for (const auto *Alias = Type->getAs<clang::TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<clang::TypedefType>())
    if (const clang::TypedefNameDecl *D = Alias->getDecl();
        D->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        !D->getName().starts_with("__"))
      return D->getName().str();
  return Type.getCanonicalType().getUnqualifiedType().getAsString(
      P.context().getPrintingPolicy());
}

static void addNarrowing(const Complaint &C, Recorder &R) {
  std::optional<Place> Value = R.P.written(C.Range);
  if (!Value)
    Value = R.P.spelling(C.Where);
  if (!Value)
    Value = R.P.expansion(C.Where);
  if (!Value)
    return;
  // A cast to one build's type would change the value in another.
  R.add(Value, Narrowing{spellType(C.Types.back(), R.P)},
        R.Certain.ofType(C.Types.back(), C.Where));
  if (const SyntaxFile &File = *Value->File; &File != &R.P.unit().file())
    R.add(R.startOfRoot(), HeaderList{pathFrom(R.P.unit().file(), File)});
}

/// Whether `this` points to a \p Class in \p Within.
static bool hasThis(const clang::DeclContext *Within,
                    const clang::CXXRecordDecl &Class) {
  for (; clang::isLambdaCallOperator(Within);
       Within = Within->getParent()->getParent())
    if (const auto *Lambda =
            llvm::cast<clang::CXXRecordDecl>(Within->getParent());
        Lambda->getLambdaCaptureDefault() == clang::LCD_None &&
        llvm::none_of(Lambda->captures(),
                      std::mem_fn(&clang::LambdaCapture::capturesThis)))
      return false;
  const auto *Method = llvm::dyn_cast<clang::CXXMethodDecl>(Within);
  return Method && Method->isInstance() &&
         clang::declaresSameEntity(Method->getParent(), &Class);
}

static void addInheritedMember(const Complaint &C, Recorder &R) {
  for (const clang::DeclContext *In = C.Within; In; In = In->getParent())
    if (const auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(In);
        Class && Class->hasDefinition() && Class->getNumBases())
      // Unlike `this->`, a class's name would keep a call from being virtual.
      return R.add(R.P.spelling(C.Where),
                   InheritedMember{hasThis(C.Within, *Class)
                                       ? "this->"
                                       : Class->getNameAsString() + "::"});
}

static void addMissingKeyword(const Complaint &C, Recorder &R) {
  // In `1 + a.f<2>(3)`, Clang sees only a function that is not called.
  bool IsUncalled = C.Id == diag::err_bound_member_function ||
                    C.Id == diag::err_ovl_unresolvable;
  bool IsTemplate = IsUncalled ||
                    C.Id == diag::err_missing_dependent_template_keyword ||
                    C.Id == diag::err_template_kw_missing;
  if (!IsTemplate && C.Id != diag::err_typename_missing &&
      C.Id != diag::ext_typename_missing &&
      C.Id != diag::err_template_arg_must_be_type_suggest)
    return;
  std::optional<Place> At = R.P.spelling(C.Where);
  if (!At)
    return;
  const Token *Name = &At->File->tokenAt(At->Range.Begin);
  const Token *Start = &startOfPostfix(*Name);
  if (!IsTemplate)
    Name = Start;
  // Clang may point at the qualifier, where `template` has no place.
  for (; IsTemplate && !Name->isEnd() &&
         !(Name->previous().isOneOf({".", "->", "::"}) &&
           (Name->next().is("<") || Name->is("operator")));
       ++Name)
    if (const Token *Close = findClosingAngle(Name->next()))
      Name = Close;
  if (IsUncalled && (!parseCall(*Name) || &startOfPostfix(*Name) != Start))
    return;
  if (Name->isIdentifier() || Name->is("::"))
    R.add(Place{At->File, Name->Range},
          MissingKeyword{IsTemplate ? "template" : "typename"});
}

/// Clang drops a template argument that is not constant, so only its tokens
/// can show a member that is reached through a reference parameter.
static void addConstantMembers(const Complaint &C, Recorder &R) {
  const std::optional<Place> Argument =
      C.Range.isValid() ? R.P.written(C.Range) : std::nullopt;
  if (!Argument || mentions(Argument->tokens(), "decltype") ||
      mentions(Argument->tokens(), "sizeof"))
    return;
  for (const Token &T : Argument->tokens())
    if (const std::optional<Declaration> D =
            T.next().is(".") ? nearestDeclaration(T, *Argument->File)
                             : std::nullopt;
        D && D->What == Declaration::Kind::Parameter &&
        mentions(D->Pointers, "&"))
      R.add(Place{Argument->File, T.next().Range}, ConstantMember{});
}

void recordRepairs(Recorder &R) {
  for (const Complaint &C : R.P.complaints())
    if (isNarrowing(C.Id))
      addNarrowing(C, R);
    else if (C.Id == diag::err_found_in_dependent_base)
      addInheritedMember(C, R);
    else if (C.Id == diag::err_expr_not_cce)
      addConstantMembers(C, R);
    else
      addMissingKeyword(C, R);
}

} // namespace hipshift
