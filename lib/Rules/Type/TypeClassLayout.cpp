//===- TypeClassLayout.cpp - Members that HIP places elsewhere ------------===//

#include "Facts/Records/Layouts.h"
#include "RuleKit/RuleContext.h"

namespace hipshift::rules {

using Cause = MovedMember::Cause;

static StringRef describe(Cause Why) {
  switch (Why) {
  case Cause::BasePadding:
    return "in HIP this moves into the padding of a base class that holds a "
           "vector";
  case Cause::Packing:
    return "in HIP a packed struct does not pack a vector";
  case Cause::HalfPair:
    return "in HIP a host compiler aligns 'half2' to 2 bytes, and the GPU's "
           "compiler to 4";
  case Cause::VectorInC:
    return "in HIP a C compiler aligns vectors less than the GPU's compiler";
  }
  llvm_unreachable("every cause is described");
}

/// The token after the declarator of the member \p Name.
static const Token &endOfDeclarator(const Token &Name) {
  const Token *End = &Name;
  while (!End->isEnd() && !End->isOneOf({",", ";", "=", "{", ":"}))
    End = &End->afterGroup();
  return *End;
}

/// The first token of the declaration of \p Name, if that declares no other.
static const Token *startOfOwnDeclaration(const Token &Name,
                                          const SyntaxFile &File) {
  const std::optional<Declaration> D = parseDeclaration(Name, File);
  return D && !D->Type.empty() && D->Type.end() + D->Pointers.size() == &Name &&
                 D->Type.front().previous().isOneOf({";", "{", "}", ":"}) &&
                 endOfDeclarator(Name).is(";")
             ? D->Type.begin()
             : nullptr;
}

static bool hasAttribute(const Token &Name, StringRef Attribute) {
  const Token *First = &Name;
  while (!First->previous().isEnd() &&
         !First->previous().isOneOf({";", "{", "}"}))
    --First;
  return mentions({&Name, &endOfDeclarator(Name)}, Attribute) ||
         (Attribute == "aligned" && mentions({First, &Name}, "alignas"));
}

static Fix addAttribute(const Token &Name, const MovedMember &Member,
                        const SyntaxFile &File) {
  // `alignas` may not ask for less than the member has, as it might in some
  // instantiation.
  if (const Token *First = startOfOwnDeclaration(Name, File);
      First && templateAround(Name).empty() &&
      (Member.Why == Cause::BasePadding || Member.Why == Cause::HalfPair))
    return Fix().insert(First->Range.Begin,
                        "alignas(" + Member.Alignment + ") ");
  const std::string Attribute =
      Member.Why == Cause::Packing ? "packed"
      : Member.Why == Cause::BasePadding
          ? "aligned(alignof(" + Member.Alignment + "))"
          : "aligned(" + Member.Alignment + ")";
  return Fix().insert(endOfDeclarator(Name).previous().Range.End,
                      " __attribute__((" + Attribute + "))");
}

static void checkMember(TokenRange Place, RuleContext &Ctx) {
  const Token &Name = Place.front();
  const Fact<MovedMember> Uses = Ctx.facts().at<MovedMember>(Place);
  const auto *Moved = llvm::find_if(Uses.seen(), [&](const MovedMember &Use) {
    return Use.Moves &&
           (Use.BaseFile.empty() ||
            !Ctx.unit().tree().isInput(followPath(Ctx.file(), Use.BaseFile)));
  });
  if (Moved == Uses.seen().end())
    return;
  const StringRef Message = describe(Moved->Why);
  if (Uses.ever([](const MovedMember &Use) { return !Use.IsSafe; }))
    Ctx.warn(spanOf(Place), Message + ", which changes the struct's layout; "
                                      "add members that fill its padding, or "
                                      "hold the components as numbers");
  else if (!hasAttribute(Name,
                         Moved->Why == Cause::Packing ? "packed" : "aligned"))
    Ctx.rewrite(Name.Range, Message, addAttribute(Name, *Moved, Ctx.file()));
}

/// A bit-field of no width is no member, so initialisers and bindings stay
/// right.
static void closePadding(const Token &Close, uint64_t Alignment,
                         RuleContext &Ctx) {
  const Token *Last = Close.partner() ? &Close.previous() : nullptr;
  if (!Last ||
      (Last->is(";") && Last->previous(2).is(":") &&
       Last->previous(3).isOneOf({"short", "int", "long"})) ||
      (Last->previous().is(")") && Last->previous().partner() &&
       Last->previous().partner()->previous(2).is("0")))
    return;
  const TokenRange Body = contentsOf(*Close.partner());
  const std::string Field =
      (mentions(Body, "private") || mentions(Body, "protected") ? "public: "
                                                                : "") +
      (Alignment > 8 ? "int : 0 __attribute__((aligned(" +
                           std::to_string(Alignment) + ")));"
                     : std::string(Alignment == 8   ? "long long"
                                   : Alignment == 4 ? "int"
                                                    : "short") +
                           " : 0;");
  const SourceFile &Source = Ctx.file().source();
  const unsigned Line = Source.lineAt(Close.Range.Begin).Begin;
  Ctx.rewrite(
      Close.Range, "in HIP a derived class uses the padding of this class",
      Last->Range.End > Line
          ? Fix().insert(Last->Range.End, " " + Field)
          : Fix().insert(Line, Source.indentationAt(Last->Range.Begin) + Field +
                                   " // Derived classes start after "
                                   "the padding.\n"));
}

static void check(RuleContext &Ctx) {
  const Token *Previous = nullptr;
  for (const auto &[Place, Member] : Ctx.facts().seen<MovedMember>())
    if (std::exchange(Previous, Place.begin()) != Place.begin())
      checkMember(Place, Ctx);
  for (const auto &[Close, Padding] : Ctx.facts().seen<ReusedPadding>())
    if (Ctx.facts().at<ReusedPadding>(Close).seen().size() == 1)
      closePadding(Close.front(), Padding.Alignment, Ctx);
    else if (std::exchange(Previous, Close.begin()) != Close.begin())
      Ctx.warn(spanOf(Close), "in HIP a derived class uses the padding of this "
                              "class; add members that fill it");
}

extern const Rule TypeClassLayout{
    .Id = "type-class-layout",
    .Summary = "Keeps CUDA's offsets in classes that hold vectors",
    .Documentation = R"(
HIP's vectors have constructors. So a derived class reuses the padding at the end of
a base class that holds one, and a packed struct does not pack them. HIP also aligns
`half2` less for a host compiler, and vectors less in C, than it does for the GPU. A
member that would move gets an attribute, which changes nothing for NVIDIA.

```cuda
struct Point { float4 position; int id; };
struct Particle : Point { int cell; };                 // before
struct Particle : Point { alignas(Point) int cell; };  // after
```

Where a bit-field, a macro or another base class follows, the base class ends with a
bit-field of no width instead. If no one edit suits every instantiation of a
template, the rule warns.
)",
    .Check = check,
};

} // namespace hipshift::rules
