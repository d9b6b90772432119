//===- Rejections.cpp - Clang's errors that nvcc does not give ------------===//

#include "Facts/Records/Rejections.h"
#include "Facts/Detail/HandleValues.h"
#include "Facts/Detail/Recorder.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"

namespace hipshift {

namespace diag = clang::diag;

namespace {

/// An error that nvcc does not give. The parse has many others, for want of
/// headers, so each of these must also show that it has no such cause.
struct Tolerated {
  enum Kind {
    ByPragma,
    Anywhere,
    /// nvcc gives it too, but only when it instantiates the template.
    UntilInstantiated,
  };

  unsigned Id;
  Kind When;
  StringLiteral Advice = "mend it, or remove the template";
};

} // namespace

using enum Tolerated::Kind;

constexpr Tolerated Table[] = {
    {diag::ext_constexpr_function_never_constant_expr, ByPragma},
    {diag::ext_increment_bool, ByPragma},
    {diag::ext_return_has_expr, ByPragma},
    {diag::ext_return_missing_expr, ByPragma},
    {diag::ext_typecheck_addrof_temporary, ByPragma},
    {diag::warn_return_missing_expr, ByPragma},

    {diag::err_bad_reinterpret_cast_small_int, Anywhere,
     "cast it to 'size_t' first"},
    {diag::err_friend_decl_with_def_arg_must_be_def, Anywhere,
     "give the default in a declaration before the class"},
    {diag::err_incomplete_member_access, Anywhere,
     "define the class before this template"},
    {diag::err_switch_into_protected_scope, Anywhere,
     "put braces around the case before it, which declares a variable"},
    {diag::err_typecheck_comparison_of_pointer_integer, Anywhere,
     "compare with 'nullptr'"},
    {diag::err_typecheck_ordered_comparison_of_pointer_and_zero, Anywhere,
     "compare with '!= nullptr'"},
    {diag::err_typecheck_pointer_arith_void_type, Anywhere,
     "cast it to 'char *' first"},
    {diag::note_constexpr_unscoped_enum_out_of_range, Anywhere,
     "give the enumeration an underlying type, such as ': int'"},
    // Only with a format, since the prelude gives many functions a `...`.
    {diag::warn_non_pod_vararg_with_format_string, Anywhere,
     "pass the number or the 'c_str()' that is meant"},

    {diag::err_access, UntilInstantiated},
    {diag::err_no_member, UntilInstantiated},
    {diag::err_reference_bind_drops_quals, UntilInstantiated},
    {diag::err_typecheck_assign_const, UntilInstantiated},
    {diag::err_typename_nested_not_found, UntilInstantiated},
};

constexpr Tolerated Undeclared{diag::err_undeclared_var_use, UntilInstantiated};

static bool lacksOwnHeader(const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
    return llvm::any_of(File->directives().Includes, [&](const Include &I) {
      return !I.isAngled() && !Unit.tree().resolve(*File, I);
    });
  });
}

/// Whether the undeclared name of \p C is meant for a local variable of device
/// code, so that no header which the parse lacks would declare it.
static bool namesLocal(const Complaint &C, const Recorder &R) {
  const std::optional<Place> Where = R.P.expansion(C.Where);
  if (!Where || !C.Within || !C.Within->isDependentContext())
    return false;
  const Token &Name = Where->tokens().front();
  const Function *Around = Where->File->functionOf(Name);
  const ArrayRef<Declaration> Namesakes = R.P.unit().declarations(Name.Text);
  if (!Around || !mentions(Around->Head, "__device__") ||
      Name.next().isOneOf({"(", "::"}) ||
      llvm::any_of(Namesakes, [](const Declaration &D) {
        return D.What == Declaration::Kind::Macro;
      }))
    return false;
  const bool IsMisspelt =
      Namesakes.empty() && llvm::all_of(Name.Text, llvm::isLower) &&
      Where->File->uses(Name.Text).size() == 1 && !lacksOwnHeader(R.P.unit());
  return IsMisspelt || llvm::any_of(Namesakes, [&](const Declaration &D) {
           return D.IsLocal && D.File == Where->File;
         });
}

static const Tolerated *findTolerated(const Complaint &C, const Recorder &R) {
  if (C.Id == diag::err_undeclared_var_use ||
      C.Id == diag::err_undeclared_var_use_suggest)
    return namesLocal(C, R) ? &Undeclared : nullptr;
  const auto *Row = llvm::find_if(
      Table, [&](const Tolerated &Each) { return Each.Id == C.Id; });
  return Row == std::end(Table) ? nullptr : Row;
}

/// The function around \p C, past any lambdas and local classes.
static const clang::FunctionDecl *functionAround(const Complaint &C) {
  const clang::FunctionDecl *Found = nullptr;
  for (const clang::DeclContext *In = C.Within; In; In = In->getParent())
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(In))
      Found = Function;
  return Found;
}

namespace {

class Sorter {
public:
  explicit Sorter(Recorder &R) : R(R) {
    for (const Complaint &C : R.P.complaints())
      if (!findTolerated(C, R))
        Others.push_back(&C);
    for (const clang::Decl *D : R.P.declarations())
      if (const auto *F = llvm::dyn_cast<clang::FunctionDecl>(D))
        if (const clang::FunctionDecl *Pattern =
                F->getTemplateInstantiationPattern())
          Instantiated.insert(Pattern->getCanonicalDecl());
  }

  void add(const Complaint &C, const Tolerated &Row) {
    std::optional<Place> Where = R.P.expansion(C.Where);
    if (!Where || !C.Within || mayBeOurFault(C, *Where))
      return;
    Where->Range = Where->tokens().front().Range;
    const clang::FunctionDecl *F = functionAround(C);
    const bool IsDead = Row.When == UntilInstantiated && F &&
                        F->isDependentContext() &&
                        !Instantiated.contains(F->getCanonicalDecl());
    if (Row.When == ByPragma)
      R.add(Where, Leniency{C.Message.str().str()});
    // The last is an error in a statement that `if constexpr` discards.
    else if (Row.When == Anywhere || IsDead ||
             (C.Within->isDependentContext() && Others.empty() &&
              &Row != &Undeclared))
      R.add(Where, Rejection{C.Message.str().str(), Row.Advice.str(), IsDead});
  }

private:
  /// Whether \p C may follow from something that the parse lacks.
  bool mayBeOurFault(const Complaint &C, const Place &Where) {
    const clang::FunctionDecl *F = functionAround(C);
    // A template's arguments no longer show where they came from.
    if (F && F->isTemplateInstantiation() && !Others.empty())
      return true;
    if (llvm::any_of(C.Types, [&](clang::QualType Type) {
          return !handleOf(Type).empty() || !R.Certain.ofType(Type, C.Where);
        }))
      return true;
    if (C.Id == diag::err_incomplete_member_access &&
        (C.Types.empty() || C.Types.front()->isIncompleteType() ||
         !C.Within->isDependentContext()))
      return true;
    if ((C.Id == diag::err_no_member ||
         C.Id == diag::err_typename_nested_not_found) &&
        !isSureToLack(C, Where))
      return true;
    const Span Line = Where.File->source().lineAt(Where.Range.Begin);
    const auto *Method = llvm::dyn_cast_if_present<clang::CXXMethodDecl>(F);
    return llvm::any_of(Others, [&](const Complaint *Other) {
      const std::optional<Place> At = R.P.expansion(Other->Where);
      if (At && At->File == Where.File && Line.contains(At->Range.Begin))
        return true;
      // Clang may have dropped a member, a base or a parameter.
      return F && !functionAround(*Other) &&
             (lies(*Other, *F) ||
              (Method && lies(*Other, *Method->getParent())));
    });
  }

  /// Whether the class is a template that has this member in no build.
  bool isSureToLack(const Complaint &C, const Place &Where) const {
    const auto *Class =
        llvm::dyn_cast_if_present<clang::CXXRecordDecl>(C.Subject);
    if (!Class || !Class->isDependentContext() || !Class->hasDefinition() ||
        !R.P.fileAt(Class->getLocation()))
      return false;
    const auto MayDeclare = [&](const clang::CXXRecordDecl *Owner) {
      return !R.P.fileAt(Owner->getLocation()) ||
             llvm::any_of(Others,
                          [&](const Complaint *Other) {
                            return !functionAround(*Other) &&
                                   lies(*Other, *Owner);
                          }) ||
             llvm::any_of(R.P.unit().declarations(Where.tokens().front().Text),
                          [&](const Declaration &D) {
                            return D.What == Declaration::Kind::Macro ||
                                   (D.In && D.In->Name == Owner->getName());
                          });
    };
    return !MayDeclare(Class) && Class->forallBases(std::not_fn(MayDeclare));
  }

  bool lies(const Complaint &C, const clang::Decl &In) const {
    const std::optional<Place> At = R.P.expansion(C.Where),
                               Whole = R.P.expansion(In.getSourceRange());
    return At && Whole && At->File == Whole->File &&
           Whole->Range.contains(At->Range);
  }

  Recorder &R;
  std::vector<const Complaint *> Others;
  llvm::DenseSet<const clang::FunctionDecl *> Instantiated;
};

} // namespace

void recordRejections(Recorder &R) {
  if (isForHostCompiler(R.P.unit().file()))
    return;
  Sorter Errors(R);
  for (const Complaint &C : R.P.complaints())
    if (const Tolerated *Row = findTolerated(C, R))
      Errors.add(C, *Row);
}

} // namespace hipshift
