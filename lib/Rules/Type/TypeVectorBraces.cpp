//===- TypeVectorBraces.cpp - Vectors initialised as structs --------------===//

#include "Facts/VectorLists.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/VectorSites.h"
#include "RuleKit/VectorTypes.h"
#include "Syntax/Keywords.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace hipshift::rules {

static bool isList(const Token &T) {
  return T.isOpening() && T.is("{") && !T.next().is("}") &&
         !T.partner()->previous().is(";") &&
         (!T.previous().is(")") || !T.partner()->previous().is("}"));
}

/// Whether the list follows a name, so that an explicit constructor may run.
static bool isDirect(const Token &Open) {
  const Token &Before = Open.previous();
  return Before.is(">") ||
         (Before.isIdentifier() && !isStatementKeyword(Before));
}

static bool isZero(const Token &Open) {
  TokenRange Inside = contentsOf(Open);
  return Inside.size() == 1 && Inside[0].What == Token::Kind::Number &&
         Inside[0].Text.rtrim("fFuUlL").trim("0.").empty();
}

static std::string zeros(unsigned Count) {
  std::string Text;
  while (Count--)
    Text += ", 0";
  return Text;
}

/// The rank of the vector that \p Words name, or 0.
static unsigned rankNamed(ArrayRef<StringRef> Words, const RuleContext &Ctx) {
  unsigned Rank = 0;
  for (StringRef Type : resolveType(Ctx.unit(), Words)) {
    std::optional<VectorType> Vector = parseVectorName(Type);
    if (!Vector || (Rank && Rank != Vector->Rank))
      return 0;
    Rank = Vector->Rank;
  }
  return Rank;
}

/// The vector type that the text beside \p Open gives it, or null.
static const Token *writtenVector(const Token &Open, const SyntaxFile &File,
                                  const RuleContext &Ctx) {
  const Token &Before = Open.previous();
  const Token *Type = nullptr;
  const Function *Around = File.functionOf(Open);
  if (Before.is("return"))
    Type = Around && Open.enclosing() == Around->Body
               ? &startOfPostfix(*Around->Name).previous()
               : nullptr;
  else if (Before.is(")"))
    Type = Open.previous(3).is("(") && !Open.previous(4).isIdentifier()
               ? &Open.previous(2)
               : nullptr;
  else if (Before.is("="))
    Type = Open.previous(2).isIdentifier() ? &Open.previous(3) : nullptr;
  else if (Before.isIdentifier())
    Type = rankNamed(Before.Text, Ctx) ? &Before : &Open.previous(2);
  return Type && Type->isIdentifier() && !Type->previous().is("::") &&
                 rankNamed(Type->Text, Ctx)
             ? Type
             : nullptr;
}

/// Turns `.y = 2` into `0, 2`, and gives how many components then have a value.
static unsigned dropDesignators(const Token &Open, Fix &Remedy) {
  unsigned Next = 0;
  for (TokenRange Item : splitList(contentsOf(Open)).Items) {
    if (Item.size() > 3 && Item[0].is(".") && Item[2].is("=")) {
      std::string Skipped;
      for (; Next < Components.size() && Components[Next] != Item[1].Text[0];
           ++Next)
        Skipped += "0, ";
      Remedy.replace({Item[0].Range.Begin, Item[3].Range.Begin}, Skipped);
    }
    ++Next;
  }
  return Next;
}

static Fix complete(const Token &Open, const VectorInitializer &Vector) {
  Fix Remedy;
  if (isZero(Open) && isDirect(Open))
    return Remedy;
  unsigned Given =
      Open.next().is(".") ? dropDesignators(Open, Remedy) : Vector.Given;
  // HIP's constructor from one value is explicit.
  if (Vector.Rank == 1 && Open.is("{") && !isDirect(Open) &&
      !Open.previous().is(")"))
    Remedy.insert(Open.Range.Begin, Vector.Type);
  const Token *Last = Open.partner() - 1;
  if (Given < Vector.Rank)
    Remedy.insert(Last->previous(Last->is(",")).Range.End,
                  zeros(Vector.Rank - Given));
  return Remedy;
}

/// Whether \p Value follows `.member.x =`, which braces cannot go around.
static bool isDesignatedComponent(const Token &Value) {
  return Value.previous().is("=") &&
         Value.previous(2).isOneOf({"x", "y", "z", "w"});
}

static std::optional<Fix> addBraces(const BracedList &List) {
  Fix Remedy;
  for (const VectorInitializer &Vector : List.Vectors) {
    if (!Vector.Values ||
        !spanOf(contentsOf(*List.Open)).contains(*Vector.Values) ||
        isDesignatedComponent(List.File->tokenAt(Vector.Values->Begin)))
      return std::nullopt;
    // Bare braces would be taken for those of the array or struct.
    bool NamesType = Vector.IsInElidedList || Vector.Rank == 1;
    Remedy.insert(Vector.Values->Begin, NamesType ? Vector.Type + "{" : "{")
        .insert(Vector.Values->End, zeros(Vector.Rank - Vector.Given) + "}");
  }
  return Remedy;
}

static bool seesAllUses(const RuleContext &Ctx) {
  return Ctx.unit().tree().includers(Ctx.file()).empty() ||
         &Ctx.unit().root() != &Ctx.file();
}

static void reportHeader(const BracedList &List, RuleContext &Ctx) {
  // The header's own translation sees to these.
  if (writtenVector(*List.Open, *List.File, Ctx) ||
      &TranslationUnit(*List.File, Ctx.unit().tree()).root() != List.File)
    return;
  Ctx.error(
      List.Use->Range,
      "this applies the braces on line " +
          Twine(List.File->source().position(List.Open->Range.Begin).Line) +
          " of '" + llvm::sys::path::filename(List.File->path()) + "' to '" +
          List.Vectors.front().Type +
          "', whose missing components HIP does not set to zero; give it all "
          "its components, or none");
}

static void checkList(const BracedList &List, RuleContext &Ctx) {
  const Token &Open = *List.Open;
  const VectorInitializer &First = List.Vectors.front();
  std::optional<Fix> Remedy =
      List.HasElidedBraces ? addBraces(List) : complete(Open, First);
  if (Remedy && Remedy->Edits.empty())
    return;
  if (List.File != &Ctx.file())
    return reportHeader(List, Ctx);

  bool FitsAllUses = !List.Varies && (!List.IsGeneric || seesAllUses(Ctx) ||
                                      writtenVector(Open, Ctx.file(), Ctx));
  bool GivesSize = Open.previous(2 + Open.previous().is("=")).is("[");
  if (isZero(Open) && !GivesSize && (List.HasElidedBraces || !FitsAllUses))
    Remedy = Fix().remove(Open.next().Range);
  else if (!FitsAllUses)
    Remedy.reset();

  std::string Message = "'" + First.Type +
                        "' is no plain struct in HIP, and needs each "
                        "component, in braces of its own";
  if (Remedy)
    Ctx.rewrite(Open.Range, Message, std::move(*Remedy));
  else
    Ctx.error(Open.Range, Message +
                              "; no one edit suits all uses of these braces, "
                              "so write it as 'make_" +
                              First.Type + "(...)'");
}

/// Whether \p Value is a number rather than a vector, if tokens can tell.
static std::optional<bool> isScalar(TokenRange Value, const RuleContext &Ctx) {
  if (Value[0].is(".") ||
      llvm::none_of(Value, std::mem_fn(&Token::isIdentifier)))
    return true;
  if (Value[0].Text.starts_with("make_") &&
      Value[0].next().partner() == &Value.back())
    return false;
  SmallVector<StringRef> Type;
  if (Value.size() == 1)
    Type = declaredType(Value[0], Ctx.file());
  if (Type.empty())
    return std::nullopt;
  if (rankNamed(Type, Ctx))
    return false;
  return llvm::all_of(resolveType(Ctx.unit(), Type), isArithmeticName)
             ? std::optional(true)
             : std::nullopt;
}

/// For a macro or template that is not used here, and a branch that is off.
static void checkUnparsed(const Token &Open, RuleContext &Ctx) {
  const Token *Type = writtenVector(Open, Ctx.file(), Ctx);
  if (!Type || mentions(contentsOf(Open), ";") ||
      (isVectorName(Type->Text) && !Ctx.isVendorName(*Type)))
    return;
  List Values = splitList(contentsOf(Open));
  Fix Remedy = complete(Open, {Type->Text.str(), rankNamed(Type->Text, Ctx),
                               static_cast<unsigned>(Values.Items.size())});
  if (Remedy.Edits.empty() || Values.Items.empty() || Values.Items[0].empty())
    return;
  bool MayHideCommas =
      !Values.IsCertain || Ctx.unit().canExpandTo(Open.next(), ",");
  std::optional<bool> IsScalar =
      Values.Items.size() > 1 ? true : isScalar(Values.Items[0], Ctx);
  if (IsScalar == false)
    return;
  if (IsScalar && !MayHideCommas)
    Ctx.rewrite(Open.Range,
                "'" + Type->Text +
                    "' is no plain struct in HIP, and needs each component",
                std::move(Remedy));
  else
    Ctx.warn(Open.Range,
             "if these braces hold one number, HIP copies it to every "
             "component of '" +
                 Type->Text +
                 "', where CUDA sets the rest to zero; write all components");
}

static void check(RuleContext &Ctx) {
  // In C, HIP's vectors are plain structs too.
  const SyntaxFile &File = Ctx.file();
  if (Ctx.unit().root().source().language() == Language::C ||
      !(namesVectorType(File) ||
        (namesVectorType(Ctx.unit()) && llvm::any_of(File.tokens(), isList))))
    return;
  llvm::DenseSet<const Token *> Parsed;
  for (const BracedList &List :
       findBracedLists(Ctx.facts(), findVectorSites(Ctx.facts()))) {
    Parsed.insert(List.Open);
    if (!List.Vectors.empty())
      checkList(List, Ctx);
  }
  for (const Token &T : File.tokens())
    if (isList(T) && !Parsed.contains(&T) && Ctx.isOpen(T))
      checkUnparsed(T, Ctx);
}

extern const Rule TypeVectorBraces{
    .Id = "type-vector-braces",
    .Summary = "Writes out the zeros that braces imply for a vector",
    .Documentation = R"(
CUDA's vector types are plain structs, so braces set missing components to zero.
HIP's have constructors: one value goes to every component, and other short
lists, designators and omitted inner braces do not compile.

```cuda
int4 a{7};  float2 b = {.y = 1};  int2 c[] = {1, 2, 3, 4};  // before
int4 a{7, 0, 0, 0};  float2 b = {0, 1};  int2 c[] = {{1, 2}, {3, 4}};  // after
```

Braces in a template or macro that serve both a vector and another type are an
error, unless they hold a lone zero. Where the type of a lone value is unknown,
there is a warning.
)",
    .Check = check,
};

} // namespace hipshift::rules
