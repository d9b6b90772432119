//===- DialectSharedObject.cpp - Shared objects with constructors ---------===//

#include "Facts/Records/SharedMemory.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

static bool isStorageWord(const Token &T) {
  return T.isOneOf(
      {"__shared__", "__device__", "static", "__align__", "alignas"});
}

namespace {

/// `__shared__ Type name[N];`, with one name.
struct Declared {
  const Token *Type, *Name, *End;

  /// Makes it `__shared__ hipshift::uninitialized<Type[N]> Storage;Rest`.
  Fix moveInto(const Twine &Storage, const Twine &Rest) const {
    return Fix()
        .insert(Type->Range.Begin, "hipshift::uninitialized<")
        .remove({Name->previous().Range.End, Name->Range.End})
        .replace(*End, "> " + Storage + ";" + Rest)
        .include("hipshift/uninitialized.h");
  }
};

} // namespace

static std::optional<Declared> parseAlone(const Token &Name) {
  const Token *End = &Name.next();
  while (End->is("[") && End->partner())
    End = &End->afterGroup();
  const Token *Type = &Name;
  while (Type->previous().isIdentifier()
             ? !isStorageWord(Type->previous())
             : Type->previous().is("::") ||
                   findOpeningAngle(Type->previous())) {
    const Token *Less = findOpeningAngle(Type->previous());
    Type = Less ? Less : Type - 1;
  }
  const Token &Before = Type->previous();
  bool FollowsStorage =
      isStorageWord(Before.partner() ? Before.partner()->previous() : Before);
  if (!End->is(";") || Type == &Name || !FollowsStorage)
    return std::nullopt;
  return Declared{Type, &Name, End};
}

/// Gives each name of `__shared__ Type a, b[2];` a declaration, for the next
/// pass to move.
static std::optional<Fix> splitList(const Token &Name, const SyntaxFile &File) {
  const std::optional<Declaration> D = parseDeclaration(Name, File);
  if (!D || D->Type.empty() || !D->IsLocal || Name.InDirective)
    return std::nullopt;
  const Token *First = D->Type.begin();
  while (isStorageWord(First->previous()))
    --First;
  const TokenRange Specifiers(First, D->Type.end());
  if (!First->previous().isOneOf({";", "{", "}"}) || mentions(Specifiers, "{"))
    return std::nullopt;
  Fix Remedy;
  for (const Token *T = Specifiers.end(); !T->is(";"); T = &T->afterGroup()) {
    if (T->isEnd() || T->InDirective)
      return std::nullopt;
    if (T->is(","))
      Remedy.replace(*T,
                     ";\n" + File.source().indentationAt(First->Range.Begin) +
                         File.source().text(spanOf(Specifiers)) +
                         (T->next().Range.Begin == T->Range.End ? " " : ""));
  }
  return Remedy.Edits.empty() ? std::nullopt : std::optional(Remedy);
}

/// In a function, a reference takes over the name.
static Fix moveLocal(const Declared &D, const SyntaxFile &File) {
  std::string Storage = (D.Name->Text + "_storage").str();
  while (!File.uses(Storage).empty())
    Storage += '_';
  return D.moveInto(Storage,
                    "\n" + File.source().indentationAt(D.Name->Range.Begin) +
                        "auto &" + D.Name->Text + " = " + Storage + ".get();");
}

/// A global keeps its name, by which the host copies it. So each use in device
/// code changes, if all are in sight.
static std::optional<Fix> moveGlobal(const Declared &D,
                                     const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const StringRef Name = D.Name->Text;
  if (mentions({D.Type, D.Name}, "__managed__") ||
      D.Type->previous(2).is("__managed__") ||
      Ctx.unit().declarations(Name).size() != 1 ||
      llvm::any_of(Ctx.unit().filesAndInputs(), [&](const SyntaxFile *Other) {
        return Other->path() != File.path() && !Other->uses(Name).empty();
      }))
    return std::nullopt;
  Fix Remedy = D.moveInto(Name, "");
  for (const Token *Use : File.uses(Name)) {
    const ExecutionSpace Space = Ctx.unit().spaceOf(*Use);
    if (Use == D.Name || Space == ExecutionSpace::Host ||
        Use->previous().isOneOf({".", "->"}))
      continue;
    if (Space != ExecutionSpace::Device)
      return std::nullopt;
    Remedy.insert(Use->Range.End, ".get()");
  }
  return Remedy;
}

static void check(RuleContext &Ctx) {
  for (const auto &[Tokens, Object] : Ctx.facts().seen<SharedObject>()) {
    const Token &Name = Tokens.front();
    const StringRef Message =
        Object.IsShared
            ? "only nvcc accepts a '__shared__' object that has a constructor"
            : "hipRAND's state of this generator has a constructor, which a "
              "global on the GPU cannot have";
    std::optional<Fix> Remedy;
    if (const std::optional<Declared> D = parseAlone(Name)) {
      if (Ctx.file().functionOf(Name))
        Remedy = moveLocal(*D, Ctx.file());
      else if (!Object.IsShared)
        Remedy = moveGlobal(*D, Ctx);
    } else if (std::optional<Fix> Split = splitList(Name, Ctx.file())) {
      Ctx.rewrite(Name.Range, "this needs a declaration of its own",
                  std::move(*Split));
      continue;
    }
    if (Remedy)
      Ctx.rewrite(Name.Range, Message, std::move(*Remedy));
    else
      Ctx.error(Name.Range,
                Message + (Object.IsShared
                               ? "; declare it on its own, inside the kernel, "
                                 "and translate again"
                               : "; allocate it with 'hipMalloc'"));
  }
}

extern const Rule DialectSharedObject{
    .Id = "dialect-shared-object",
    .Summary =
        "Moves a __shared__ object that has a constructor into raw storage",
    .Documentation = R"(
nvcc accepts a `__shared__` object whose constructor or destructor does
something, and never runs either. Clang rejects it. Raw storage does what nvcc
does.

```cuda
__shared__ Point best[32];  // before

__shared__ hipshift::uninitialized<Point[32]> best_storage;  // after
auto &best = best_storage.get();
```

The type must be declared in the tree for its constructor to be seen. The states of
the MRG32k3a and Sobol generators have one in hipRAND, so a `__device__` variable that
holds such a state moves too, and device code reads it as `states.get()`. That is an
error if another file or a macro uses the variable.
)",
    .Check = check,
    .UncoversMore = true,
};

} // namespace hipshift::rules
