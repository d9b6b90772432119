//===- FileFacts.cpp - All facts about one file ---------------------------===//

#include "Facts/FileFacts.h"
#include "Facts/Records/Constants.h"
#include "Facts/Records/Conversions.h"
#include "Facts/Records/Habits.h"
#include "Facts/Records/Handles.h"
#include "Facts/Records/Launches.h"
#include "Facts/Records/Layouts.h"
#include "Facts/Records/Lists.h"
#include "Facts/Records/MergedTypes.h"
#include "Facts/Records/Names.h"
#include "Facts/Records/Operands.h"
#include "Facts/Records/Rejections.h"
#include "Facts/Records/SharedMemory.h"
#include "Facts/Records/Vectors.h"
#include "Support/Serialize.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {

namespace {

/// Moves every span within a fact.
struct SpanMover {
  template <class T> SpanMover &operator()(StringRef Name, T &Value) {
    if constexpr (std::is_same_v<T, Span>) {
      std::optional<Span> Moved = Move(Value);
      IsWhole &= Moved.has_value();
      Value = Moved.value_or(Value);
    } else if constexpr (requires { Value.fields(*this); }) {
      Value.fields(*this);
    } else if constexpr (requires { Value.has_value(); }) {
      if (Value)
        (*this)(Name, *Value);
    } else if constexpr (requires { Value.emplace_back(); }) {
      for (auto &Item : Value)
        (*this)(Name, Item);
    }
    return *this;
  }

  llvm::function_ref<std::optional<Span>(Span)> Move;
  bool IsWhole = true;
};

/// Prints `(name=value ...)`.
struct Printer {
  template <class T> Printer &operator()(StringRef Name, const T &Value) {
    Out << Blank << Name << '=';
    print(Value);
    return *this;
  }

  template <class T> void print(const T &Value) {
    if constexpr (std::is_same_v<T, TypeFact>) {
      print(Value.Name);
    } else if constexpr (std::is_same_v<T, std::string>) {
      Out << '\'' << Value << '\'';
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Out << static_cast<int64_t>(Value);
    } else if constexpr (requires { Value.has_value(); }) {
      Value ? print(*Value) : void(Out << '?');
    } else if constexpr (requires { Value.begin(); }) {
      Out << '[';
      llvm::interleaveComma(Value, Out, [&](const auto &Item) { print(Item); });
      Out << ']';
    } else {
      Printer Members{Out << '('};
      T(Value).fields(Members);
      Out << ')';
    }
  }

  raw_ostream &Out;
  llvm::ListSeparator Blank{" "};
};

} // namespace

struct FileFacts::AllTables {
#define HIPSHIFT_FACT(Kind) FactTable<Kind> Of##Kind;
#include "Facts/Kinds.def"
};

#define HIPSHIFT_FACT(Kind)                                                    \
  template <> FactTable<Kind> &FileFacts::table() { return Tables->Of##Kind; } \
  template <> const FactTable<Kind> &FileFacts::table() const {                \
    return Tables->Of##Kind;                                                   \
  }
#include "Facts/Kinds.def"

void FileFacts::forEachTable(auto Visit) const {
#define HIPSHIFT_FACT(Kind) Visit(table<Kind>());
#include "Facts/Kinds.def"
}

FileFacts::FileFacts() : Tables(std::make_unique<AllTables>()) {}
FileFacts::FileFacts(const FileFacts &Other)
    : Entered(Other.Entered),
      Tables(std::make_unique<AllTables>(*Other.Tables)) {}
FileFacts::FileFacts(FileFacts &&Other) noexcept : FileFacts() {
  std::swap(Entered, Other.Entered);
  std::swap(Tables, Other.Tables);
}
FileFacts &FileFacts::operator=(FileFacts Other) noexcept {
  std::swap(Entered, Other.Entered);
  std::swap(Tables, Other.Tables);
  return *this;
}
FileFacts::~FileFacts() = default;

void FileFacts::fields(Reader &Visit) {
  forEachTable([&]<class T>(const FactTable<T> &) { Visit.read(table<T>()); });
  Visit.read(Entered);
}

void FileFacts::fields(Writer &Visit) {
  forEachTable([&](const auto &Table) { Visit.write(Table); });
  Visit.write(Entered);
}

void FileFacts::join(const FileFacts &Other,
                     llvm::function_ref<bool(Span)> IsWanted) {
  Entered.insert(Other.Entered.begin(), Other.Entered.end());
  Other.forEachTable([&]<class T>(const FactTable<T> &Table) {
    for (const auto &[Place, Theirs] : Table)
      if (!IsWanted || IsWanted(Place))
        table<T>()[Place].join(Theirs);
  });
}

void FileFacts::addUnsure(const FileFacts &Other) {
  Other.forEachTable([&]<class T>(const FactTable<T> &Table) {
    for (const auto &[Place, Theirs] : Table)
      for (const T &Value : Theirs.seen())
        if (Fact<T> &Own = table<T>()[Place];
            !llvm::is_contained(Own.seen(), Value)) {
          Own.add(Value);
          Own.open();
        }
  });
}

void FileFacts::open(llvm::function_ref<bool(Span)> IsDoubtful) {
  forEachTable([&]<class T>(const FactTable<T> &) {
    for (auto &[Place, Own] : table<T>())
      if (IsDoubtful(Place))
        Own.open();
  });
}

FileFacts
FileFacts::moved(llvm::function_ref<std::optional<Span>(Span)> Move) const {
  FileFacts Result;
  forEachTable([&]<class T>(const FactTable<T> &Table) {
    for (std::pair<Span, Fact<T>> Entry : Table)
      if (SpanMover{Move}("", Entry.first)("", Entry.second).IsWhole)
        Result.table<T>().insert(Result.table<T>().end(), std::move(Entry));
  });
  return Result;
}

void FileFacts::dump(raw_ostream &Out, StringRef Name,
                     const SourceFile &File) const {
  std::multimap<Span, std::string> Lines;
  forEachTable([&]<class T>(const FactTable<T> &Table) {
    for (const auto &[Place, Own] : Table) {
      llvm::raw_string_ostream Line(Lines.emplace(Place, "")->second);
      Line << T::Label << (Own.known() ? " known " : " varies ");
      llvm::interleaveComma(Own.seen(), Line, [&](const T &Value) {
        Printer{Line}.print(Value);
      });
    }
  });
  for (const auto &[Place, Line] : Lines) {
    const Position At = File.position(Place.Begin);
    Out << Name << ':' << At.Line << ':' << At.Column << ": '"
        << File.text(Place).take_until(llvm::isSpace) << "' " << Line << '\n';
  }
}

} // namespace hipshift
