//===- TypeHandleInteger.cpp - Handles that are used as integers ----------===//

#include "Facts/Records/Handles.h"
#include "RuleKit/ApiUses.h"

namespace hipshift::rules {

using enum HandleUse::Kind;

static std::string describe(StringRef Handle) {
  return ("'" + Handle + "' is an integer in CUDA and a pointer on AMD").str();
}

namespace {

struct PlacedUse : HandleUse {
  Span Range;
};

/// Builds one fix for a use and those within it, whose edits can meet.
class Caster {
public:
  Caster(ArrayRef<PlacedUse> &Rest, RuleContext &Ctx) : Rest(Rest), Ctx(Ctx) {}

  /// Takes the first of the uses that are left, and all that it holds.
  void take(bool IsInAddress) {
    const PlacedUse &Use = Rest.consume_front();
    std::string Closing = open(Use, IsInAddress);
    while (!Rest.empty() && Use.Range.contains(Rest.front().Range))
      take(Use.What == ToHandle || Use.What == Update);
    if (!Closing.empty())
      Remedy.insert(Use.Range.End, Closing);
  }

  Fix Remedy;

private:
  std::string castTo(StringRef Handle) {
    const NameMapping *Mapping = Ctx.mappings().findName(Handle);
    if (Mapping && Ctx.target().IsPortable)
      Remedy.Aliases.emplace_back(Handle, Mapping->Hip);
    else if (Mapping)
      Handle = Mapping->Hip;
    return ("(" + Handle + ")").str();
  }

  /// A cast to a pointer is no constant expression.
  void dropConstexpr(const Token &Value) {
    const std::optional<Declaration> D =
        Value.previous().isOneOf({"=", "{"})
            ? parseDeclaration(Value.previous(2), Ctx.file())
            : std::nullopt;
    for (const Token &T : D ? D->Type : TokenRange())
      if (T.is("constexpr"))
        Remedy.replace(T, D->In && D->In->What == Scope::Kind::Class
                              ? "inline const"
                              : "const");
  }

  /// Makes the edits before and within \p Use, and gives the text to follow it.
  std::string open(const PlacedUse &Use, bool IsInAddress) {
    const SyntaxFile &File = Ctx.file();
    std::string Opening = Use.NeedsParentheses ? "(" : "",
                Closing = Use.NeedsParentheses ? ")" : "";
    switch (Use.What) {
    case ToHandle:
      dropConstexpr(File.tokenAt(Use.Range.Begin));
      Remedy.insert(Use.Range.Begin, castTo(Use.Handle) + Opening);
      return Closing;
    case ToInteger:
      Remedy.insert(Use.Range.Begin, (isPlan(Use.Handle) ? "(long long)"
                                      : IsInAddress ? "(size_t)"
                                                    : "(unsigned long long)") +
                                         Opening);
      return Closing;
    case Update: {
      const Token *Operator = &File.tokenAt(Use.Operator->Begin);
      Remedy.replace({Operator->Range.Begin, Operator->next().Range.Begin},
                     "= " + castTo(Use.Handle) + "((size_t)" +
                         File.source().text({Use.Range.Begin,
                                             Operator->previous().Range.End}) +
                         " " + Operator->Text.drop_back() + " " + Opening);
      return Closing + ")";
    }
    case NamedCast:
      if (const Token &Keyword = File.tokenAt(Use.Range.Begin);
          const Token *Greater = findClosingAngle(Keyword.next()))
        Remedy.replace({Keyword.Range.Begin, Keyword.next().Range.End}, "(")
            .replace(*Greater, ")");
      return "";
    case Narrow:
      Ctx.error(Use.Range, describe(Use.Handle) +
                               ", which no 'int' can hold; keep the plan in a "
                               "variable of that type");
      return "";
    case Stuck:
      Ctx.error(Use.Range,
                describe(Use.Handle) +
                    "; cast it to 'size_t' for this, and the result back");
      return "";
    }
    llvm_unreachable("all kinds are handled");
  }

  ArrayRef<PlacedUse> &Rest;
  RuleContext &Ctx;
};

} // namespace

/// The handle type that the variable \p Name is declared with, or nothing.
static StringRef declaredHandle(const Token &Name, const SyntaxFile &File) {
  SmallVector<StringRef> Type = declaredType(Name, File);
  llvm::erase(Type, "const");
  return Type.size() == 1 && llvm::is_contained(handleNames(), Type[0])
             ? Type[0]
             : "";
}

/// A parse loses the statements that use a name from a missing header.
static void checkUnparsed(ArrayRef<PlacedUse> Parsed, RuleContext &Ctx) {
  auto IsArithmetic = [](const Token &T) {
    return T.isOneOf({"+", "-", "+=", "-=", "/", "%", "|", "<<", ">>"});
  };
  for (const Token &T : Ctx.file().tokens()) {
    const Token &Before = T.previous();
    if (!T.isIdentifier() || Before.isOneOf({")", "&"}) ||
        !(IsArithmetic(Before) || IsArithmetic(T.next())))
      continue;
    StringRef Handle = declaredHandle(T, Ctx.file());
    if (Handle.empty() || llvm::any_of(Parsed, [&](const PlacedUse &Use) {
          return Use.Range.contains(T.Range);
        }))
      continue;
    if (Before.is("<<"))
      Ctx.rewrite(T.Range, describe(Handle),
                  Fix().insert(T.Range.Begin, "(unsigned long long)"));
    else
      Ctx.warn(
          T.Range,
          describe(Handle) +
              "; cast it to 'size_t' for this arithmetic, and the result back");
  }
}

static bool namesHandle(const SyntaxFile *File) {
  return llvm::any_of(
      handleNames(), [&](StringRef Name) { return !File->uses(Name).empty(); });
}

static void check(RuleContext &Ctx) {
  std::vector<PlacedUse> Uses;
  for (const auto &[Tokens, Use] : Ctx.facts().seen<HandleUse>())
    if (Uses.empty() || Uses.back().Range != spanOf(Tokens) ||
        Uses.back().What != Use.What)
      Uses.push_back({Use, spanOf(Tokens)});
  for (ArrayRef<PlacedUse> Rest = Uses; !Rest.empty();) {
    const PlacedUse &Outermost = Rest.front();
    Caster Casts(Rest, Ctx);
    Casts.take(/*IsInAddress=*/false);
    if (!Casts.Remedy.Edits.empty())
      Ctx.rewrite(Outermost.Range, describe(Outermost.Handle),
                  std::move(Casts.Remedy));
  }
  if (namesHandle(&Ctx.file()))
    checkUnparsed(Uses, Ctx);
}

extern const Rule TypeHandleInteger{
    .Id = "type-handle-integer",
    .Summary =
        "Casts device pointers and texture handles that serve as integers",
    .Documentation = R"(
`CUdeviceptr`, and the handles of textures, surfaces and allocations, are 64-bit
integers in CUDA and pointers on AMD, as is `cufftHandle`, an `int`. Arithmetic, printing, and conversions to
and from integers get casts, which are right on both.

```cuda
CUdeviceptr half = base + size / 2;                              // before
hipDeviceptr_t half = (hipDeviceptr_t)((size_t)base + size / 2);  // after
```

`= 0`, tests for zero, and comparisons of two handles stay. `++` is an error, as
is a plan that is kept in an `int`, and a use inside a macro that no cast of its
argument can mend. Members of CUDA's
own structs, and integers that are passed to its functions as handles, are not
seen; `translate --compile` finds those.
)",
    .Check = check,
};

} // namespace hipshift::rules
