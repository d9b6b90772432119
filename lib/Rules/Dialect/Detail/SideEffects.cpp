//===- SideEffects.cpp - What an expression changes and reads -------------===//

#include "Rules/Dialect/Detail/SideEffects.h"
#include "Syntax/Keywords.h"
#include "Syntax/Statements.h"

namespace hipshift::rules {

constexpr unsigned DeepestCall = 4;
/// A name with more definitions says little about what is called.
constexpr size_t MostOverloads = 6;

/// In a summary, marks what lies outside the object whose member is called.
constexpr StringLiteral Global = "::";

namespace {
struct Path {
  TokenRange Tokens;
  std::string Object;
};
} // namespace

static bool endsOperand(const Token &T) {
  return T.isOneOf({")", "]"}) || T.What == Token::Kind::Number ||
         (T.isIdentifier() && !isStatementKeyword(T));
}

static bool startsPath(const Token &T) {
  return T.isIdentifier() && !T.previous().isOneOf({".", "->"}) &&
         !T.next().is("::") && !isStatementKeyword(T) && !isBuiltinType(T) &&
         !isSpecifier(T);
}

/// `a.b->c`, `*p` or `p[0]`, up to the name of a member that is called.
static Path pathFrom(const Token &Root) {
  Path Result{{}, Root.Text.str()};
  const Token *First = &Root, *Last = &Root;
  for (;;) {
    if (Last->next().isOneOf({".", "->"}) && Last->next(2).isIdentifier() &&
        !Last->next(3).is("(")) {
      Last += 2;
      Result.Object += ("." + Last->Text).str();
    } else if (Last->next().is("[") &&
               Last->next(2).What == Token::Kind::Number &&
               Last->next(3).is("]")) {
      Result.Object +=
          Last->next(2).is("0") ? "*" : ("." + Last->next(2).Text).str();
      Last += 3;
    } else {
      break;
    }
  }
  // In `*p++`, it is the pointer that moves.
  if (First->previous().is("*") && !endsOperand(First->previous(2)) &&
      !Last->next().isOneOf({"++", "--"})) {
    --First;
    Result.Object += "*";
    if (First->previous().is("(") && Last->next().is(")") &&
        !endsOperand(First->previous(2)))
      --First, ++Last;
  }
  if (Root.is("this"))
    Result.Object.erase(0, strlen("this."));
  Result.Tokens = tokensFrom(*First, *Last);
  return Result;
}

/// What the argument \p Tokens names, and whether it takes its address.
static std::pair<const Token *, bool> rootOf(TokenRange Tokens) {
  const bool IsAddress = !Tokens.empty() && Tokens.front().is("&");
  for (const Token &T : Tokens.drop_front(IsAddress).take_front(3))
    if (startsPath(T) && pathFrom(T).Tokens.end() == Tokens.end())
      return {&T, IsAddress};
  return {};
}

static bool hasTypeLike(const Token &Name, const SyntaxFile &File,
                        ArrayRef<StringRef> Stems) {
  const std::optional<Declaration> D = nearestDeclaration(Name, File);
  return D && D->Name != &Name && llvm::any_of(D->Type, [&](const Token &Word) {
           return llvm::any_of(
               Stems, [&](StringRef Stem) { return Word.Text.contains(Stem); });
         });
}

/// Whether \p Use draws from a generator, reads a stream or changes a
/// container.
static bool advancesLibraryObject(const Path &Use, const SyntaxFile &File) {
  const Token &Name = Use.Tokens.back(), &Next = Name.next();
  const bool CallsMember = Next.isOneOf({".", "->"}) && Name.next(3).is("(");
  if (CallsMember &&
      Name.next(2).isOneOf({"pop", "pop_back", "pop_front", "push", "push_back",
                            "emplace_back", "fetch_add"}))
    return true;
  if (Next.is(">>") ||
      (CallsMember &&
       Name.next(2).isOneOf({"get", "read", "getline", "ignore"})))
    return Name.is("cin") ||
           hasTypeLike(Name, File, {"istream", "fstream", "stringstream"});
  // `rng()` or `normal(rng)`.
  const Token &Open = Use.Tokens.front().previous();
  const bool IsDrawn =
      (Next.is("(") && Name.next(2).is(")")) ||
      (Open.is("(") && Next.is(")") && endsOperand(Open.previous()));
  return IsDrawn &&
         (Name.isOneOf({"rng", "prng"}) ||
          hasTypeLike(Name, File,
                      {"mt19937", "random_engine", "minstd_rand", "ranlux"}));
}

/// Whether \p Name is called with no arguments, and is an object whose code is
/// out of sight, such as a `std::function`. It is of use only if it has state.
static bool callsGenerator(const Token &Name, const SyntaxFile &File,
                           const TranslationUnit &Unit) {
  if (!Name.next().is("(") || !Name.next(2).is(")"))
    return false;
  const std::optional<Declaration> D = nearestDeclaration(Name, File);
  if (!D || D->Name == &Name || lambdaNamed(*D->Name, File) ||
      (D->What != Declaration::Kind::Variable &&
       D->What != Declaration::Kind::Parameter))
    return false;
  const auto IsOwnClass = [&](const Token &Word) {
    return llvm::any_of(Unit.declarations(Word.Text), [](const Declaration &C) {
      return C.What == Declaration::Kind::Class;
    });
  };
  return llvm::none_of(
      D->Type.take_until([](const Token &T) { return T.is("<"); }), IsOwnClass);
}

/// Whether \p Use gets a value that may rest on its last one. A store under a
/// condition is more often a cache that is filled once.
static bool isAdvanced(const Path &Use, TokenRange Around) {
  const Token &Before = Use.Tokens.front().previous(),
              &After = *Use.Tokens.end();
  if (After.isOneOf({"++", "--"}) ||
      (Before.isOneOf({"++", "--"}) && !After.isOneOf({"[", "(", ".", "->"})))
    return true;
  if (!After.is("="))
    return isAssignment(After);
  const Token *Block = Use.Tokens.front().enclosing();
  if (Before.isOneOf({")", "else"}) ||
      (Block && Block->is("{") && holds(Around, *Block)))
    return false;
  return llvm::any_of(
      TokenRange(Around.begin(),
                 &After.next() + expressionFrom(After.next()).size()),
      [&](const Token &T) {
        if (holds(Use.Tokens, T) || !startsPath(T))
          return false;
        const Path Other = pathFrom(T);
        return Other.Object == Use.Object && !Other.Tokens.end()->is("=");
      });
}

/// The state that a function of the C library keeps for itself, or empty.
static StringRef hiddenStateOf(const Token &Name) {
  if (Name.isOneOf({"rand", "random", "drand48", "lrand48", "mrand48"}))
    return "rand()";
  if (Name.isOneOf({"getchar", "scanf"}))
    return "stdin";
  return Name.is("strtok") ? "strtok()" : "";
}

/// The argument that holds the state of a function of the C library.
static TokenRange stateAmong(const Token &Name,
                             ArrayRef<TokenRange> Arguments) {
  if (Arguments.empty())
    return {};
  if (Name.isOneOf({"fread", "fgets", "strtok_r"}))
    return Arguments.back();
  return Name.isOneOf({"rand_r", "erand48", "nrand48", "fgetc", "getc", "getw",
                       "fscanf", "getline", "va_arg"})
             ? Arguments.front()
             : TokenRange();
}

static bool isConstructor(const Routine &Callee) {
  const Token *Brace = Callee.Name->enclosing();
  const Scope *In = Brace ? Callee.File->scopeOpenedBy(*Brace) : nullptr;
  return Callee.AsFunction &&
         Callee.Name->is(In && In->What == Scope::Kind::Class
                             ? In->Name
                             : Callee.AsFunction->qualifier());
}

SmallVector<Routine, 1> SideEffects::calleesOf(const Token &Name,
                                               const SyntaxFile &File) {
  const bool IsMember = Name.previous().isOneOf({".", "->"});
  if (Name.previous().is("::") && Name.previous(2).is("std"))
    return {};
  if (!Name.next().isOneOf({"(", "<"}))
    return Unit.macros(Name.Text).empty() ? SmallVector<Routine, 1>()
                                          : calleesAt(Name, File, Unit);
  if (!parseCall(Name))
    return {};
  if (const auto Local =
          IsMember ? std::nullopt : nearestDeclaration(Name, File);
      Local && Local->IsLocal)
    return calleesAt(Name, File, Unit);
  auto [Known, IsNew] = CalleesByName.try_emplace({Name.Text, IsMember});
  if (IsNew)
    Known->second = calleesAt(Name, File, Unit);
  if (Known->second.size() > MostOverloads)
    Known->second.clear();
  return Known->second;
}

/// A parameter's name becomes its index, and what the caller cannot see goes.
const Objects &SideEffects::summaryOf(const Routine &Callee, Kind What,
                                      unsigned Depth) {
  auto [Summary, IsNew] = Summaries.try_emplace({Callee.Name, What});
  if (!IsNew)
    return Summary->second;
  Objects Found;
  for (const auto &[Root, Object] :
       effectsOf(Callee.Body, *Callee.File, What, Depth + 1)) {
    if (!Root || Root->is("this")) {
      // A lambda's captures may be the callee's own variables.
      const StringRef Name = StringRef(Object).split('.').first.rtrim('*');
      if (llvm::none_of(Callee.File->uses(Name), [&](const Token *Use) {
            return holds(Callee.Body, *Use) &&
                   isDeclaration(*Use, *Callee.File);
          }))
        Found.insert(Object);
      continue;
    }
    const std::optional<Declaration> D =
        nearestDeclaration(*Root, *Callee.File);
    const StringRef Part = StringRef(Object).drop_front(Root->Text.size());
    if (D && holds(Callee.Body, *D->Name)) {
      if (mentions(D->Type, "static"))
        Found.insert((Global + Object + " in " + Callee.Name->Text).str());
    } else if (std::optional<unsigned> Index =
                   Callee.parameterIndex(Root->Text)) {
      if (Callee.isMacro() ||
          (D && (mentions(D->Pointers, "&") || mentions(D->Pointers, "&&") ||
                 (!Part.empty() &&
                  (mentions(D->Pointers, "*") || D->Name->next().is("["))))))
        Found.insert(std::to_string(*Index) + Part.str());
    } else {
      const bool IsGlobal =
          D && !D->IsLocal && (!D->In || D->In->What != Scope::Kind::Class);
      Found.insert(IsGlobal ? (Global + Object).str() : Object);
    }
  }
  return Summary->second = std::move(Found);
}

void SideEffects::addCall(const Token &Name, const SyntaxFile &File, Kind What,
                          unsigned Depth, std::vector<Effect> &Into) {
  const SmallVector<Routine, 1> Callees =
      Depth < DeepestCall ? calleesOf(Name, File) : SmallVector<Routine, 1>();
  if (Callees.empty() && !Name.next().is("("))
    return;
  const SmallVector<TokenRange, 4> Arguments = argumentsAt(Name);
  const auto AddPart = [&](TokenRange Whole, StringRef Part) {
    if (auto [Root, IsAddress] = rootOf(Whole); Root) {
      if (IsAddress)
        Part.consume_front("*");
      Into.push_back({Root, pathFrom(*Root).Object + Part.str()});
    }
  };
  if (Callees.empty() && What == Kind::Change) {
    if (StringRef State = hiddenStateOf(Name); !State.empty())
      Into.push_back({nullptr, (Global + State).str()});
    AddPart(stateAmong(Name, Arguments), Name.is("getline") ? "" : "*");
  }
  // Tokens cannot choose among overloads, so all must agree that there is one.
  if (llvm::any_of(Callees, [&](const Routine &Callee) {
        return summaryOf(Callee, What, Depth).empty();
      }))
    return;
  for (const Routine &Callee : Callees)
    for (StringRef Object : summaryOf(Callee, What, Depth)) {
      const bool IsGlobal = Object.starts_with(Global);
      if (unsigned Index = 0; !Object.consumeInteger(10, Index))
        AddPart(Index < Arguments.size() ? Arguments[Index] : TokenRange(),
                Object);
      else if (!IsGlobal && Name.previous().isOneOf({".", "->"}))
        AddPart(tokensFrom(startOfPostfix(Name), Name.previous(2)),
                ("." + Object).str());
      else if (!IsGlobal && Callee.Name->is("operator"))
        AddPart(Name, ("." + Object).str());
      else if (IsGlobal || !isConstructor(Callee))
        Into.push_back({nullptr, Object.str()});
    }
}

std::vector<SideEffects::Effect> SideEffects::effectsOf(TokenRange Tokens,
                                                        const SyntaxFile &File,
                                                        Kind What,
                                                        unsigned Depth) {
  std::vector<Effect> Found;
  for (const Token *T = Tokens.begin(); T < Tokens.end(); ++T) {
    if (T->isOneOf({"sizeof", "decltype"}) && T->next().partner())
      T = std::max(T, T->next().partner());
    if (!T->isIdentifier() || isStatementKeyword(*T))
      continue;
    addCall(*T, File, What, Depth, Found);
    if (!startsPath(*T))
      continue;
    const Path Use = pathFrom(*T);
    if (What == Kind::Change
            ? isAdvanced(Use, Tokens) || advancesLibraryObject(Use, File) ||
                  callsGenerator(*T, File, Unit)
            : !T->next().is("(") &&
                  (!T->previous().is("&") || endsOperand(T->previous(2))))
      Found.push_back({T, Use.Object});
  }
  return Found;
}

Objects SideEffects::find(TokenRange Tokens, Kind What) {
  Objects Found;
  for (const Effect &Each : effectsOf(Tokens, Unit.file(), What, 0)) {
    StringRef Object = Each.Object;
    Object.consume_front(Global);
    if (!Object.empty())
      Found.insert(Object.str());
  }
  return Found;
}

} // namespace hipshift::rules
