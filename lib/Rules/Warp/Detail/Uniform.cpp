//===- Uniform.cpp - Values that all lanes are sure to share --------------===//

#include "Rules/Warp/Detail/Uniform.h"
#include "Rules/Warp/Detail/Divergence.h"
#include "Syntax/Keywords.h"
#include "Syntax/OwnHead.h"

namespace hipshift::warp {

constexpr unsigned Deepest = 6;

static bool isUniform(TokenRange Expression, const TranslationUnit &Unit,
                      unsigned Depth);

bool isPureCall(const Token &Name, const TranslationUnit &Unit) {
  const StringRef Plain = Name.Text.ltrim('_');
  if (!Unit.macros(Name.Text).empty() || !Unit.declarations(Name.Text).empty())
    return false;
  return isBuiltinType(Name) || Name.isOneOf({"static_cast", "sizeof"}) ||
         (Name.Text.starts_with("__") &&
          (Plain.starts_with("float") || Plain.starts_with("h") ||
           Plain.starts_with("bfloat16"))) ||
         llvm::is_contained({"half", "min", "max", "fminf", "fmaxf", "fabsf",
                             "fmaf", "expf", "logf", "sqrtf", "tanhf", "erff"},
                            Plain);
}

/// The `(` of the `for` whose parentheses hold \p T, or null.
static const Token *forAround(const Token &T) {
  const Token *Open = T.enclosing();
  return Open && Open->previous().is("for") ? Open : nullptr;
}

/// Whether \p Use can only read its variable: nothing binds a reference to it.
static bool onlyReads(const Token &Use, const TranslationUnit &Unit) {
  const Token &Before = Use.previous(), *After = &Use.next();
  while (After->is(".") && !After->next(2).is("("))
    After = &After->next(2);
  if (isWritten(Use) || Before.isOneOf({"&", "?", ":"}) ||
      After->isOneOf({".", "(", ":"}))
    return false;
  if (Before.is("=") && After->isOneOf({";", ","}))
    return Before.previous(2).isIdentifier() || Before.previous().is("]");
  if (!Before.isOneOf({"(", ",", "{"}) || !After->isOneOf({")", ",", "}"}))
    return true;
  const Token *Open = Use.enclosing();
  return Open &&
         (Open->previous().isOneOf({"if", "fill_fragment", "load_matrix_sync",
                                    "store_matrix_sync"}) ||
          isPureCall(Open->previous(), Unit));
}

static bool isUniformVariable(const Declaration &D, const TranslationUnit &Unit,
                              unsigned Depth) {
  const bool IsConstant = mentions(D.Type, "const") && D.Pointers.empty();
  if (mentions(D.Type, "constexpr") || mentions(D.Type, "__constant__") ||
      (IsConstant && !D.IsLocal && !D.In))
    return true;
  const Function *F =
      D.File == &Unit.file() ? D.File->functionOf(*D.Name) : nullptr;
  if (!F || !D.IsLocal || mentions(D.Pointers, "&") || D.Name->next().is("["))
    return false;
  if (D.What == Declaration::Kind::Parameter
          ? !holds(F->Head, *D.Name) ||
                !Unit.canExpandTo(ownHead(*F, Unit), "__global__")
          : D.Value.empty() || !isUniform(D.Value, Unit, Depth + 1))
    return false;
  return IsConstant || llvm::all_of(D.Visible, [&](const Token &T) {
           if (!T.is(D.Name->Text))
             return Unit.macros(T.Text).empty() ||
                    !Unit.canExpandTo(T, D.Name->Text);
           if (&T == D.Name || T.previous().isOneOf({".", "->"}))
             return true;
           // All lanes run the function's own statements, and its loops' heads.
           if (isWritten(T) && !T.next().isOneOf({".", "->", "["}) &&
               (forAround(T) ? forAround(T) == forAround(*D.Name)
                             : T.enclosing() == F->Body &&
                                   T.previous().isOneOf({";", "{", "}"})))
             return !isAssignment(T.next()) ||
                    isUniform(expressionFrom(T.next(2)), Unit, Depth + 1);
           return onlyReads(T, Unit);
         });
}

static bool isUniformName(const Token &Name, const TranslationUnit &Unit,
                          unsigned Depth) {
  if (Name.next().is("::") || Name.previous().is(".") || isBuiltinType(Name) ||
      Name.isOneOf({"true", "false", "blockIdx", "blockDim", "gridDim"}))
    return !Name.previous().is(".") || !Name.next().is("(");
  if (const auto Macros = Unit.macros(Name.Text); !Macros.empty())
    return llvm::all_of(Macros, [&](const TranslationUnit::VisibleMacro &M) {
      return !M.Definition->IsFunctionLike &&
             isUniform(M.Definition->Body, Unit, Depth + 1);
    });
  if (isPureCall(Name, Unit))
    return true;
  // A macro's names are looked up where it is used, so all namesakes count.
  const SmallVector<Declaration> Found(
      Name.InDirective ? Unit.declarations(Name.Text)
                       : ArrayRef<Declaration>(Unit.lookUp(Name)));
  return !Found.empty() && llvm::all_of(Found, [&](const Declaration &D) {
    switch (D.What) {
    case Declaration::Kind::Enumerator:
    case Declaration::Kind::TemplateParameter:
    case Declaration::Kind::TypeAlias:
      // A functor may ask for its lane.
      return !Name.next().isOneOf({"(", "{"}) ||
             !Name.next().afterGroup().is("(");
    case Declaration::Kind::Variable:
    case Declaration::Kind::Parameter:
      return !Name.next().is("(") && !(Name.InDirective && D.IsLocal) &&
             isUniformVariable(D, Unit, Depth);
    default:
      return false;
    }
  });
}

static bool isUniform(TokenRange Expression, const TranslationUnit &Unit,
                      unsigned Depth) {
  return Depth < Deepest &&
         llvm::all_of(
             Expression,
             [&](const Token &T) {
               return T.isIdentifier()
                          ? isUniformName(T, Unit, Depth)
                          : !isAssignment(T) && !T.isOneOf({"++", "--", "{"});
             });
}

bool isSureToBeUniform(TokenRange Expression, const TranslationUnit &Unit) {
  return isUniform(Expression, Unit, 0);
}

} // namespace hipshift::warp
