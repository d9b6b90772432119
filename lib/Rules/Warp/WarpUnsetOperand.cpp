//===- WarpUnsetOperand.cpp - Unset values that go into a shuffle ---------===//

#include "RuleKit/PortableEdits.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

static bool isShuffle(const Token &T) {
  if (T.What == Token::Kind::String) // Inline PTX.
    return T.Text.contains("shfl.");
  return T.isIdentifier() &&
         (T.Text.starts_with("__shfl") || T.Text.starts_with("shfl") ||
          T.Text.starts_with("Shuffle") || T.is("Broadcast"));
}

/// The body of the function, class, macro or lambda that \p D declares, if any.
static TokenRange bodyOf(const Declaration &D) {
  if (D.What == Declaration::Kind::Function) {
    const Function *F = D.File->functionOf(*D.Name);
    return F->Body ? tokensFrom(*F->Body, *F->Last) : TokenRange();
  }
  if (D.What == Declaration::Kind::Class && D.Name->next().is("{"))
    return contentsOf(D.Name->next());
  const bool IsLambda = !D.Value.empty() && D.Value.front().is("[");
  return IsLambda || D.What == Declaration::Kind::Macro ? D.Value
                                                        : TokenRange();
}

/// Whether a call of \p Name shuffles, itself or through the project's code.
static bool reachesShuffle(const Token &Name, const TranslationUnit &Unit) {
  llvm::SmallSetVector<StringRef, 16> Called;
  Called.insert(Name.Text);
  bool Found = isShuffle(Name);
  for (size_t Next = 0; !Found && Next < Called.size(); ++Next)
    for (const Declaration &D : Unit.declarations(Called[Next]))
      for (const Token &T : bodyOf(D)) {
        // A macro may paste the name, or stand for a function.
        Found |= isShuffle(T) || T.is("##");
        if (T.isIdentifier() && !isStatementKeyword(T) && !T.is("operator") &&
            (T.next().isOneOf({"(", "<", "{"}) || T.InDirective))
          Called.insert(T.Text);
      }
  return Found;
}

/// What is called with \p Use in its arguments, from the inside out: a name, or
/// an expression such as a lambda.
static SmallVector<TokenRange> calleesAround(const Token &Use) {
  SmallVector<TokenRange> Callees;
  for (const Token *Open = Use.enclosing(); Open && Open->is("(");
       Open = Open->enclosing()) {
    const Token *Less = findOpeningAngle(Open->previous());
    const Token &Last = Less ? Less->previous() : Open->previous();
    if (Last.is(")") && !Last.previous().is("*") &&
        !isBuiltinType(Last.previous()))
      Callees.push_back(tokensFrom(startOfPostfix(Last), Last));
    else if (Last.isIdentifier() && !isStatementKeyword(Last) &&
             !isBuiltinType(Last) && !Last.Text.ends_with("_cast"))
      Callees.push_back(Last);
  }
  return Callees;
}

/// Whether \p Use goes to a shuffle, by way of a function other than
/// the vendor's shuffles, which accept unset values.
static bool isShuffledIndirectly(const Token &Use,
                                 const TranslationUnit &Unit) {
  const SmallVector<TokenRange> Callees = calleesAround(Use);
  auto IsExempt = [&](const Token &Name) {
    return isShuffle(Name) && !Name.is("Broadcast") &&
           llvm::all_of(Unit.declarations(Name.Text),
                        [](const Declaration &D) { return bodyOf(D).empty(); });
  };
  return !Callees.empty() && !IsExempt(Callees.front().back()) &&
         llvm::any_of(Callees, [&](TokenRange Callee) {
           return llvm::any_of(Callee, [&](const Token &Name) {
             return Name.isIdentifier() && reachesShuffle(Name, Unit);
           });
         });
}

/// Whether the variable \p Name is set only in `if`s that have no `else`, and
/// then goes to a function that shuffles.
static bool isShuffledUnset(const Token &Name, const Function &F,
                            const RuleContext &Ctx) {
  ArrayRef<const Token *> Uses = Ctx.file().uses(Name.Text);
  auto IsUnconditional = [&](const Token *Store) {
    return Store->previous(2).is("for") ||
           (Store->enclosing() == Name.enclosing() &&
            Store->previous().isOneOf({";", "}"}));
  };
  SmallVector<const Token *> Stores;
  for (const auto *Use = llvm::upper_bound(Uses, &Name);
       Use != Uses.end() && *Use < F.Last; ++Use) {
    if (const auto D = nearestDeclaration(**Use, Ctx.file());
        !D || D->Name != &Name)
      continue;
    if ((*Use)->next().is("=")) {
      Stores.push_back(*Use);
      continue;
    }
    // In `v = broadcast(v)`, the store comes after the read.
    ArrayRef<const Token *> Earlier = Stores;
    if (!Earlier.empty() && holds(statementFrom(*Earlier.back()), **Use))
      Earlier = Earlier.drop_back();
    if (Earlier.empty() || llvm::any_of(Earlier, IsUnconditional))
      return false;
    if (!isShuffledIndirectly(**Use, Ctx.unit()))
      continue;
    ControlFlow Flow = findControlFlow(contentsOf(*F.Body));
    return llvm::all_of(Earlier, [&](const Token *Store) {
      return llvm::any_of(Flow.Choices, [&](const Choice &C) {
        return C.Else.empty() && holds(C.Then, *Store) && !holds(C.Then, **Use);
      });
    });
  }
  return false;
}

static bool isPrivateVariable(const Token &Name, const SyntaxFile &File) {
  const std::optional<Declaration> D = parseDeclaration(Name, File);
  return D && D->What == Declaration::Kind::Variable &&
         !mentions(D->Type, "__shared__");
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const Function &F : File.outline().Functions) {
    if (!F.Body || !F.Body->partner() ||
        Ctx.unit().spaceOf(F) == ExecutionSpace::Host)
      continue;
    for (const Token &T : contentsOf(*F.Body))
      if (T.isIdentifier() && T.next().isOneOf({";", ","}) && T.enclosing() &&
          T.enclosing()->is("{") && isPrivateVariable(T, File) &&
          isShuffledUnset(T, F, Ctx))
        Ctx.rewrite(T.Range,
                    "Clang assumes that '" + T.Text +
                        "' is set in every lane that passes it on",
                    Fix().insert(T.Range.End, Ctx.target().IsPortable
                                                  ? " " + portable::ifAmd("{}")
                                                  : "{}"));
  }
}

extern const Rule WarpUnsetOperand{
    .Id = "warp-unset-operand",
    .Summary =
        "Initialises a value that one lane sets and a helper of yours shuffles",
    .Documentation = R"(
One lane computes a value, and all lanes pass the variable to a broadcast. nvcc
compiles that as meant. Clang takes it that no unset value is ever passed to a
function, and so lets every lane into the `if`. The shuffles themselves are
exempt, but a function of your own around one is not.

```cuda
int first;    // before
int first{};  // after
if (lane == leader) first = atomicAdd(counter, n);
first = broadcast(first, leader);
```

The rule follows calls through the project's functions, function objects, lambdas
and macros. It also sees a conversion on the way to a shuffle, such as
`__float_as_int(first)`.
)",
    .Check = check,
};

} // namespace hipshift::rules
