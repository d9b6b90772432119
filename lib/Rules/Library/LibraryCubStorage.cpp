//===- LibraryCubStorage.cpp - Block collectives that share storage -------===//

#include "RuleKit/RuleContext.h"
#include "Syntax/ControlFlow.h"
#include "Syntax/Namespaces.h"
#include "Syntax/OwnHead.h"
#include "Syntax/Routines.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift::rules {

constexpr StringLiteral Wrapper = "HIPSHIFT_AFTER_BARRIER";

constexpr StringLiteral Classes[] = {"BlockAdjacentDifference",
                                     "BlockDiscontinuity",
                                     "BlockExchange",
                                     "BlockMergeSort",
                                     "BlockRadixSort",
                                     "BlockReduce",
                                     "BlockScan",
                                     "BlockShuffle"};

namespace {

/// The call of a collective, or of a function that leaves one unguarded.
struct Site {
  /// The object before the `.`, or the function's name.
  TokenRange Object;
  std::string Storage;

  const Token *position() const { return Object.begin(); }
};

/// The sites in the body of one function or macro.
class Sequence {
public:
  Sequence(const Routine &Around, ArrayRef<Site> All,
           const TranslationUnit &Unit)
      : Around(Around), All(All), Flow(findControlFlow(Around.Body)),
        Unit(Unit) {}

  /// Whether the storage of \p Next may have been used since the last barrier.
  bool reuses(const Site &Next) const {
    return llvm::any_of(All, [&](const Site &Last) {
      if (Last.Storage != Next.Storage || !holds(Around.Body, *Last.position()))
        return false;
      if (Last.position() < Next.position())
        return isOpen({Last.Object.end(), Next.position()}, Next) &&
               llvm::none_of(Flow.Choices, [&](const Choice &C) {
                 return C.separates(*Last.position(), *Next.position());
               });
      return llvm::any_of(Flow.Loops, [&](const Loop &L) {
        return holds(L.Repeated, *Last.position()) &&
               holds(L.Repeated, *Next.position()) &&
               isOpen({Last.Object.end(), L.Repeated.end()}, Next) &&
               isOpen({L.Repeated.begin(), Next.position()}, Next);
      });
    });
  }

  /// Whether no barrier would part two runs of \p Own, in two calls in a row.
  bool exposes(const Site &Own) const { return isOpen(Around.Body, Own); }

private:
  bool isBarrier(const Token &T) const {
    const auto Waits = [](const Token &Word) {
      return Word.Text.starts_with("__syncthreads") ||
             Word.isOneOf({"sync", "CTA_SYNC", Wrapper});
    };
    return T.isIdentifier() &&
           (Waits(T) || llvm::any_of(calleesAt(T, *Around.File, Unit),
                                     [&](const Routine &Callee) {
                                       return llvm::any_of(Callee.Body, Waits);
                                     }));
  }

  /// A collective on other storage has a barrier of its own.
  bool isOpen(TokenRange Code, const Site &For) const {
    return llvm::none_of(All,
                         [&](const Site &Other) {
                           return Other.Storage != For.Storage &&
                                  holds(Code, *Other.position());
                         }) &&
           llvm::none_of(Code, [&](const Token &T) { return isBarrier(T); });
  }

  const Routine &Around;
  ArrayRef<Site> All;
  ControlFlow Flow;
  const TranslationUnit &Unit;
};

} // namespace

/// The innermost routine of \p File that holds \p T.
static std::optional<Routine> routineAround(const Token &T,
                                            const SyntaxFile &File) {
  std::optional<Routine> Found;
  for (const Routine &Each : routinesOf(File))
    if (holds(Each.Body, T))
      Found = Each;
  return Found;
}

/// Whether \p Own may run with no barrier since the last use of its storage.
static bool isReused(const Site &Own, ArrayRef<Site> All,
                     const SyntaxFile &File, const TranslationUnit &Unit,
                     unsigned Depth = 0) {
  constexpr unsigned DeepestCall = 4;
  const std::optional<Routine> Around = routineAround(*Own.position(), File);
  if (!Around)
    return false;
  const Sequence Sites(*Around, All, Unit);
  if (Sites.reuses(Own))
    return true;
  if (Depth == DeepestCall || !Sites.exposes(Own) ||
      (Around->AsFunction &&
       Unit.canExpandTo(ownHead(*Around->AsFunction, Unit), "__global__")))
    return false;
  return llvm::any_of(Unit.filesAndInputs(), [&](const SyntaxFile *Caller) {
    SmallVector<Site> Calls;
    for (const Token *Use : Caller->uses(Around->Name->Text))
      if (Use != Around->Name && llvm::any_of(calleesAt(*Use, *Caller, Unit),
                                              [&](const Routine &Callee) {
                                                return Callee.Name ==
                                                       Around->Name;
                                              }))
        Calls.push_back({*Use});
    return llvm::any_of(Calls, [&](const Site &Call) {
      return isReused(Call, Calls, *Caller, Unit, Depth + 1);
    });
  });
}

/// Whether \p Name is one of CUB's block classes, or an alias of one.
static bool isBlockClass(const Token &Name, const TranslationUnit &Unit,
                         unsigned Depth = 0) {
  constexpr unsigned DeepestAlias = 6;
  if (Name.next().is("<") && llvm::is_contained(Classes, Name.Text) &&
      isMemberOf(Name, "cub", Unit))
    return true;
  const auto Aliases = Unit.lookUp(Name);
  return Depth < DeepestAlias && !Aliases.empty() &&
         llvm::all_of(
             Aliases,
             [&](const Declaration &D) {
               if (D.What != Declaration::Kind::TypeAlias || D.Type.empty())
                 return false;
               const Token *Less = findOpeningAngle(D.Type.back());
               return isBlockClass(Less ? Less->previous() : D.Type.back(),
                                   Unit, Depth + 1);
             });
}

/// The names in the unit that may be such a class.
static llvm::SmallSetVector<StringRef, 4> classNames(RuleContext &Ctx) {
  llvm::SmallSetVector<StringRef, 4> Names;
  for (StringRef Class : Classes)
    for (const SyntaxFile *File : Ctx.unit().files())
      if (!File->uses(Class).empty())
        Names.insert(Class);
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const SyntaxFile *File : Ctx.unit().files())
      for (const Token *Use : File->uses(Names[Next])) {
        const Token *Greater = findClosingAngle(Use->next());
        const Token &After = (Greater ? Greater : Use)->next();
        const Token *Before = &startOfPostfix(*Use).previous();
        Before -= Before->is("typename");
        if (Before->is("typedef") && After.isIdentifier())
          Names.insert(After.Text);
        else if (Before->is("=") && Before->previous(2).is("using") &&
                 After.is(";"))
          Names.insert(Before->previous().Text);
      }
  return Names;
}

/// Adds the calls on the object that the class \p Name constructs.
static void addSites(const Token &Name, const SyntaxFile &File,
                     SmallVector<Site> &Sites) {
  const Token *Greater = findClosingAngle(Name.next());
  const Token &After = (Greater ? Greater : &Name)->next();
  const Token *First = &startOfPostfix(Name);
  First -= First->previous().is("typename");
  // With no argument, each class has storage of its own.
  const auto StorageIn = [&](const Token &Open) {
    const TokenRange Given = contentsOf(Open);
    return (Given.empty() ? Name.Text : File.text(Given)).str();
  };
  if (After.isOneOf({"(", "{"}) && After.afterGroup().is("."))
    return Sites.push_back({{First, &After.afterGroup()}, StorageIn(After)});
  const bool IsAssigned = First->previous().is("=") && After.isOpening();
  const Token &Object = IsAssigned ? First->previous(2) : After;
  const Token *Block = Object.enclosing();
  if (!Object.isIdentifier() || !Block || !Block->is("{") ||
      First->previous().is("typedef"))
    return;
  for (const Token *Use : File.uses(Object.Text))
    if (Use > &Object && holds(contentsOf(*Block), *Use) &&
        Use->next().is(".") && !Use->previous().isOneOf({".", "->"}))
      Sites.push_back({*Use, StorageIn(IsAssigned ? After : After.next())});
}

static void check(RuleContext &Ctx) {
  SmallVector<Site> Sites;
  for (StringRef Class : classNames(Ctx))
    for (const Token *Use : Ctx.file().uses(Class))
      if (isBlockClass(*Use, Ctx.unit()))
        addSites(*Use, Ctx.file(), Sites);
  for (const Site &Each : Sites)
    if (isReused(Each, Sites, Ctx.file(), Ctx.unit()))
      Ctx.rewrite(spanOf(Each.Object),
                  "hipCUB needs a barrier before a collective's storage is "
                  "used again",
                  Fix()
                      .wrap(Each.Object, Wrapper + "(", ")")
                      .include("hipshift/cub_storage.h"));
}

extern const Rule LibraryCubStorage{
    .Id = "library-cub-storage",
    .Summary = "Adds a barrier where a block collective's storage is reused",
    .Documentation = R"(
CUB asks for a barrier before a block collective's storage is used again, but some of
its algorithms work without one. In hipCUB's, threads read each other's places last.
Such a call waits for the block first, on AMD only.

```cuda
Scan(storage).ExclusiveSum(a, a);
Scan(storage).ExclusiveSum(b, b);                          // before
HIPSHIFT_AFTER_BARRIER(Scan(storage)).ExclusiveSum(b, b);  // after
```

The rule sees calls in a row, in a loop, and in a function or macro that is used so.
)",
    .Check = check,
};

} // namespace hipshift::rules
