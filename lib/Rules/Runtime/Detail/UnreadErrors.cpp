//===- UnreadErrors.cpp - Failures that a later read may see --------------===//
//
// A place counts unless it has one of the usual forms of a check. Counting one
// too many costs only an #include.
//
//===----------------------------------------------------------------------===//

#include "Rules/Runtime/Detail/UnreadErrors.h"
#include "RuleKit/LastError.h"
#include "Rules/Runtime/Detail/ReachedCalls.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Ownership.h"
#include "Syntax/Routines.h"

namespace hipshift {

bool isRuntimeFunction(StringRef Name, const Mappings &Names) {
  const NameMapping *Mapping = Names.findName(Name);
  return Mapping && Mapping->Kind == NameKind::Function &&
         Mapping->Library == "runtime" && Name.starts_with("cuda") &&
         !Name.starts_with("cudaGetError") &&
         !Name.starts_with("cudaCreateChannelDesc");
}

static bool isExit(const Token &T) {
  return T.isOneOf(
             {"exit", "_exit", "_Exit", "quick_exit", "abort", "terminate"}) &&
         T.next().is("(") && !T.previous().isOneOf({".", "->"});
}

/// The first token of the statement around \p T, or of those that control it
/// without braces.
static const Token &startOfStatement(const Token &T) {
  const Token *First = &T;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}"}))
    First = First->previous().ToPartner < 0 ? First->previous().partner()
                                            : &First->previous();
  return *First;
}

namespace {

class Checks {
public:
  Checks(const TranslationUnit &Unit, const Mappings &Names)
      : Unit(Unit), File(Unit.file()), Names(Names) {}

  /// Whether the program ends if the call \p Site fails.
  bool isFatal(TokenRange Site) const;
  /// Whether the statement after \p Site reads its failure, or ends the
  /// program.
  bool isSettledNext(TokenRange Site) const;
  /// Whether \p Site lies in `main`, after all that can read an error.
  bool isAfterLastRead(TokenRange Site) const;

private:
  static constexpr unsigned Deepest = 4;

  bool isInMain(const Token &T) const {
    const Function *Around = File.functionOf(T);
    return Around && Around->Name->is("main") && !T.InDirective;
  }
  bool mayExit(const Token &Name, const SyntaxFile &In, bool IsInMain,
               unsigned Depth = 0) const;
  bool exitsOnFailure(const Token &If) const;
  std::optional<bool> readsFirst(TokenRange Code, const SyntaxFile &In,
                                 unsigned Depth = 0) const;
  bool mayRead(TokenRange Code, const SyntaxFile &In,
               llvm::SmallPtrSetImpl<const Token *> &Seen) const;

  const TranslationUnit &Unit;
  const SyntaxFile &File;
  const Mappings &Names;
};

} // namespace

/// Whether \p Name is a check that ends the program, in every definition.
bool Checks::mayExit(const Token &Name, const SyntaxFile &In, bool IsInMain,
                     unsigned Depth) const {
  if (isExit(Name) || Name.is("checkCudaErrors"))
    return true;
  if (Depth == Deepest)
    return false;
  const SmallVector<Routine, 1> Callees = hostCalleesAt(Name, In, Unit);
  return !Callees.empty() && llvm::all_of(Callees, [&](const Routine &R) {
    const bool StaysInMain = IsInMain && R.isMacro();
    return llvm::any_of(R.Body, [&](const Token &T) {
      return (StaysInMain && T.is("return")) ||
             mayExit(T, *R.File, StaysInMain, Depth + 1);
    });
  });
}

/// `if (status != cudaSuccess) { ...; exit(1); }`
bool Checks::exitsOnFailure(const Token &If) const {
  const Token *Open = If.is("if") ? conditionOf(If) : nullptr;
  if (!Open || llvm::any_of(contentsOf(*Open), [](const Token &T) {
        return T.isOneOf({"==", "!", "&&"});
      }))
    return false;
  const Token &Then = Open->afterGroup();
  const TokenRange Arm = Then.is("{") ? contentsOf(Then) : statementFrom(Then);
  for (const Token *T = Arm.begin(); T < Arm.end();
       T = std::max(statementFrom(*T).end(), T + 1))
    if (isExit(T->is("std") ? T->next(2) : *T) ||
        (T->is("return") && isInMain(*T)))
      return true;
  return false;
}

bool Checks::isFatal(TokenRange Site) const {
  const Token &Before = Site.front().previous(), &After = Site.back().next();
  const bool IsInMain = isInMain(Site.front());
  if (const Token *Open = Site.front().enclosing(); Open && Open->is("("))
    return Open->previous().is("if")
               ? exitsOnFailure(Open->previous())
               : After.isOneOf({")", ","}) &&
                     mayExit(Open->previous(), File, IsInMain);
  if (!Before.is("=") || !After.is(";"))
    return false;
  const Token &Next = After.next();
  const Token *Open = Next.next().is("(") ? &Next.next() : nullptr;
  return Open && mentions(contentsOf(*Open), Before.previous().Text) &&
         (exitsOnFailure(Next) || mayExit(Next, File, IsInMain));
}

/// Whether \p Code reads the error before it can overwrite it or branch.
/// Nothing if it does none of these.
std::optional<bool> Checks::readsFirst(TokenRange Code, const SyntaxFile &In,
                                       unsigned Depth) const {
  for (const Token &T : Code) {
    if (isLastErrorRead(T) ||
        T.isOneOf({"getLastCudaError", "C10_CUDA_KERNEL_LAUNCH_CHECK"}))
      return true;
    if (T.is("if") && conditionOf(T))
      return readsFirst(contentsOf(*conditionOf(T)), In, Depth) == true;
    if (T.is("<<<") || T.is("#") || Names.findName(T.Text)) {
      if (T.isOneOf({"cudaError_t", "cudaError", "cudaSuccess"}))
        continue;
      return false;
    }
    const std::optional<Call> C =
        T.isIdentifier() ? parseCall(T) : std::nullopt;
    if (C)
      if (std::optional<bool> Reads =
              readsFirst(contentsOf(*C->Open), In, Depth))
        return Reads;
    const SmallVector<Routine, 1> Callees = calleesAt(T, In, Unit);
    if (C || !Callees.empty())
      return Depth < Deepest && !Callees.empty() &&
             llvm::all_of(
                 Callees,
                 [&](const Routine &R) {
                   return readsFirst(R.Body, *R.File, Depth + 1) == true;
                 });
  }
  return std::nullopt;
}

bool Checks::isSettledNext(TokenRange Site) const {
  const Token &End = Site.back().next(), &Next = End.next();
  const TokenRange Statement = tokensFrom(startOfStatement(Site.front()), End);
  if (!End.is(";") || Next.isEnd() || Next.isOneOf({"}", "#", "else"}) ||
      llvm::any_of(Statement, [](const Token &T) {
        return T.isOneOf({"for", "while", "return"});
      }))
    return false;
  return isExit(Next) || readsFirst(statementFrom(Next), File) == true;
}

bool Checks::mayRead(TokenRange Code, const SyntaxFile &In,
                     llvm::SmallPtrSetImpl<const Token *> &Seen) const {
  return llvm::any_of(Code, [&](const Token &T) {
    return isLastErrorRead(T) ||
           llvm::any_of(hostCalleesAt(T, In, Unit), [&](const Routine &R) {
             return Seen.insert(R.Name).second &&
                    mayRead(R.Body, *R.File, Seen);
           });
  });
}

bool Checks::isAfterLastRead(TokenRange Site) const {
  if (!isInMain(Site.front()))
    return false;
  const Function &Main = *File.functionOf(Site.front());
  const Token *From = Site.end();
  const ControlFlow Flow = findControlFlow(Main.tokens());
  for (const Loop &L : Flow.Loops)
    if (holds(L.Repeated, Site.front()))
      From = std::min(From, L.Repeated.begin());
  llvm::SmallPtrSet<const Token *, 16> Seen;
  return From <= Main.Last && !mentions(Main.tokens(), "goto") &&
         !mayRead({From, Main.Last}, File, Seen);
}

/// These leave "not ready" behind, which CUDA does not count as an error.
static bool isQuery(const Token &Name) {
  return Name.Text.ends_with("Query") || Name.Text.ends_with("ElapsedTime");
}

/// Whether \p C is all of an argument. A macro may paste its name.
static bool isHandedToCheck(const Call &C) {
  const Token *Open = C.Name->enclosing();
  return Open && Open->is("(") && C.Name->previous().isOneOf({"(", ","}) &&
         C.Close->next().isOneOf({")", ","}) &&
         !Open->previous().isOneOf({"if", "while", "switch"});
}

UnreadErrors::UnreadErrors(const TranslationUnit &Unit, const Mappings &Names) {
  const SyntaxFile &File = Unit.file();
  const Checks Checked(Unit, Names);
  const Ownership Owners(Unit);
  const auto IsOpen = [&](const Token &T) {
    return File.platformOf(T) == Platform::Both && !File.isFenced(T.Range);
  };

  for (const Launch &L : File.launches()) {
    const Token &Arguments = *L.Close.end();
    const TokenRange Site{L.Open.begin(), &Arguments.afterGroup()};
    if (IsOpen(Site.front()) && !Checked.isSettledNext(Site) &&
        !Checked.isAfterLastRead(Site))
      OfRuntime.push_back(Site.begin());
  }

  for (const Token *Prefix : File.uses("cuda"))
    if (Prefix->next().is("##") && IsOpen(*Prefix))
      OfRuntime.push_back(Prefix);

  for (const auto &[Name, Uses] : File.names()) {
    const NameMapping *Mapping = Names.findName(Name);
    const bool IsOfDriver = Mapping && Mapping->Library == "driver" &&
                            Mapping->Kind == NameKind::Function &&
                            !Mapping->Hip.empty() &&
                            !Name.starts_with("cuGetError");
    if (Name == "cudaGetLastError" ||
        (!IsOfDriver && !isRuntimeFunction(Name, Names)))
      continue;
    for (const Token *Use : Uses) {
      if (!IsOpen(*Use) || Owners.ownerOf(*Use) == Owner::User ||
          isDeclaration(*Use, File))
        continue;
      const std::optional<Call> C = parseCall(*Use);
      if (C && (Checked.isFatal(C->tokens()) ||
                Checked.isAfterLastRead(C->tokens())))
        continue;
      if (IsOfDriver) {
        if (C && !isHandedToCheck(*C))
          OfDriver.push_back(Use);
      } else if (!C || isQuery(*Use) || !Checked.isSettledNext(C->tokens())) {
        OfRuntime.push_back(Use);
      }
    }
  }
  llvm::sort(OfRuntime);
  llvm::sort(OfDriver);
}

} // namespace hipshift
