//===- HandleSites.cpp - Code that may use a handle as an integer ---------===//

#include "RuleKit/HandleSites.h"
#include "Facts/HandleUses.h"
#include "Facts/Reach.h"
#include "Facts/Spread.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/ListSites.h"
#include "Syntax/Keywords.h"

namespace hipshift {

static bool isHandleType(const Token &T) {
  return llvm::is_contained(handleNames(), T.Text);
}

/// The name that \p Open, the `(` of a call or a launch, belongs to.
static const Token &calleeOf(const Token &Open, const SyntaxFile &File) {
  const Token *T = &Open.previous();
  ArrayRef<Launch> Launches = File.launches();
  if (const Launch *L = llvm::partition_point(
          Launches, [&](const Launch &L) { return L.Close.end() < &Open; });
      L != Launches.end() && L->Close.end() == &Open)
    T = &L->Open.front().previous();
  const Token *Less = findOpeningAngle(*T);
  return Less ? Less->previous() : *T;
}

/// `a`, `&a` or `a->b.c`, which computes nothing.
static bool isPath(TokenRange Value) {
  return llvm::all_of(Value, [&](const Token &T) {
    return T.isIdentifier()
               ? &T == Value.begin() || !T.previous().isIdentifier()
               : T.isOneOf({".", "->"}) ||
                     (&T == Value.begin() && T.isOneOf({"&", "*", "!"}));
  });
}

/// `(void *)&name` and the like, as in a kernel's array of arguments.
static bool isBoxedAddress(const Token &Name) {
  const Token &Before = Name.previous(2);
  return Name.previous().is("&") && Name.next().isOneOf({",", ")", "}"}) &&
         (Before.isOneOf({"{", ","})
              ? Name.enclosing() && Name.enclosing()->is("{")
          : Before.is(")") ? Name.previous(3).is("*")
                           : Before.is("(") && Name.previous(3).is(">") &&
                                 Name.previous(4).is("*"));
}

/// A prototype has none, and nor has a struct of bare members.
static bool hasExpressions(TokenRange Declaration, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  return llvm::any_of(Declaration, [&](const Token &T) {
    if (!T.isOneOf({"(", "{"}))
      return T.is("=") || (T.isIdentifier() && T.next().isOneOf({";", "("}) &&
                           !Ctx.unit().macros(T.Text).empty());
    const Function *Around = File.functionOf(T);
    // `CUdeviceptr p(5);` looks like a prototype.
    return !File.scopeOpenedBy(T) &&
           !(Around && Around->Parameters == &T &&
             (T.next(2).isIdentifier() || T.next(2).isOneOf({"*", "&"}) ||
              T.next().isOneOf({")", "void"})));
  });
}

namespace {

/// Accounts for the tokens that have to do with handles, as far as it can.
class Audit {
public:
  Audit(RuleContext &Ctx, const Reach &Reached)
      : Ctx(Ctx), File(Ctx.file()), Reached(Reached) {}

  /// The tokens that are left, sorted. Declarations must come in source order.
  SmallVector<const Token *> doubtsIn(TokenRange Declaration) {
    SmallVector<const Token *> Doubts;
    for (const Token &T : Declaration) {
      if (T.isOpening() && T.is("("))
        addCall(T);
      else if (isHandleType(T) && !addVariables(T))
        Doubts.push_back(&T);
      else if (isBoxedAddress(T) && isVariable(T))
        Explained.insert(&T);
    }
    for (const Token &T : Declaration)
      if (T.isIdentifier() && !Explained.contains(&T) &&
          (Variables.contains(T.Text) || Reached.Names.contains(T.Text)))
        Doubts.push_back(&T);
    llvm::sort(Doubts);
    return Doubts;
  }

private:
  /// `CUdeviceptr a, b = 0;`, or a parameter.
  bool addVariables(const Token &Type) {
    Explained.insert(&Type);
    if (Type.previous(2).is("sizeof"))
      return true;
    bool IsParameter = Type.enclosing() && Type.enclosing()->is("(");
    for (const Token *T = &Type.next(); T->isIdentifier(); ++T) {
      if (Variables.insert(T->Text).second && isInMacro(T->Text))
        Unhygienic = true;
      Explained.insert(T++);
      if (T->is("=") && T->next().isOneOf({"0", "NULL"}))
        T += 2;
      if (IsParameter || !T->is(","))
        return !Unhygienic && T->isOneOf({";", ",", ")"});
    }
    return false;
  }

  bool isInMacro(StringRef Name) const {
    return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *In) {
      return llvm::any_of(In->uses(Name), [&](const Token *Use) {
        const Macro *Around = In->macroOf(*Use);
        return Around && !Around->hasParameter(Name);
      });
    });
  }

  bool isVariable(TokenRange Argument) const {
    return Argument.size() == 1 && Variables.contains(Argument[0].Text) &&
           llvm::any_of(declaredType(Argument[0], File), [](StringRef Word) {
             return llvm::is_contained(handleNames(), Word);
           });
  }

  /// Which parameters are handles, if nothing else in the function's
  /// declarations has to do with one, and they all agree.
  std::optional<SmallVector<bool>> handleParameters(StringRef Name) {
    auto [Entry, IsNew] = Signatures.try_emplace(Name);
    if (!IsNew)
      return Entry->second;
    std::optional<SmallVector<bool>> Agreed;
    for (const SyntaxFile *In : Ctx.unit().files())
      for (const Token *Use : In->uses(Name)) {
        if (!isDeclaration(*Use, *In))
          continue;
        const Function *F = In->functionOf(*Use);
        if (!F || F->Name != Use || mentions(F->Head, "auto"))
          return std::nullopt;
        SmallVector<bool> Handles;
        for (TokenRange Parameter :
             splitList(contentsOf(*F->Parameters)).Items) {
          Parameter = Parameter.drop_while(
              [](const Token &T) { return T.is("const"); });
          Handles.push_back(Parameter.size() == 2 &&
                            isHandleType(Parameter[0]) &&
                            Parameter[1].isIdentifier());
        }
        auto Mentions = llvm::count_if(F->Head, [&](const Token &T) {
          return &T != Use && !isHandleType(T.previous()) &&
                 Reached.Names.contains(T.Text);
        });
        if (Mentions != llvm::count(Handles, true) ||
            (Agreed && Agreed != Handles))
          return std::nullopt;
        Agreed = Handles;
      }
    return Entry->second = Agreed;
  }

  void addCall(const Token &Open) {
    const Token &Callee = calleeOf(Open, File);
    if (const Function *Around = File.functionOf(Open);
        Around && Around->Parameters == &Open) {
      Explained.insert(Around->Name);
      return;
    }
    List Arguments = splitList(contentsOf(Open));
    if (Reached.Names.contains(Callee.Text)) {
      std::optional<SmallVector<bool>> Handles = handleParameters(Callee.Text);
      if (!Handles || !Arguments.IsCertain ||
          Handles->size() != Arguments.Items.size())
        return;
      for (auto [IsHandle, Argument] : llvm::zip(*Handles, Arguments.Items)) {
        if (IsHandle && !isVariable(Argument))
          return;
        if (IsHandle)
          Explained.insert(Argument.begin());
      }
      Explained.insert(&Callee);
    } else if (Callee.is("if") || isVendorFunction(Callee)) {
      for (TokenRange Argument : Arguments.Items)
        if (isPath(Argument) && llvm::none_of(Argument, [&](const Token &T) {
              return !Ctx.unit().macros(T.Text).empty();
            }))
          Explained.insert_range(llvm::make_pointer_range(Argument));
    }
  }

  bool isVendorFunction(const Token &Name) const {
    const NameMapping *Mapping = Ctx.mappings().findName(Name.Text);
    return (Mapping ? Mapping->Kind == NameKind::Function
                    : Name.Text.starts_with("tex") ||
                          Name.Text.starts_with("surf")) &&
           (!Name.previous().isIdentifier() ||
            isStatementKeyword(Name.previous())) &&
           Ctx.isVendorName(Name);
  }

  RuleContext &Ctx;
  const SyntaxFile &File;
  const Reach &Reached;
  llvm::DenseSet<StringRef> Variables;
  /// Whether some macro names one of the variables behind our back.
  bool Unhygienic = false;
  llvm::DenseSet<const Token *> Explained;
  llvm::DenseMap<StringRef, std::optional<SmallVector<bool>>> Signatures;
};

} // namespace

/// A list sets members without naming them.
static void addLists(TokenRange Declaration, const SyntaxFile &File,
                     SmallVector<const Token *> &Sites) {
  for (const Token &T : Declaration)
    if (T.isOpening() && T.is("{") && !T.InDirective && opensList(T, File) &&
        !(T.next().is("0") && T.next(2).is("}")))
      Sites.push_back(&T);
}

SmallVector<const Token *> findHandleSites(RuleContext &Ctx) {
  auto Handles = llvm::to_vector_of<StringRef>(handleNames());
  Reach Reached = findReachByMember(Ctx.facts(), Handles);
  Audit Uses(Ctx, Reached);
  SmallVector<const Token *> Sites;
  for (TokenRange Declaration : Reached.Declarations)
    if (SmallVector<const Token *> Doubts = Uses.doubtsIn(Declaration);
        !Doubts.empty() && hasExpressions(Declaration, Ctx))
      Sites.append(findSpread(Ctx.facts(), Declaration, Doubts));
  Reach Holders = findReach(Ctx.facts(), Handles);
  if (!llvm::all_of(Holders.Names, [&](StringRef Name) {
        return Reached.Names.contains(Name);
      }))
    for (TokenRange Declaration : Holders.Declarations)
      addLists(Declaration, Ctx.file(), Sites);
  return Sites;
}

} // namespace hipshift
