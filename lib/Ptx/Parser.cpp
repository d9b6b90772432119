//===- Parser.cpp - The statements of a PTX template ----------------------===//

#include "Ptx/Parser.h"

namespace hipshift::ptx {
namespace {

class Parser {
public:
  explicit Parser(ArrayRef<Lexeme> Lexemes) : Rest(Lexemes) {}

  Expected<std::vector<Step>> run() {
    while (!Rest.empty())
      if (Error Failure = parseStep())
        return Failure;
    return std::move(Steps);
  }

private:
  bool atWord() const {
    return !Rest.empty() && Rest.front().What == Lexeme::Kind::Word;
  }
  bool at(StringRef Symbol) const {
    return !Rest.empty() && Rest.front().is(Symbol);
  }
  bool accept(StringRef Symbol) {
    if (!at(Symbol))
      return false;
    Rest = Rest.drop_front();
    return true;
  }

  Error unexpected() const {
    if (Rest.empty())
      return llvm::createStringError("the PTX ends in mid-instruction");
    return llvm::createStringError("cannot parse the PTX at '" +
                                   Twine(Rest.front().Text) + "'");
  }
  Error expectEnd() {
    return accept(";") || Rest.empty() ? Error::success() : unexpected();
  }

  /// Blanks may stand before any dot.
  std::string takeDottedName() {
    std::string Name = Rest.consume_front().Text;
    while (atWord() && Rest.front().Text.front() == '.')
      Name += Rest.consume_front().Text;
    return Name;
  }

  Error parseStep() {
    if (accept(";"))
      return Error::success();
    if (at("{") || at("}")) {
      Steps.push_back(Rest.consume_front().is("{") ? Step(OpenScope())
                                                   : Step(CloseScope()));
      return Error::success();
    }
    if (atWord() && Rest.size() > 1 && Rest[1].is(":")) {
      Steps.emplace_back(Label{Rest.front().Text});
      Rest = Rest.drop_front(2);
      return Error::success();
    }
    if (atWord() && Rest.front().Text.front() == '.')
      return parseDirective();
    return parseInstruction();
  }

  Error parseDirective() {
    std::string Spelling = takeDottedName();
    StringRef TypeName = Spelling;
    if (Spelling == ".pragma")
      return expectEnd();
    const Type *Of =
        TypeName.consume_front(".reg.") ? findType(TypeName) : nullptr;
    if (!Of)
      return llvm::createStringError("the PTX directive '" + Twine(Spelling) +
                                     "' has no translation; declare it in C++");
    do {
      if (!atWord())
        return unexpected();
      Declaration Register{Rest.consume_front().Text, Of};
      if (accept("<") && (Rest.empty() ||
                          StringRef(Rest.consume_front().Text)
                              .getAsInteger(0, Register.Count) ||
                          !accept(">")))
        return unexpected();
      Steps.emplace_back(std::move(Register));
    } while (accept(","));
    return expectEnd();
  }

  Error parseInstruction() {
    Instruction Parsed;
    if (accept("@")) {
      if (at("!"))
        Parsed.Guard.push_back(Rest.consume_front());
      if (!atWord())
        return unexpected();
      Parsed.Guard.push_back(Rest.consume_front());
    }
    if (!atWord())
      return unexpected();
    Parsed.Spelling = takeDottedName();
    SmallVector<StringRef> Parts;
    StringRef(Parsed.Spelling).split(Parts, '.');
    Parsed.Opcode = Parts.front();
    for (StringRef Part : llvm::drop_begin(Parts)) {
      if (const Type *Named = findType(Part))
        Parsed.Types.push_back(Named);
      else
        Parsed.Modifiers.emplace_back(Part);
    }
    if (!Rest.empty() && !at(";")) {
      do {
        if (!parseArgument(Parsed.Arguments.emplace_back()))
          return unexpected();
      } while (accept(","));
    }
    Steps.emplace_back(std::move(Parsed));
    return expectEnd();
  }

  bool parseArgument(Argument &Parsed) {
    if (accept("[")) {
      Parsed.What = Argument::Shape::Address;
      return parseValue(Parsed) && accept("]");
    }
    if (accept("{")) {
      Parsed.What = Argument::Shape::Vector;
      do {
        if (!parseValue(Parsed))
          return false;
      } while (accept(","));
      // Braces around one register are allowed, and mean nothing.
      if (Parsed.Values.size() == 1)
        Parsed.What = Argument::Shape::Single;
      return accept("}");
    }
    if (!parseValue(Parsed))
      return false;
    if (!at("|") || Parsed.Values.front().back().What == Lexeme::Kind::Number)
      return true;
    Parsed.What = Argument::Shape::Pair;
    return accept("|") && parseValue(Parsed);
  }

  bool parseValue(Argument &Into) {
    Value &Parsed = Into.Values.emplace_back();
    int Depth = 0;
    while (!Rest.empty() && !at(",") && !at(";") && !at("]") && !at("}")) {
      bool FollowsRegister =
          Parsed.size() == 1 && Parsed.front().What != Lexeme::Kind::Number;
      if (at("|") && FollowsRegister)
        break;
      Depth += at("(") - at(")");
      if (Depth < 0)
        return false;
      Parsed.push_back(Rest.consume_front());
    }
    return !Parsed.empty() && Depth == 0;
  }

  ArrayRef<Lexeme> Rest;
  std::vector<Step> Steps;
};

} // namespace

Expected<std::vector<Step>> parse(StringRef Template) {
  std::vector<Lexeme> Lexemes = lex(Template);
  return Parser(Lexemes).run();
}

} // namespace hipshift::ptx
