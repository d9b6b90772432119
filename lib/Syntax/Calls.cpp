//===- Calls.cpp - Calls, lists and launches, on tokens -------------------===//

#include "Syntax/Calls.h"
#include "Syntax/Keywords.h"

namespace hipshift {

/// Far above any real template argument list; it keeps scans linear.
constexpr int LongestAngleList = 400;

/// How many angle brackets \p T is, if it consists of \p Bracket alone.
static int angles(const Token &T, char Bracket) {
  return T.Text.find_first_not_of(Bracket) == StringRef::npos ? T.Text.size()
                                                              : 0;
}

static bool cannotBeInAngles(const Token &T) {
  return T.isEnd() || T.isOneOf({";", "||", "=", "<<<", "+=", "-="});
}

const Token *findClosingAngle(const Token &Less) {
  if (!Less.is("<") || !Less.previous().isIdentifier())
    return nullptr;
  int Depth = 1;
  for (const Token *T = &Less.next(); T - &Less < LongestAngleList;
       T = &T->afterGroup()) {
    if (cannotBeInAngles(*T) || T->isOneOf({")", "]", "}"}))
      return nullptr;
    Depth += T->is("<") && T->previous().isIdentifier();
    Depth -= angles(*T, '>');
    if (Depth <= 0)
      return T;
  }
  return nullptr;
}

const Token *findOpeningAngle(const Token &Greater) {
  int Depth = angles(Greater, '>');
  for (const Token *T = &Greater.previous();
       Depth > 0 && &Greater - T < LongestAngleList; --T) {
    if (cannotBeInAngles(*T) || T->isOneOf({"(", "[", "{"}))
      return nullptr;
    if (T->partner())
      T = T->partner();
    Depth += angles(*T, '>');
    if (T->is("<") && --Depth == 0)
      return T;
  }
  return nullptr;
}

/// The end of the template arguments at \p Less, if what follows them could not
/// follow a comparison's `>`. `(` could, but far more often starts a call.
static const Token *skipTemplateArguments(const Token &Less, const Token *End) {
  const Token *Close = findClosingAngle(Less);
  if (!Close || Close >= End)
    return nullptr;
  return Close + 1 == End || Close->next().isOneOf({"(", "{", "::", ","})
             ? Close
             : nullptr;
}

List splitList(TokenRange Tokens) {
  List Result;
  const Token *Start = Tokens.begin();
  for (const Token *T = Start; T < Tokens.end(); T = &T->afterGroup()) {
    if (T->is(",")) {
      Result.Items.push_back({Start, T});
      Start = T + 1;
    } else if (const Token *Close = skipTemplateArguments(*T, Tokens.end())) {
      if (Close->next().is("(") && !T->previous().Text.ends_with("_cast") &&
          mentions({T, Close}, ","))
        Result.IsCertain = false;
      T = Close;
    } else if (T->isOneOf({"__VA_ARGS__", "__VA_OPT__", "..."}) ||
               T->InDirective != Tokens.begin()[-1].InDirective) {
      Result.IsCertain = false;
    }
  }
  if (Start < Tokens.end())
    Result.Items.push_back({Start, Tokens.end()});
  return Result;
}

std::optional<Call> parseCall(const Token &Name) {
  const Token *Open = &Name.next();
  if (const Token *Close = findClosingAngle(*Open))
    Open = Close + 1;
  if (!Open->is("(") || !Open->partner())
    return std::nullopt;
  List Arguments = splitList(contentsOf(*Open));
  return Call{&Name, Open, Open->partner(), std::move(Arguments.Items),
              Arguments.IsCertain};
}

const Token *endOfTemplateHead(const Token &Less) {
  int Depth = 0;
  const Token *T = &Less;
  for (; T->What != Token::Kind::EndOfFile && !T->is(";");
       T = &T->afterGroup()) {
    Depth += T->is("<");
    if (!T->isOneOf({">", ">>", ">>>"}))
      continue;
    Depth -= T->Text.size();
    if (Depth <= 0)
      return T;
  }
  return &Less;
}

/// Whether \p T can end an operand that `(`, `[` or `::` continues.
static bool endsOperand(const Token &T) {
  if (T.is(")") && T.partner())
    return !isStatementKeyword(T.partner()->previous());
  if (T.isIdentifier())
    return !isStatementKeyword(T) && !T.previous().is("define");
  return T.is("]") || findOpeningAngle(T);
}

const Token &startOfPostfix(const Token &Last) {
  for (const Token *T = &Last;;) {
    if (const Token *Less = findOpeningAngle(*T)) {
      T = Less - 1;
    } else if (T->ToPartner < 0) {
      T = T->partner();
      // `#define F(x) (x).y`: the parameters are no operand.
      const Token *Before = T->previous().partner();
      if (!endsOperand(T->previous()) ||
          (Before && Before->previous(2).is("define")))
        return *T;
      --T;
    } else if (T->previous().isOneOf({".", "->", "##"})) {
      T -= 2;
    } else if (T->previous().is("::")) {
      if (!endsOperand(T->previous(2)))
        return T->previous();
      T -= 2;
    } else {
      return *T;
    }
  }
}

/// The tokens from \p First on that spell three of \p Bracket, if they do.
static TokenRange chevrons(const Token &First, char Bracket) {
  int Count = 0;
  const Token *T = &First;
  for (; Count < 3 && angles(*T, Bracket); ++T)
    Count += angles(*T, Bracket);
  return Count == 3 ? TokenRange(&First, T) : TokenRange();
}

static TokenRange findClosingChevrons(const Token &First) {
  for (const Token *T = &First; !T->isOneOf({";", ")", "]", "}"});
       T = &T->afterGroup()) {
    if (T->What == Token::Kind::EndOfFile ||
        (T->isEnd() && First.InDirective) ||
        (!T->InDirective && T->Branch == First.Branch &&
         !chevrons(*T, '<').empty()))
      break;
    TokenRange Close = chevrons(*T, '>');
    if (!Close.empty() && !angles(*Close.end(), '>'))
      return Close;
  }
  return {};
}

std::vector<Launch> findLaunches(TokenRange Tokens) {
  std::vector<Launch> Launches;
  for (const Token &T : Tokens) {
    if (!T.Text.starts_with("<") || T.previous().is("operator") ||
        angles(T.previous(), '<'))
      continue;
    TokenRange Open = chevrons(T, '<');
    TokenRange Close = Open.empty() ? Open : findClosingChevrons(*Open.end());
    if (!Close.empty())
      Launches.push_back({Open, Close, splitList({Open.end(), Close.begin()})});
  }
  return Launches;
}

} // namespace hipshift
