//===- AsmUses.cpp - A file's inline PTX, translated ----------------------===//

#include "Rules/Ptx/Detail/AsmUses.h"
#include "Ptx/Dialect.h"
#include "Rules/Ptx/Detail/Callers.h"
#include "Rules/Ptx/Detail/Operands.h"
#include "Rules/Ptx/Detail/Templates.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::rules {

bool canUseDirectives(TokenRange Statement) {
  if (Statement.front().InDirective || !Statement.back().next().is(";"))
    return false;
  // Any parentheses around it may hold a macro's arguments.
  for (const Token *Open = Statement.front().enclosing(); Open;
       Open = Open->enclosing())
    if (Open->is("("))
      return false;
  return true;
}

bool standsInBlock(TokenRange Statement) {
  const Token *Before = &Statement.front().previous();
  // Earlier branches of the statement's own conditionals do not precede it.
  int Skipped = 0;
  for (; Before->What != Token::Kind::EndOfFile &&
         (Before->InDirective || Skipped > 0);
       --Before) {
    if (!Before->InDirective || !Before->previous().is("#"))
      continue;
    if (Skipped == 0)
      Skipped = Before->Text.starts_with("el");
    else
      Skipped += Before->is("endif") - Before->Text.starts_with("if");
  }
  return Before->isOneOf({";", "{", "}"});
}

namespace {

class FileTranslator {
public:
  explicit FileTranslator(const RuleContext &Ctx) : Ctx(Ctx) {}
  std::vector<TranslatedAsm> run();

private:
  bool isPtx(const AsmStatement &Asm, const Templates &Texts) const;
  ptx::Registers &registersAt(const Token &Keyword);
  Error checkNames(const Token &Keyword, ptx::Statement Statement,
                   ptx::Registers Outer) const;
  Error translate(const AsmStatement &Asm, const Templates &Texts,
                  TranslatedAsm &Translated);

  const RuleContext &Ctx;
  bool CarryIsShared = false;
  llvm::DenseMap<const void *, ptx::Registers> RegistersByFunction;
};

} // namespace

/// Whether \p Operand goes in one of AMD's kinds of register.
static bool hasAmdConstraint(const AsmOperand &Operand) {
  return Operand.Constraint.size() == 1 &&
         llvm::is_contained({"v", "s", "a"},
                            Operand.Constraint[0].Text.trim("\"=+&"));
}

bool FileTranslator::isPtx(const AsmStatement &Asm,
                           const Templates &Texts) const {
  if (llvm::any_of(Texts.Variants,
                   [](const TemplateVariant &V) { return ptx::isPtx(V.Text); }))
    return true;
  // Lone braces, or a template with unknown parts, may still be PTX.
  StringRef Text = Texts.Variants.front().Text;
  if (ptx::isAmdAssembly(Text) || llvm::any_of(Asm.Operands, hasAmdConstraint))
    return false;
  bool IsBraces = Text.find_first_of("{}") != StringRef::npos &&
                  Text.trim("{}; \t\r\n").empty();
  return (IsBraces && Asm.Operands.empty()) ||
         (!Texts.Unknown.empty() &&
          Ctx.file().platformOf(Asm.keyword()) != Platform::AmdOnly &&
          Ctx.unit().spaceOf(Asm.keyword()) == ExecutionSpace::Device);
}

ptx::Registers &FileTranslator::registersAt(const Token &Keyword) {
  const void *Owner =
      Keyword.InDirective ? nullptr : Ctx.file().functionOf(Keyword);
  ptx::Registers &Known = RegistersByFunction[Owner ? Owner : &Keyword];
  for (auto &Scope : Known.Scopes)
    llvm::erase_if(Scope, [&](const ptx::Registers::Register &R) {
      return R.VisibleUntil <= Keyword.Range.Begin;
    });
  return Known;
}

/// A macro, or a macro's parameter, would replace a name of the translation.
Error FileTranslator::checkNames(const Token &Keyword, ptx::Statement Statement,
                                 ptx::Registers Outer) const {
  for (ptx::Operand &O : Statement.Operands)
    O.Expression = "0";
  std::optional<ptx::Translation> Bare =
      llvm::expectedToOptional(ptx::translate(Statement, Outer));
  std::string Code = Bare ? llvm::join(Bare->Lines, " ") : "";
  const Macro *Around = Ctx.file().macroOf(Keyword);
  auto IsInName = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  for (StringRef Rest = Code; !Rest.empty();) {
    StringRef Gap = Rest.take_until(IsInName);
    StringRef Name = Rest.drop_front(Gap.size()).take_while(IsInName);
    Rest = Rest.drop_front(Gap.size() + Name.size());
    bool IsParameter = Around && Around->hasParameter(Name);
    bool IsMacro = Gap.ends_with("::") &&
                   (!Around || !Around->Name->is(Name)) &&
                   llvm::any_of(Ctx.unit().macros(Name),
                                [&](const TranslationUnit::VisibleMacro &M) {
                                  return !M.Definition->IsFunctionLike ||
                                         Rest.starts_with("(");
                                });
    if (IsParameter || IsMacro)
      return llvm::createStringError(
          "the translation of this PTX uses the name '" + Name +
          "'; rename that macro" + (IsParameter ? " parameter" : ""));
  }
  return Error::success();
}

/// One block that picks among the variants' code while compiling.
static ptx::Translation combine(ArrayRef<TemplateVariant> Variants,
                                ArrayRef<ptx::Translation> Codes) {
  ptx::Translation All{.NeedsBlock = true};

  bool AreAlike = llvm::all_of(Codes, [&](const ptx::Translation &C) {
    return C.Lines == Codes.front().Lines;
  });
  for (auto [Variant, Code] : llvm::zip(Variants, Codes)) {
    All.Headers.insert(Code.Headers.begin(), Code.Headers.end());
    for (const std::string &Caveat : Code.Caveats)
      if (!llvm::is_contained(All.Caveats, Caveat))
        All.Caveats.push_back(Caveat);
    if (AreAlike)
      continue;
    All.Lines.push_back((All.Lines.empty() ? "if (" : "} else if (") +
                        Variant.Condition + ") {");
    for (const std::string &Line : Code.Lines)
      All.Lines.push_back("  " + Line);
  }
  if (AreAlike)
    All.Lines = Codes.front().Lines;
  else
    All.Lines.emplace_back("}");
  All.Lines.emplace_back("static_assert(");
  for (const TemplateVariant &V : Variants) {
    bool IsCompound = StringRef(V.Condition).contains(" && ");
    All.Lines.push_back("    " +
                        (IsCompound ? "(" + V.Condition + ")" : V.Condition) +
                        (&V == &Variants.back() ? "," : " ||"));
  }
  All.Lines.emplace_back("    \"this PTX has no translation\");");
  return All;
}

Error FileTranslator::translate(const AsmStatement &Asm, const Templates &Texts,
                                TranslatedAsm &Translated) {
  for (const TemplateVariant &V : Texts.Variants)
    if (Error Failure = ptx::checkPortable(V.Text))
      return Failure;
  if (!Asm.IsLegible)
    return llvm::createStringError("a directive or a macro hides part of this "
                                   "PTX statement; write each form of it out");
  if (!Texts.Unknown.empty())
    return llvm::createStringError(
        "this PTX is built from '" + Ctx.file().text(Texts.Unknown) +
        "', whose value is not known; write the string out");
  ptx::Statement Statement{.CarryIsShared = CarryIsShared,
                           .MayAbbreviate = !mentions(Asm.Tokens, "ptx")};
  if (Error Failure = describeOperands(Asm, Ctx, Translated.Includes)
                          .moveInto(Statement.Operands))
    return Failure;
  for (StringRef Parameter : Texts.Immediates)
    Statement.Operands.push_back({"", "n", Parameter.str()});

  bool Varies = !Texts.Variants.front().Condition.empty();
  const Token *Block = Asm.keyword().enclosing();
  if (!Varies && canUseDirectives(Asm.Tokens) && standsInBlock(Asm.Tokens) &&
      Block && Block->partner())
    Statement.ExportUntil = Block->partner()->Range.Begin;

  std::vector<TemplateVariant> Valid;
  std::vector<ptx::Translation> Codes;
  for (const TemplateVariant &V : Texts.Variants) {
    Statement.Template = V.Text;
    ptx::Registers &Outer = registersAt(Asm.keyword());
    if (Error Failure = checkNames(Asm.keyword(), Statement, Outer))
      return Failure;
    Expected<ptx::Translation> Code = ptx::translate(Statement, Outer);
    if (Code) {
      Valid.push_back(V);
      Codes.push_back(std::move(*Code));
    } else if (V.IsGuess && (!Valid.empty() || &V != &Texts.Variants.back())) {
      llvm::consumeError(Code.takeError());
    } else {
      return Code.takeError();
    }
  }
  Translated.Code = Varies ? combine(Valid, Codes) : std::move(Codes.front());
  for (auto [O, Source] : llvm::zip(Statement.Operands, Asm.Operands))
    if (StringRef(O.Constraint).contains('+') &&
        (mentions(Source.Expression, "++") ||
         mentions(Source.Expression, "--")))
      Translated.Code.Caveats.push_back(
          "'" + O.Expression +
          "' is now evaluated once, where nvcc evaluates a \"+\" operand "
          "twice; move the side effect out of the statement");
  for (const std::string &Header : Translated.Code.Headers)
    Translated.Includes.insert("hipshift/" + Header + ".h");
  return Error::success();
}

std::vector<TranslatedAsm> FileTranslator::run() {
  std::vector<std::pair<AsmStatement, Templates>> Found;
  for (AsmStatement &Asm : findAsmStatements(Ctx.unit())) {
    if (!Ctx.isOpen(Asm.keyword()))
      continue;
    Templates Texts = findTemplates(Asm, Ctx.unit());
    if (!isPtx(Asm, Texts))
      continue;
    for (const TemplateVariant &V : Texts.Variants)
      CarryIsShared |= ptx::readsIncomingCarry(V.Text);
    Found.emplace_back(std::move(Asm), std::move(Texts));
  }

  std::vector<TranslatedAsm> Translations;
  for (const auto &[Asm, Texts] : Found) {
    TranslatedAsm &Translated =
        Translations.emplace_back(TranslatedAsm{Asm.Tokens});
    Translated.Obstacle = toString(translate(Asm, Texts, Translated));
    if (!Translated.Obstacle.empty() && isNeverCalled(Asm.keyword(), Ctx)) {
      // Even so, AMD's compiler may refuse the statement's constraints.
      Translated.Code = {
          .Lines = {"hipshift::ptx::untranslated();"},
          .Caveats = {
              (Asm.keyword().InDirective
                   ? "no kernel uses this macro, and a use will not compile: "
                   : "nothing calls this function, and a call will not "
                     "compile: ") +
              std::exchange(Translated.Obstacle, {})}};
      Translated.Includes = {"hipshift/ptx.h"};
    }
  }
  return Translations;
}

std::vector<TranslatedAsm> translatePtx(const RuleContext &Ctx) {
  return FileTranslator(Ctx).run();
}

} // namespace hipshift::rules
