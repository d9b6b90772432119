//===- TypeVectorBraces.cpp - Vectors initialised as structs --------------===//

#include "Facts/Records/Lists.h"
#include "RuleKit/ApiUses.h"
#include "RuleKit/MissingHeaders.h"
#include "RuleKit/VectorTypes.h"
#include "RuleKit/VendorCalls.h"
#include "Syntax/Keywords.h"
#include "llvm/Support/Path.h"

namespace hipshift::rules {

constexpr StringLiteral Header = "hipshift/braced.h";

/// Whether \p Open follows `struct Name : Bases`. The outline lacks those that
/// a macro defines.
static bool followsBases(const Token &Open) {
  bool HasColon = false;
  for (const Token *T = &Open.previous();; --T) {
    if (const Token *Less = findOpeningAngle(*T))
      T = Less;
    else if (T->isOneOf({"struct", "class"}))
      return HasColon;
    else if (!T->isIdentifier() && !T->isOneOf({"::", ":", ",", "##"}))
      return false;
    HasColon |= T->is(":");
  }
}

/// Whether \p T may open values, rather than statements or declarations.
static bool isList(const Token &T, const SyntaxFile &File) {
  const Function *Around = File.functionOf(T);
  const Token *Head = &T.previous();
  while (Head->isOneOf({"::", ":"}) ||
         (Head->isIdentifier() && !Head->is("enum")))
    --Head;
  return T.is("{") && !T.next().is("}") && !T.partner()->previous().is(";") &&
         (!T.previous().is(")") || !T.partner()->previous().is("}")) &&
         !T.previous().is("namespace") && !T.previous(2).is("namespace") &&
         !Head->is("enum") && !File.scopeOpenedBy(T) && !followsBases(T) &&
         !(Around && Around->Body == &T);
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

static std::optional<Fix> addBraces(const Token &Open, const BracedList &List,
                                    const SyntaxFile &File) {
  Fix Remedy;
  for (const VectorInitializer &Vector : List.Vectors) {
    if (!Vector.Values || !spanOf(contentsOf(Open)).contains(*Vector.Values) ||
        isDesignatedComponent(File.tokenAt(Vector.Values->Begin)))
      return std::nullopt;
    // Bare braces would be taken for those of the array or struct.
    bool NamesType = Vector.IsInElidedList || Vector.Rank == 1;
    Remedy.insert(Vector.Values->Begin, NamesType ? Vector.Type + "{" : "{")
        .insert(Vector.Values->End, zeros(Vector.Rank - Vector.Given) + "}");
  }
  return Remedy;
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

/// The edit that one use of the braces at \p Open needs. It is empty if that
/// use needs none, and absent if none can be made.
static std::optional<Fix> fixFor(const Token &Open, const BracedList &List,
                                 const SyntaxFile &File) {
  if (List.Vectors.empty())
    return Fix();
  return List.HasElidedBraces ? addBraces(Open, List, File)
                              : complete(Open, List.Vectors.front());
}

/// The first token of the type that ends with \p Last.
static const Token &startOfType(const Token &Last) {
  const Token *First = &startOfPostfix(Last);
  while (First->previous().is("template") && First->previous(2).is("::"))
    First = &startOfPostfix(First->previous(3));
  return First->previous(First->previous().is("typename"));
}

/// Whether \p T ends the use of a macro, such as `VECTOR(float, 3)`.
static bool endsMacroUse(const Token &T, const RuleContext &Ctx) {
  return T.is(")") && T.partner() && !T.partner()->previous(2).is("define") &&
         !Ctx.unit().macros(T.partner()->previous().Text).empty();
}

/// Whether \p Name and its arguments may spell a type. In a macro's body, any
/// other name there starts the definition of a function.
static bool mayYieldType(const Token &Name, const RuleContext &Ctx) {
  const Macro *Around = Ctx.file().macroOf(Name);
  return Name.isOneOf({"decltype", "typeof", "__typeof__"}) ||
         !Ctx.unit().macros(Name.Text).empty() ||
         (Name.isIdentifier() && Name.Text == Name.Text.upper() &&
          !(Around && Name.previous().isIdentifier() &&
            &Name.previous() != Around->Name &&
            !isStatementKeyword(Name.previous())));
}

/// Whether \p Name is declared as an array, or as the type of one.
static bool namesArray(const Token &Name, const RuleContext &Ctx) {
  return llvm::any_of(Ctx.unit().declarations(Name.Text),
                      [](const Declaration &D) {
                        return D.Name->next().is("[") ||
                               (D.What == Declaration::Kind::TypeAlias &&
                                !D.Type.empty() && D.Type.back().is("]"));
                      });
}

/// How to spell the type that the braces at \p Open initialise, or nothing.
static std::string typeOfList(const Token &Open, const RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  const Token &Before = Open.previous();
  const Function *Around = File.functionOf(Open);
  if (const Macro *M = File.macroOf(Open); M && M->Body.begin() == &Open)
    return "";
  if (Before.is("return") && Around && Open.enclosing() == Around->Body) {
    const Token &Last = startOfPostfix(*Around->Name).previous();
    return holds(Around->Head, Last) && !Last.is("auto") &&
                   !isSpecifier(Last) && (Last.isIdentifier() || Last.is(">"))
               ? File.text(tokensFrom(startOfType(Last), Last)).str()
               : "";
  }
  const Token &Name = Before.is("=") ? Open.previous(2) : Before;
  const bool InitializesMember =
      Around && Around->Body && Around->Parameters < &Open &&
      &Open < Around->Body && Open.enclosing() == Around->Body->enclosing() &&
      Name.Text != Around->Name->Text &&
      Ctx.facts().at<BaseInitializer>(Open).isUnseen() &&
      llvm::none_of(
          Ctx.unit().lookUp(Name),
          [&](const Declaration &D) {
            return D.What == Declaration::Kind::TypeAlias &&
                   D.isVisibleAt(Name);
          });
  // `decltype` of a variable template would lack its arguments.
  if (TokenRange Template = templateAround(Name);
      !Template.empty() && !Around &&
      Template[0].enclosing() == Name.enclosing() && Name.isIdentifier() &&
      Name.previous().isIdentifier() && isDeclaration(Name, File))
    return Name.previous().is("auto")
               ? ""
               : File.text(tokensFrom(startOfType(Name.previous()),
                                      Name.previous()))
                     .str();
  if (Name.isIdentifier() && !Name.previous().is("##") &&
      (InitializesMember || endsMacroUse(Name.previous(), Ctx) ||
       (Name.previous().isIdentifier()
            ? !isStatementKeyword(Name.previous()) &&
                  !Name.previous().is("typename") &&
                  !(File.macroOf(Name) &&
                    File.macroOf(Name)->Body.begin() == &Name)
            : isDeclaration(Name, File))))
    return ("decltype(" + Name.Text + ")").str();
  const bool EndsType =
      isDirect(Open) || (Before.is(")") && Before.partner() &&
                         mayYieldType(Before.partner()->previous(), Ctx));
  if (!EndsType)
    return "";
  return File.text(tokensFrom(startOfType(Before), Before)).str();
}

/// A form that is right whatever the braces initialise.
static std::optional<Fix> leaveToCompiler(const Token &Open,
                                          const RuleContext &Ctx) {
  const std::string Type = typeOfList(Open, Ctx);
  TokenRange Values = contentsOf(Open);
  if (Values.back().is(","))
    Values.consume_back();
  if (Type.empty() || Values.empty() || Open.next().isOneOf({".", "{"}))
    return std::nullopt;
  // No function returns an array.
  if ((Values.back().is("...") || splitList(Values).Items.size() > 1) &&
      namesArray(Open.previous(), Ctx))
    return std::nullopt;
  return Fix()
      .wrap(Values, "hipshift::braced<" + Type + ">(", ")")
      .include(Header);
}

/// There, nvcc compiles zeros that are written out to other code.
static bool followsNew(const Token &Open) {
  const Token &Before = startOfType(Open.previous()).previous();
  return Before.is("new") || (Before.is(")") && Before.partner() &&
                              Before.partner()->previous().is("new"));
}

/// For braces that a parse saw fill a vector, in a way that HIP's do not take.
static void checkSeen(const Token &Open, const Fact<BracedList> &Uses,
                      const BracedList &Needy, RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  std::optional<Fix> Remedy = fixFor(Open, Needy, File);
  const auto NeedsSameText = [&](const BracedList &Other) {
    std::optional<Fix> Theirs = fixFor(Open, Other, File);
    return Remedy && Theirs && Theirs->Edits == Remedy->Edits;
  };
  const bool Agree = llvm::all_of(Uses.seen(), NeedsSameText);
  const TokenRange Values = contentsOf(Open);
  const bool CountMayVary = llvm::any_of(Values, [&](const Token &T) {
    return T.InDirective != Open.InDirective ||
           (Ctx.unit().usesVaryingMacro(T) &&
            llvm::any_of(Ctx.unit().macros(T.Text), [](auto M) {
              return mentions(M.Definition->Body, ",");
            }));
  });
  const bool IsProven =
      !CountMayVary && !(Ctx.target().IsPortable && followsNew(Open)) &&
      (Uses.always(NeedsSameText) ||
       (Agree && writtenVector(Open, File, Ctx) &&
        (Needy.Vectors.front().Given > 1 || isScalar(Values, Ctx) == true)));
  const bool GivesSize = Open.previous(2 + Open.previous().is("=")).is("[");
  if (isZero(Open) && !GivesSize && (Needy.HasElidedBraces || !IsProven))
    Remedy = Fix().remove(Open.next().Range);
  else if (std::optional<Fix> General =
               IsProven || Uses.ever(std::mem_fn(&BracedList::HasElidedBraces))
                   ? std::nullopt
                   : leaveToCompiler(Open, Ctx))
    Remedy = General;
  else if (!Agree) // If they agree, a use that was not seen would not compile.
    Remedy.reset();

  const std::string &Type = Needy.Vectors.front().Type;
  std::string Message = "'" + Type +
                        "' is no plain struct in HIP, and needs each "
                        "component, in braces of its own";
  if (Remedy)
    Ctx.rewrite(Open.Range, Message, std::move(*Remedy));
  else
    Ctx.error(Open.Range, Message +
                              "; no one edit suits all uses of these braces, "
                              "so write it as 'make_" +
                              Type + "(...)'");
}

/// Whether tokens show that the braces at \p Open initialise no vector: their
/// type is built in, or is neither the project's alias nor a parameter.
static bool isPlainlyNoVector(const Token &Open, RuleContext &Ctx) {
  const Token *Type = &Open.previous();
  if (StringRef(typeOfList(Open, Ctx)).starts_with("decltype(") &&
      !Type->is(")")) {
    SmallVector<StringRef> Words = declaredType(Open.previous(), Ctx.file());
    if (Type->previous().isOneOf({":", ","}))
      return !Words.empty() &&
             llvm::all_of(resolveType(Ctx.unit(), Words), isArithmeticName);
    Type = &Type->previous(Type->previous().is("const") ? 2 : 1);
  }
  if (Type->isOneOf({"*", "&", "&&"}) || isBuiltinType(*Type))
    return true;
  if (const Token *Less = findOpeningAngle(*Type))
    Type = &Less->previous();
  if (!Type->isIdentifier())
    return false;
  if (llvm::all_of(resolveType(Ctx.unit(), Type->Text), isArithmeticName))
    return true;
  const Macro *Around = Ctx.file().macroOf(*Type);
  const auto NamesType = [&](const SyntaxFile &File) {
    return llvm::any_of(File.uses(Type->Text), [&](const Token *Use) {
      return Use->previous().isOneOf({"using", "define"}) ||
             (Use->previous().isOneOf({"class", "typename", "..."}) &&
              Use->next().isOneOf({",", ">", "="})) ||
             (Use->next().is(";") && isDeclaration(*Use, File));
    });
  };
  return !(Around && Around->hasParameter(Type->Text)) &&
         !Type->previous().is("##") && !Type->Text.ends_with("_t") &&
         !Type->is("type") && !Type->Text.ends_with("_type") &&
         !isCompiledWith(Ctx, NamesType);
}

/// Whether the braces at \p Open may give a number to a vector that a missing
/// header has renamed.
static bool hasMissingType(const Token &Open, bool IsNumber, RuleContext &Ctx) {
  const bool NamesVariable =
      StringRef(typeOfList(Open, Ctx)).starts_with("decltype(");
  return (IsNumber ? isSeenByNvcc(Ctx, Open)
                   : Ctx.unit().spaceOf(Open) == ExecutionSpace::Device) &&
         isFromMissingHeader(Open.previous(1 + NamesVariable), Ctx);
}

/// Whether \p File is C++ that knows nothing of GPUs, as a library for logging.
static bool isPlainCxx(const SyntaxFile &File, const RuleContext &Ctx) {
  return File.source().language() != Language::Cuda && !namesVectorType(File) &&
         llvm::all_of(File.outline().Functions, [&](const Function &F) {
           const ExecutionSpace Space = Ctx.unit().spaceOf(F);
           return Space == ExecutionSpace::Host ||
                  (Space == ExecutionSpace::Unknown &&
                   mentions(F.Head, "constexpr"));
         });
}

namespace {
struct Plainness {
  explicit Plainness(RuleContext &Ctx) : IsPlain(isPlainCxx(Ctx.file(), Ctx)) {}
  bool IsPlain;
};
} // namespace

/// Whether \p Open lies in such a file, and in no macro that GPU code uses.
/// Only a use that a parse saw then counts: such libraries are often copies,
/// and choose constructors in ways that a wrapped value would upset.
static bool isFarFromGpu(const Token &Open, RuleContext &Ctx) {
  const Macro *Around = Ctx.file().macroOf(Open);
  return Ctx.fileAnalysis<Plainness>().IsPlain &&
         !(Around && isCompiledWith(Ctx, [&](const SyntaxFile &File) {
             return !File.uses(Around->Name->Text).empty() &&
                    !isPlainCxx(File, Ctx);
           }));
}

/// Whether the braces at \p Open hold a `;`, also by way of a macro.
static bool holdsStatements(const Token &Open, const RuleContext &Ctx) {
  return llvm::any_of(contentsOf(Open), [&](const Token &T) {
    return T.is(";") || (T.isIdentifier() &&
                         llvm::any_of(Ctx.unit().macros(T.Text), [](auto M) {
                           return mentions(M.Definition->Body, ";");
                         }));
  });
}

/// For braces that no parse proved harmless. Only `T{x}` can then go wrong
/// without an error from the compiler.
static void checkUnproven(const Token &Open, RuleContext &Ctx) {
  const List Values = splitList(contentsOf(Open));
  if (Values.Items.empty() || Values.Items[0].empty() ||
      holdsStatements(Open, Ctx))
    return;
  const Token *Type = writtenVector(Open, Ctx.file(), Ctx);
  if (Type && isVectorName(Type->Text) && !Ctx.isVendorName(*Type))
    return;
  const std::optional<bool> IsScalar =
      Values.Items.size() > 1 ? true : isScalar(Values.Items[0], Ctx);
  if (IsScalar == false)
    return;
  if (Type) {
    Fix Remedy = complete(Open, {Type->Text.str(), rankNamed(Type->Text, Ctx),
                                 static_cast<unsigned>(Values.Items.size())});
    if (Remedy.Edits.empty())
      return;
    if (IsScalar && Values.IsCertain &&
        !Ctx.unit().canExpandTo(Open.next(), ","))
      return Ctx.rewrite(
          Open.Range,
          "'" + Type->Text +
              "' is no plain struct in HIP, and needs each component",
          std::move(Remedy));
  } else if (Values.Items.size() > 1 || isZero(Open) ||
             Open.next().isOneOf({"NULL", "nullptr", "&", "true", "false"}) ||
             Open.next().What == Token::Kind::String ||
             Open.previous().isOneOf({"=", "return"}) ||
             typeOfList(Open, Ctx).empty() || isFarFromGpu(Open, Ctx) ||
             ((isPlainlyNoVector(Open, Ctx) ||
               !isCompiledWith(Ctx,
                               [](const SyntaxFile &File) {
                                 return namesVectorType(File);
                               })) &&
              !hasMissingType(Open, IsScalar.has_value(), Ctx))) {
    return;
  }
  constexpr StringLiteral Message =
      "if these braces give a vector one number, HIP copies it to every "
      "component, where CUDA sets the rest to zero";
  if (std::optional<Fix> Remedy = leaveToCompiler(Open, Ctx))
    Ctx.rewrite(Open.Range, Message, std::move(*Remedy));
  else if (Type)
    Ctx.warn(Open.Range, Message + "; write all components");
}

static void checkList(const Token &Open, RuleContext &Ctx) {
  if (Open.next().is("hipshift") &&
      Open.next(3).isOneOf({"braced", "half_bits"}))
    return;
  const Fact<BracedList> Uses = Ctx.facts().at<BracedList>(Open);
  const auto IsRight = [&](const BracedList &List) {
    std::optional<Fix> Remedy = fixFor(Open, List, Ctx.file());
    return Remedy && Remedy->Edits.empty();
  };
  if (const auto *Needy = llvm::find_if_not(Uses.seen(), IsRight);
      Needy != Uses.seen().end())
    checkSeen(Open, Uses, *Needy, Ctx);
  else if (!Uses.always(IsRight))
    checkUnproven(Open, Ctx);
}

static void check(RuleContext &Ctx) {
  // In C, HIP's vectors are plain structs too.
  if (Ctx.unit().root().source().language() == Language::C)
    return;
  const SyntaxFile &File = Ctx.file();
  for (const Token &T : File.tokens())
    if (T.isOpening() &&
        (T.is("(") ? !Ctx.facts().at<BracedList>(T).isUnseen()
                   : isList(T, File)) &&
        Ctx.isOpen(T))
      checkList(T, Ctx);

  for (const auto &[Start, List] : Ctx.facts().seen<HeaderList>())
    if (!List.Vector.empty() &&
        !Ctx.unit().tree().isInput(followPath(Ctx.file(), List.Path)))
      Ctx.error(File.tokens().front().Range,
                "this file applies the braces on line " + Twine(List.Line) +
                    " of '" + llvm::sys::path::filename(List.Path) + "' to '" +
                    List.Vector +
                    "', whose missing components HIP does not set to zero; "
                    "translate that header too");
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

Where the type varies or is unseen, as in a template, a macro or a header with
several includers, or where it comes from a missing header, the compiler
decides: `T{x}` becomes `T{hipshift::braced<T>(x)}`. A file with neither device code
nor a vector's name changes only where a parse saw its braces fill a vector.
Braces that serve several types and name none, as `f({x})`, are an error.
)",
    .Check = check,
};

} // namespace hipshift::rules
