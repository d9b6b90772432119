//===- ApiCalls.cpp - Calls whose arguments HIP takes otherwise -----------===//

#include "Rules/Common/ApiCalls.h"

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

static bool takes(const CallMapping &Form, const Call &Site) {
  const size_t Required =
      llvm::count_if(Form.Parameters, [](StringRef Parameter) {
        return Parameter != Rest && !Parameter.contains('=');
      });
  if (Site.Arguments.size() < Required)
    return false;
  if (Form.Parameters.back() == Rest)
    return Site.IsCertain || Required + 1 == Form.Parameters.size();
  // A count that may be wrong must not decide between forms, or add a default.
  return Site.IsCertain
             ? Site.Arguments.size() <= Form.Parameters.size()
             : Required == Form.Parameters.size() &&
                   Required == Site.Arguments.size() &&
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
    Type += Mapping ? Mapping->Hip : Word;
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

static void decorate(TokenRange Argument, StringRef Before, StringRef After,
                     Fix &Remedy, const RuleContext &Ctx) {
  if (!Before.starts_with("(")) {
    if (!Before.empty())
      Remedy.wrap(Argument, Before, After);
    return;
  }
  if (!needsCast(Argument, Before.drop_front().rsplit(')').first, Ctx))
    return;
  if (isCastOperand(Argument, Ctx.file()))
    Remedy.insert(spanOf(Argument).Begin, Before);
  else
    Remedy.wrap(Argument, Before + "(", ")");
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
static std::optional<Fix> rearrange(const CallMapping &Form, const Call &Site,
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
      if (!isNull(Site.Arguments[Index]))
        return std::nullopt;
      Remedy.remove({End, spanOf(Site.Arguments[Index]).End});
      continue;
    }
    const auto [Name, Default] = Parameter.split('=');
    size_t At = 0;
    for (; (At = findPlaceholder(Items.front(), Name)) == StringRef::npos;
         Items = Items.drop_front())
      Added += ", " + Items.front().str();
    const StringRef Item = Items.consume_front();
    if (Parameter == Rest)
      break;
    if (Index >= Site.Arguments.size()) {
      Added += ", " + Default.str();
      continue;
    }
    AddPending();
    decorate(Site.Arguments[Index], Item.take_front(At),
             Item.drop_front(At + Name.size()), Remedy, Ctx);
    End = spanOf(Site.Arguments[Index]).End;
  }
  for (const StringRef Item : Items)
    Added += ", " + Item.str();
  AddPending();
  return Remedy;
}

std::optional<ArgumentChange> findArgumentChange(ApiUse Use,
                                                 const RuleContext &Ctx) {
  const ArrayRef<CallMapping> Forms = Ctx.mappings().findCalls(Use.Name->Text);
  if (Forms.empty() || !isTranslatable(*Use.Mapping, Ctx) ||
      isDeclaration(*Use.Name, Ctx.file()))
    return std::nullopt;
  const std::optional<Call> Site = parseCall(*Use.Name);
  if (!Site ||
      llvm::any_of(Site->Arguments, [](TokenRange A) { return A.empty(); }))
    return std::nullopt;
  const auto *Form = llvm::find_if(Forms, [&](const CallMapping &Candidate) {
    return takes(Candidate, *Site) && appliesHere(Candidate, Ctx);
  });
  if (Form == Forms.end())
    return std::nullopt;

  std::optional<Fix> Remedy = rearrange(*Form, *Site, Ctx);
  if (!Remedy)
    return ArgumentChange{Form};
  if (Remedy->Edits.empty() && Form->Hip.empty())
    return std::nullopt;
  Remedy->replace(*Use.Name, Form->Hip.empty() ? Use.Mapping->Hip : Form->Hip);
  if (!Form->Header.empty())
    Remedy->include(Form->Header);
  return ArgumentChange{Form, std::move(Remedy)};
}

} // namespace hipshift
