//===- Constants.cpp - Integer expressions, evaluated on tokens -----------===//

#include "Syntax/Constants.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

using Maybe = std::optional<Integer>;

/// \p Bits as a value of the type of \p Type.
static Integer convert(uint64_t Bits, Integer Type) {
  Type.Value = Type.IsLong       ? int64_t(Bits)
               : Type.IsUnsigned ? int64_t(uint32_t(Bits))
                                 : int64_t(int32_t(Bits));
  return Type;
}

static Maybe parseLiteral(StringRef Text) {
  if (int Small = 0; !Text.getAsInteger(0, Small))
    return Integer::fromInt(Small);
  std::string Digits = Text.lower();
  llvm::erase(Digits, '\'');
  StringRef Number = StringRef(Digits).rtrim("ul");
  StringRef Suffix = StringRef(Digits).drop_front(Number.size());
  uint64_t Bits = 0;
  if (Number.getAsInteger(0, Bits))
    return std::nullopt;
  bool MayBeUnsigned = Suffix.contains('u') || Number.starts_with("0");
  bool IsLong =
      Suffix.contains('l') || Bits > (MayBeUnsigned ? UINT32_MAX : INT32_MAX);
  bool IsUnsigned =
      Suffix.contains('u') || Bits > uint64_t(IsLong ? INT64_MAX : INT32_MAX);
  return Integer{int64_t(Bits), IsUnsigned, IsLong};
}

static Integer commonType(Integer A, Integer B) {
  if (A.IsLong != B.IsLong)
    return A.IsLong ? A : B;
  return A.IsUnsigned ? A : B;
}

static Maybe shift(StringRef Operator, Integer Left, int64_t Count) {
  if (Count < 0 || Count >= (Left.IsLong ? 64 : 32))
    return std::nullopt;
  uint64_t Bits = Left.Value;
  return convert(Operator == "<<"  ? Bits << Count
                 : Left.IsUnsigned ? Bits >> Count
                                   : Left.Value >> Count,
                 Left);
}

static Maybe arithmetic(StringRef Operator, Integer Left, Integer Right) {
  Integer Type = commonType(Left, Right);
  int64_t A = convert(Left.Value, Type).Value;
  int64_t B = convert(Right.Value, Type).Value;
  uint64_t X = A, Y = B;
  if (Operator == "/" || Operator == "%") {
    if (B == 0 || (A == INT64_MIN && B == -1))
      return std::nullopt;
    uint64_t Quotient = Type.IsUnsigned ? X / Y : A / B;
    return convert(Operator == "/" ? Quotient : X - Quotient * Y, Type);
  }
  bool Less = Type.IsUnsigned ? X < Y : A < B;
  return llvm::StringSwitch<Integer>(Operator)
      .Case("+", convert(X + Y, Type))
      .Case("-", convert(X - Y, Type))
      .Case("*", convert(X * Y, Type))
      .Case("&", convert(X & Y, Type))
      .Case("|", convert(X | Y, Type))
      .Case("^", convert(X ^ Y, Type))
      .Case("==", Integer::fromInt(A == B))
      .Case("!=", Integer::fromInt(A != B))
      .Case("<", Integer::fromInt(Less))
      .Case(">=", Integer::fromInt(!Less))
      .Case("<=", Integer::fromInt(Less || A == B))
      .Default(Integer::fromInt(!Less && A != B));
}

static Maybe binary(StringRef Operator, Maybe Left, Maybe Right) {
  if (Operator == "&&" || Operator == "||") {
    bool Decides = Operator == "||";
    for (Maybe Side : {Left, Right})
      if (Side && bool(Side->Value) == Decides)
        return Integer::fromInt(Decides);
    return Left && Right ? Maybe(Integer::fromInt(!Decides)) : std::nullopt;
  }
  if (!Left || !Right)
    return std::nullopt;
  if (Operator == "<<" || Operator == ">>")
    return shift(Operator, *Left, Right->Value);
  return arithmetic(Operator, *Left, *Right);
}

static int precedence(StringRef Operator) {
  return llvm::StringSwitch<int>(Operator)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Cases({"==", "!="}, 6)
      .Cases({"<", ">", "<=", ">="}, 7)
      .Cases({"<<", ">>"}, 8)
      .Cases({"+", "-"}, 9)
      .Cases({"*", "/", "%"}, 10)
      .Default(0);
}

namespace {

class Evaluator {
public:
  Evaluator(TokenRange Tokens, ValueLookup ValueOf, DefinedLookup IsDefined)
      : Rest(Tokens), ValueOf(ValueOf), IsDefined(IsDefined) {}

  Maybe run() {
    Maybe Result = conditional();
    return Rest.empty() && !Failed ? Result : std::nullopt;
  }

private:
  static constexpr unsigned MaxDepth = 200;

  bool consume(StringRef Text) {
    if (Rest.empty() || !Rest.front().is(Text))
      return false;
    Rest.consume_front();
    return true;
  }

  Maybe fail() {
    Failed = true;
    Rest = {};
    return std::nullopt;
  }

  Maybe conditional() {
    Maybe Test = operation(1);
    if (!consume("?"))
      return Test;
    Maybe Then = nested(&Evaluator::conditional);
    if (!consume(":"))
      return fail();
    Maybe Else = nested(&Evaluator::conditional);
    if (!Test || !Then || !Else)
      return std::nullopt;
    return convert((Test->Value ? Then : Else)->Value,
                   commonType(*Then, *Else));
  }

  Maybe operation(int Lowest) {
    Maybe Left = unary();
    while (!Rest.empty() && precedence(Rest.front().Text) >= Lowest) {
      StringRef Operator = Rest.consume_front().Text;
      Left = binary(Operator, Left, operation(precedence(Operator) + 1));
    }
    return Left;
  }

  Maybe nested(Maybe (Evaluator::*Parse)()) {
    if (++Depth > MaxDepth)
      return fail();
    Maybe Result = (this->*Parse)();
    --Depth;
    return Result;
  }

  Maybe unary() {
    if (Rest.empty())
      return fail();
    const Token &T = Rest.consume_front();
    if (T.What == Token::Kind::Number)
      return parseLiteral(T.Text);
    if (T.isIdentifier())
      return T.is("defined") ? defined() : name(T);
    if (T.is("(")) {
      Maybe Inner = nested(&Evaluator::conditional);
      return consume(")") ? Inner : fail();
    }
    if (!T.isOneOf({"!", "~", "-", "+"}))
      return fail();
    Maybe Operand = nested(&Evaluator::unary);
    if (!Operand || T.is("+"))
      return Operand;
    if (T.is("!"))
      return Integer::fromInt(!Operand->Value);
    return convert(~uint64_t(Operand->Value) + T.is("-"), *Operand);
  }

  Maybe defined() {
    bool Parenthesised = consume("(");
    if (Rest.empty())
      return fail();
    StringRef Name = Rest.consume_front().Text;
    if (Parenthesised && !consume(")"))
      return fail();
    std::optional<bool> Defined = IsDefined ? IsDefined(Name) : std::nullopt;
    return Defined ? Maybe(Integer::fromInt(*Defined)) : std::nullopt;
  }

  Maybe name(const Token &Name) {
    if (!Rest.empty() && Rest.front().is("(")) { // A call or a macro's use.
      const Token *After = &Rest.front().afterGroup();
      if (After > Rest.end())
        return fail();
      Rest = {After, Rest.end()};
      return std::nullopt;
    }
    if (Name.isOneOf({"true", "false"}))
      return Integer::fromInt(Name.is("true"));
    return ValueOf ? ValueOf(Name) : std::nullopt;
  }

  TokenRange Rest;
  ValueLookup ValueOf;
  DefinedLookup IsDefined;
  unsigned Depth = 0;
  bool Failed = false;
};

} // namespace

Maybe evaluate(TokenRange Expression, ValueLookup ValueOf,
               DefinedLookup IsDefined) {
  if (Expression.size() == 1 && Expression[0].What == Token::Kind::Number)
    return parseLiteral(Expression[0].Text); // Tables have millions.
  return Evaluator(Expression, ValueOf, IsDefined).run();
}

std::optional<bool> evaluateCondition(const Branch &B, ValueLookup ValueOf,
                                      DefinedLookup IsDefined) {
  if (B.Name->is("else"))
    return true;
  if (B.Name->Text.ends_with("def") && !B.Arguments.empty()) {
    std::optional<bool> Defined = IsDefined(B.Arguments.front().Text);
    if (Defined && B.Name->Text.ends_with("ndef"))
      return !*Defined;
    return Defined;
  }
  Maybe Result = evaluate(B.Arguments, ValueOf, IsDefined);
  return Result ? std::optional(Result->Value != 0) : std::nullopt;
}

} // namespace hipshift
