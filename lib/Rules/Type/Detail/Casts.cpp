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

static Fix replaceCStyleCast(TokenRange Parentheses, TokenRange Operand,
                             const SourceFile &Source) {
  const Span Gap{spanOf(Parentheses).End, spanOf(Operand).Begin};
  const Span Close{Parentheses.back().Range.Begin,
                   Source.text(Gap).trim(' ').empty() ? Gap.End : Gap.Begin};
  Fix Remedy = Fix().replace(Parentheses.front(), "hipshift::cast<");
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
    if (isArgumentList(Operand))
      return Fix().insert(spanOf(Operand).Begin,
                          "hipshift::cast<" + C.Type + ">");
    if (splitList(Operand).Items.size() > 1)
      return Fix().wrap(Operand, "hipshift::cast<" + C.Type + ">((", "))");
    return Fix().wrap(Operand, "hipshift::cast<" + C.Type + ">(", ")");
  case Form::Assignment:
    return Fix().wrap(Syntax, "hipshift::converting(", ")");
  case Form::Deduced:
    return Fix().wrap(Operand, "hipshift::converted(", ")");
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
