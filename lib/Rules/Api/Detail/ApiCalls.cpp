//===- ApiCalls.cpp - Calls whose arguments HIP takes otherwise -----------===//

#include "Rules/Api/Detail/ApiCalls.h"
#include "RuleKit/PortableEdits.h"
#include "Rules/Api/Detail/ApiHelpers.h"

namespace hipshift {

constexpr StringLiteral Rest = "...", Null = "0";

static bool isNull(TokenRange Argument) {
  return Argument.size() == 1 && Argument[0].isOneOf({"0", "NULL", "nullptr"});
}

static bool appliesHere(const CallMapping &Form, const RuleContext &Ctx) {
  return Form.Conditions.empty() ||
         llvm::any_of(Form.Conditions, [&](StringRef Condition) {
           if (Condition == "C")
             return Ctx.file().source().language() == Language::C;
           return llvm::any_of(Ctx.unit().files(), [&](const SyntaxFile *File) {
             return !File->uses(Condition).empty();
           });
         });
}

static bool takes(const CallMapping &Form, const Call &TheCall) {
  const size_t Required =
      llvm::count_if(Form.Parameters, [](StringRef Parameter) {
        return Parameter != Rest && !Parameter.contains('=');
      });
  if (TheCall.Arguments.size() < Required)
    return false;
  if (Form.Parameters.back() == Rest)
    return TheCall.IsCertain || Required + 1 == Form.Parameters.size();
  // A count that may be wrong must not decide between forms, or add a default.
  return TheCall.IsCertain
             ? TheCall.Arguments.size() <= Form.Parameters.size()
             : Required == Form.Parameters.size() &&
                   Required == TheCall.Arguments.size() &&
                   Required == Form.Arguments.size() && Form.Hip.empty();
}

/// The type in `(T)x` or `reinterpret_cast<T>(x)`, or no tokens.
static TokenRange castType(TokenRange Argument) {
  const Token &First = Argument.front();
  if (First.is("(") && First.partner() && First.partner() < &Argument.back())
    return contentsOf(First);
  if (First.Text.ends_with("_cast") && First.next().is("<"))
    if (const Token *Greater = findClosingAngle(First.next()))
      return {&First.next(2), Greater};
  return {};
}

/// In HIP's names and with no blanks. Empty if tokens cannot tell.
static std::string typeOf(TokenRange Argument, const RuleContext &Ctx) {
  SmallVector<StringRef> Words;
  const bool IsAddress = Argument.size() == 2 && Argument[0].is("&");
  if (Argument.size() == 1 || IsAddress)
    Words = declaredType(Argument.back(), Ctx.file());
  if (IsAddress && !Words.empty())
    Words.push_back("*");
  for (const Token &T : castType(Argument))
    Words.push_back(T.Text);

  std::string Type;
  for (const StringRef Word : Words) {
    const NameMapping *Mapping = Ctx.mappings().findName(Word);
    const StringRef Hip = Mapping ? Mapping->Hip : Word;
    // Only HIP's NVIDIA back end, which portable style does without, has an
    // integer.
    Type += Ctx.target().IsPortable && Hip == "hipDeviceptr_t" ? "void*" : Hip;
  }
  return Type;
}

static bool needsCast(TokenRange Argument, StringRef Type,
                      const RuleContext &Ctx) {
  if (isNull(Argument) ||
      (Argument.size() == 1 && llvm::all_of(Argument[0].Text, llvm::isDigit)))
    return false;
  std::string Wanted = Type.str();
  llvm::erase(Wanted, ' ');
  const std::string Actual = typeOf(Argument, Ctx);
  if (Wanted == "constvoid*" && Actual == "void*")
    return false;
  if (Wanted == "void*" && Actual.ends_with("*") &&
      !StringRef(Actual).contains("const"))
    return false;
  return Actual != Wanted;
}

/// Whether a cast in front applies to all of \p Argument.
static bool isCastOperand(TokenRange Argument, const SyntaxFile &File) {
  const Macro *Around = File.macroOf(Argument.front());
  if (Around && Argument.size() == 1 && Around->hasParameter(Argument[0].Text))
    return false;
  while (Argument.size() > 1 && Argument.front().isOneOf({"&", "*"}))
    Argument = Argument.drop_front();
  return &startOfPostfix(Argument.back()) == Argument.begin();
}

static void decorate(const CallMapping &Form, TokenRange Argument,
                     StringRef Before, StringRef After, Fix &Remedy,
                     const RuleContext &Ctx) {
  const bool IsPortable = Ctx.target().IsPortable;
  if (!Before.starts_with("(")) {
    if (!Before.empty())
      Remedy.wrap(Argument,
                  IsPortable ? portable::ifAmd(Before.drop_back()) + "("
                             : Before.str(),
                  After);
    return;
  }
  if (!needsCast(Argument, Before.drop_front().rsplit(')').first, Ctx))
    return;
  // The runtime's own C functions take the same plain pointers as HIP's.
  const bool SuitsCuda =
      Form.Cuda.starts_with("cuda") && !Before.contains("hip");
  const std::string Cast =
      IsPortable && !SuitsCuda ? portable::ifAmd(Before) + " " : Before.str();
  if (isCastOperand(Argument, Ctx.file()))
    Remedy.insert(spanOf(Argument).Begin, Cast);
  else
    Remedy.wrap(Argument, Cast + "(", ")");
}

/// In portable style, the runtime's name for \p Hip if it has one, which \p
/// Remedy then gives an alias. Otherwise \p Hip.
static std::string spell(StringRef Hip, Fix &Remedy, const RuleContext &Ctx) {
  // CUDA 13 has dropped the names with a version.
  if (!Ctx.target().IsPortable || !Hip.starts_with("hip") ||
      Hip.ends_with("_v2"))
    return Hip.str();
  const NameMapping *Twin =
      Ctx.mappings().findName(("cuda" + Hip.drop_front(3)).str());
  if (!Twin || Twin->Hip != Hip)
    return Hip.str();
  Remedy.Aliases.emplace_back(Twin->Cuda, Hip);
  return Twin->Cuda.str();
}

/// An argument that only HIP's function has.
static std::string extraArgument(StringRef Item, const RuleContext &Ctx) {
  return Ctx.target().IsPortable ? " " + portable::ifAmd(", " + Item)
                                 : ", " + Item.str();
}

static void renameCallee(ApiUse Use, const CallMapping &Form, Fix &Remedy,
                         const RuleContext &Ctx) {
  Fix Renaming;
  if (const ApiHelper *Helper = findHelper(Use, Ctx))
    Renaming = useHelper(*Helper, *Use.Name, Ctx);
  else if (Form.Hip.empty())
    Renaming = renameOnAmd(*Use.Name, Use.Mapping->Hip, Ctx);
  else if (const std::string Name = spell(Form.Hip, Remedy, Ctx);
           Name != Form.Hip)
    Renaming.replace(*Use.Name, Name);
  else
    Renaming = replaceOnAmd(Use.Name->Range, Form.Hip, Ctx);
  llvm::append_range(Remedy.Edits, Renaming.Edits);
  llvm::append_range(Remedy.Aliases, Renaming.Aliases);
  llvm::append_range(Remedy.Includes, Renaming.Includes);
}

/// Finds \p Name as the last word of an item such as `(void *)name`.
static size_t findPlaceholder(StringRef Item, StringRef Name) {
  const StringRef Head = Item.ends_with(")") ? Item.drop_back() : Item;
  if (!Head.ends_with(Name))
    return StringRef::npos;
  const size_t At = Head.size() - Name.size();
  return At == 0 || !llvm::isAlnum(Head[At - 1]) ? At : StringRef::npos;
}

/// Parameters and the new arguments come in the same order, so one walk over
/// both finds what to keep, add and drop.
static std::optional<Fix> rearrange(const CallMapping &Form,
                                    const Call &TheCall,
                                    const RuleContext &Ctx) {
  if (Form.Arguments.empty())
    return std::nullopt;
  Fix Remedy;
  ArrayRef<StringRef> Items = Form.Arguments;
  unsigned End = 0; // Of the last argument so far.
  std::string Added;
  const auto AddPending = [&] {
    if (!Added.empty())
      Remedy.insert(End, std::exchange(Added, ""));
  };

  for (const auto [Index, Parameter] : llvm::enumerate(Form.Parameters)) {
    if (Parameter == Null) {
      if (!isNull(TheCall.Arguments[Index]))
        return std::nullopt;
      const Span Dropped{End, spanOf(TheCall.Arguments[Index]).End};
      Remedy.replace(Dropped, Ctx.target().IsPortable
                                  ? " " + portable::ifNvidia(
                                              Ctx.file().source().text(Dropped))
                                  : "");
      continue;
    }
    const auto [Name, Default] = Parameter.split('=');
    size_t At = 0;
    for (; (At = findPlaceholder(Items.front(), Name)) == StringRef::npos;
         Items = Items.drop_front())
      Added += extraArgument(Items.front(), Ctx);
    const StringRef Item = Items.consume_front();
    if (Parameter == Rest)
      break;
    if (Index >= TheCall.Arguments.size()) {
      Added += ", " + spell(Default, Remedy, Ctx);
      continue;
    }
    AddPending();
    decorate(Form, TheCall.Arguments[Index], Item.take_front(At),
             Item.drop_front(At + Name.size()), Remedy, Ctx);
    End = spanOf(TheCall.Arguments[Index]).End;
  }
  for (const StringRef Item : Items)
    Added += extraArgument(Item, Ctx);
  AddPending();
  return Remedy;
}

std::optional<ArgumentChange> findArgumentChange(ApiUse Use,
                                                 const RuleContext &Ctx) {
  const ArrayRef<CallMapping> Forms =
      Ctx.mappings().findCalls(Use.Mapping->Cuda);
  if (Forms.empty() || !isTranslatable(*Use.Mapping, Ctx) ||
      isDeclaration(*Use.Name, Ctx.file()))
    return std::nullopt;
  const std::optional<Call> TheCall = parseCall(*Use.Name);
  if (!TheCall ||
      llvm::any_of(TheCall->Arguments, [](TokenRange A) { return A.empty(); }))
    return std::nullopt;
  if (llvm::any_of(contentsOf(*TheCall->Open), [&](const Token &T) {
        return T.enclosing() == TheCall->Open &&
               T.Text.starts_with("HIPSHIFT_IF_");
      }))
    return std::nullopt; // Each vendor has its arguments already.
  const auto *Form = llvm::find_if(Forms, [&](const CallMapping &Candidate) {
    return takes(Candidate, *TheCall) && appliesHere(Candidate, Ctx);
  });
  if (Form == Forms.end())
    return std::nullopt;

  std::optional<Fix> Remedy = rearrange(*Form, *TheCall, Ctx);
  if (!Remedy)
    return ArgumentChange{Form};
  if (Remedy->Edits.empty() && Form->Hip.empty())
    return std::nullopt;
  renameCallee(Use, *Form, *Remedy, Ctx);
  if (!Form->Header.empty())
    Remedy->include(Form->Header);
  return ArgumentChange{Form, std::move(Remedy)};
}

std::optional<Fix> castInAlias(const Macro &Alias, const RuleContext &Ctx) {
  const ArrayRef<CallMapping> Forms =
      Ctx.mappings().findCalls(Alias.Body[0].Text);
  if (Forms.size() != 1)
    return std::nullopt;
  const CallMapping &Form = Forms.front();
  if (!Form.Hip.empty() || !Form.Header.empty() || !Form.Conditions.empty() ||
      Form.Parameters.size() != Form.Arguments.size())
    return std::nullopt;
  SmallVector<std::string> Arguments;
  for (auto [Name, Item] : llvm::zip(Form.Parameters, Form.Arguments)) {
    if (!Item.ends_with(Name))
      return std::nullopt;
    Arguments.push_back(
        Name == Rest ? "__VA_ARGS__"
        : Name == Item
            ? Name.str()
            : (Item.drop_back(Name.size()) + "(" + Name + ")").str());
  }
  return Fix()
      .insert(Alias.Name->Range.End,
              "(" + llvm::join(Form.Parameters, ", ") + ")")
      .insert(Alias.Body[0].Range.End, "(" + llvm::join(Arguments, ", ") + ")");
}

} // namespace hipshift
