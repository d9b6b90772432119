//===- Casts.cpp - Conversions that give another result on AMD ------------===//

#include "Rules/Type/Detail/Casts.h"

namespace hipshift {

using Form = Conversion::Form;

bool differsForHalf(const Conversion &C) {
  if (C.From.What == TypeFact::Kind::Record)
    return true;
  return C.To.What == TypeFact::Kind::Record &&
         (!C.Fits || (C.From.isInteger() && C.From.Bits == 64));
}

/// Whether \p Tokens are `(x)`, and a call can take those parentheses over.
static bool isArgumentList(TokenRange Tokens) {
  return Tokens.front().is("(") && Tokens.front().partner() == &Tokens.back() &&
         splitList(contentsOf(Tokens.front())).Items.size() == 1;
}

/// \p Text, which goes in front of \p Next, apart from a word such as `return`.
static std::string before(const Token &Next, const Twine &Text) {
  const bool Touches = Next.previous().isIdentifier() &&
                       Next.previous().Range.End == Next.Range.Begin;
  return ((Touches ? " " : "") + Text).str();
}

static Fix passTo(const Twine &Helper, TokenRange Value) {
  const std::string Name = before(Value.front(), Helper);
  if (isArgumentList(Value))
    return Fix().insert(spanOf(Value).Begin, Name);
  return splitList(Value).Items.size() > 1
             ? Fix().wrap(Value, Name + "((", "))")
             : Fix().wrap(Value, Name + "(", ")");
}

static Fix replaceCStyleCast(TokenRange Parentheses, TokenRange Operand,
                             const SourceFile &Source) {
  const Span Gap{spanOf(Parentheses).End, spanOf(Operand).Begin};
  const Span Close{Parentheses.back().Range.Begin,
                   Source.text(Gap).trim(' ').empty() ? Gap.End : Gap.Begin};
  Fix Remedy = Fix().replace(Parentheses.front(),
                             before(Parentheses.front(), "hipshift::cast<"));
  return isArgumentList(Operand)
             ? Remedy.replace(Close, ">")
             : Remedy.replace(Close, ">(").insert(spanOf(Operand).End, ")");
}

static std::optional<Fix> fixFor(TokenRange Operand, ArrayRef<Conversion> Seen,
                                 const SyntaxFile &File) {
  const Conversion &C = Seen.front();
  const TokenRange Syntax = File.tokensIn(C.Syntax.value_or(Span()));
  if (llvm::any_of(Seen, [&](const Conversion &Other) {
        return Other.How == C.How &&
               (Other.Type != C.Type || Other.Syntax != C.Syntax);
      }))
    return std::nullopt;
  switch (C.How) {
  case Form::CStyleCast:
    return replaceCStyleCast(Syntax, Operand, File.source());
  case Form::StaticCast:
    return Fix().replace(*C.Syntax, "hipshift::cast");
  case Form::FunctionalCast:
    // An insertion would lie outside the operand of a conversion around this.
    return Fix()
        .replace(Syntax.front(), "hipshift::cast<" + Syntax.front().Text)
        .replace(Syntax.back().next(), ">(");
  case Form::Implicit:
    return passTo("hipshift::cast<" + C.Type + ">", Operand);
  case Form::Assignment:
    return passTo("hipshift::converting", Syntax);
  case Form::Deduced:
    return passTo("hipshift::converted", Operand);
  case Form::Unnamed:
    return std::nullopt;
  }
  llvm_unreachable("every form is handled");
}

void mendConversions(RuleContext &Ctx, StringRef Message,
                     llvm::function_ref<bool(ArrayRef<Conversion>)> Differs) {
  Span Previous;
  for (const auto &[Operand, Any] : Ctx.facts().seen<Conversion>()) {
    if (Operand.empty() ||
        std::exchange(Previous, spanOf(Operand)) == spanOf(Operand))
      continue;
    const Fact<Conversion> All = Ctx.facts().at<Conversion>(Operand);
    if (All.seen().empty() || !Differs(All.seen()))
      continue;
    if (std::optional<Fix> Remedy = fixFor(Operand, All.seen(), Ctx.file()))
      Ctx.rewrite(spanOf(Operand), Message, Remedy->include("hipshift/cast.h"));
    else
      Ctx.warn(spanOf(Operand), Message + "; write this conversion to '" +
                                    Any.To.Name +
                                    "' as a cast, which is translated");
  }
}

} // namespace hipshift
