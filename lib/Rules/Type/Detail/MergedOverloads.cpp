//===- MergedOverloads.cpp - Overloads that HIP cannot tell apart ---------===//

#include "Rules/Type/Detail/MergedOverloads.h"
#include "Syntax/Keywords.h"

namespace hipshift {

constexpr StringRef VoidPointer = "void *";

static StringRef inHip(StringRef Word, const Mappings &Names) {
  const NameMapping *Mapping = Names.findName(Word);
  return Mapping && !Mapping->Hip.empty() ? Mapping->Hip : Word;
}

static StringRef typeInHip(StringRef Word, const Mappings &Names) {
  Word = inHip(Word, Names);
  return Word == "hipDeviceptr_t" ? VoidPointer : Word;
}

static bool isApiType(const Token &T, const Mappings &Names) {
  const NameMapping *Mapping =
      T.isIdentifier() ? Names.findName(T.Text) : nullptr;
  return Mapping && Mapping->Kind == NameKind::Type;
}

/// Leaves out the parameters' names and defaults, and a `const` on a value.
static void addTypes(TokenRange List, const Mappings &Names,
                     SmallVector<StringRef> &Words) {
  for (TokenRange Item : splitList(List).Items) {
    Item = Item.take_until([](const Token &T) { return T.is("="); });
    if (Item.size() > 1 && Item.back().isIdentifier() &&
        !isBuiltinType(Item.back()) && !isApiType(Item.back(), Names) &&
        !Item.back().previous().is("::") &&
        !(Item.size() == 2 && isSpecifier(Item.front())))
      Item = Item.drop_back();
    for (const Token &T : Item) {
      bool Qualifies =
          mentions({&T, Item.end()}, "*") || mentions({&T, Item.end()}, "&");
      if (T.is("*") && T.previous().is("void"))
        Words.back() = VoidPointer;
      else if (!T.isOneOf({"struct", "enum"}) && (Qualifies || !T.is("const")))
        Words.push_back(T.Text);
    }
    Words.push_back(",");
  }
}

static TokenRange templateArguments(const Token &Name) {
  const Token *Greater = findClosingAngle(Name.next());
  return Greater && !Name.is("operator") ? TokenRange(&Name.next(2), Greater)
                                         : TokenRange();
}

static bool canMerge(TokenRange Head, const Mappings &Names) {
  return llvm::any_of(Head, [&](const Token &T) {
    return isApiType(T, Names) || (T.is("void") && T.next().is("*"));
  });
}

/// `template <> struct Name<...> { ... };`
static std::optional<Overload> parseSpecialization(const Token &Template,
                                                   const SyntaxFile &File,
                                                   const Mappings &Names) {
  const Token &Name = Template.next(4);
  if (!Template.next(2).is(">") ||
      !Template.next(3).isOneOf({"struct", "class"}) ||
      !canMerge(templateArguments(Name), Names))
    return std::nullopt;
  const Token *Body = &Name;
  while (!Body->isEnd() && !Body->isOneOf({"{", ";"}))
    Body = &Body->afterGroup();
  if (!Body->isOpening() || !Body->afterGroup().is(";"))
    return std::nullopt;
  Overload Found{&File, &Name, tokensFrom(Template, Body->afterGroup()), Body};
  addTypes(templateArguments(Name), Names, Found.Signature);
  return Found;
}

static const Scope *scopeOf(const Token &Name, const SyntaxFile &File) {
  return Name.enclosing() ? File.scopeOpenedBy(*Name.enclosing()) : nullptr;
}

std::vector<Overload> findOverloads(const SyntaxFile &File,
                                    const Mappings &Names, StringRef Name) {
  std::vector<Overload> All;
  for (const Function &F : File.outline().Functions) {
    if ((!Name.empty() && !F.Name->is(Name)) || !F.Parameters ||
        !F.Parameters->partner() || !canMerge({F.Name, F.Head.end()}, Names))
      continue;
    const Scope *In = scopeOf(*F.Name, File);
    bool IsMember =
        (In && In->What == Scope::Kind::Class) || !F.qualifier().empty();
    Overload &Found =
        All.emplace_back(Overload{&File, F.Name, F.tokens(), F.Body});
    Found.IsPlain =
        !IsMember && !F.Name->is("operator") && !mentions(F.Head, "template");
    addTypes(templateArguments(*F.Name), Names, Found.Signature);
    addTypes(contentsOf(*F.Parameters), Names, Found.Signature);
    // Its class, an operator's symbol and a final `const` set it apart too.
    llvm::append_values(Found.Signature, F.qualifier(),
                        F.Name->is("operator") ? F.Name->next().Text : "",
                        F.Parameters->afterGroup().is("const") ? "const" : "");
  }
  for (const Token *Template : File.uses("template"))
    if (std::optional<Overload> Class =
            parseSpecialization(*Template, File, Names);
        Class && (Name.empty() || Class->Name->is(Name)))
      All.push_back(std::move(*Class));
  return All;
}

static bool shareScope(const Overload &A, const Overload &B) {
  const Scope *OfA = scopeOf(*A.Name, *A.File),
              *OfB = scopeOf(*B.Name, *B.File);
  auto IsClass = [](const Scope *S) {
    return S && S->What == Scope::Kind::Class;
  };
  if (IsClass(OfA) || IsClass(OfB))
    return OfA == OfB;
  return (OfA ? OfA->Name : "") == (OfB ? OfB->Name : "");
}

std::optional<Difference> findMerge(const Overload &A, const Overload &B,
                                    const Mappings &Names) {
  auto InHip = [&](StringRef Word) { return typeInHip(Word, Names); };
  if (A.Signature == B.Signature ||
      !std::ranges::equal(A.Signature, B.Signature, {}, InHip, InHip) ||
      !shareScope(A, B) ||
      (A.File == B.File && A.File->areAlternatives(*A.Name, *B.Name)))
    return std::nullopt;
  auto [InA, InB] = std::ranges::mismatch(A.Signature, B.Signature);
  return Difference{
      *InA, *InB,
      static_cast<unsigned>(std::count(A.Signature.begin(), InA, ","))};
}

bool haveSameBody(const Overload &A, const Overload &B, const Mappings &Names) {
  auto InHip = [&](const Token &T) { return inHip(T.Text, Names); };
  return std::ranges::equal(TokenRange(A.Name, A.Tokens.end()),
                            TokenRange(B.Name, B.Tokens.end()), {}, InHip,
                            InHip);
}

} // namespace hipshift
