//===- FileFacts.h - All facts about one file -------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_FILEFACTS_H
#define HIPSHIFT_FACTS_FILEFACTS_H

#include "Facts/Fact.h"
#include "Facts/Records.h"
#include "Source/SourceFile.h"
#include <map>
#include <set>

namespace hipshift {

template <class T> using FactTable = std::map<Span, Fact<T>>;

class FileFacts {
public:
  template <class T> FactTable<T> &table() {
    return std::get<FactTable<T>>(Tables);
  }
  template <class T> const FactTable<T> &table() const {
    return std::get<FactTable<T>>(Tables);
  }

  /// Joins those facts of \p Other whose place \p IsWanted, or all.
  void join(const FileFacts &Other,
            llvm::function_ref<bool(Span)> IsWanted = {});
  /// Adds the values of \p Other that are new here. Their facts then vary.
  void addUnsure(const FileFacts &Other);
  /// Makes the facts whose place \p IsDoubtful vary.
  void open(llvm::function_ref<bool(Span)> IsDoubtful);
  /// The same facts for an edited text. \p Move gives nothing for a range that
  /// is gone.
  FileFacts moved(llvm::function_ref<std::optional<Span>(Span)> Move) const;
  /// One line for each fact, in source order.
  void dump(raw_ostream &Out, StringRef Name, const SourceFile &File) const;

  void fields(auto &Visit) { Visit("tables", Tables)("branches", Entered); }

  /// The #if branches that a parse entered, by index, and -1 for the file.
  std::set<int> Entered;

private:
  template <class... Ts> using TablesOf = std::tuple<FactTable<Ts>...>;

  void forEachTable(auto Visit) const {
    std::apply([&](const auto &...Each) { (Visit(Each), ...); }, Tables);
  }

  TablesOf<Operands, NameUse, SignUse, BracedList, BaseInitializer, Narrowing,
           HeaderList, MissingKeyword, Dim3Use, HandleUse, SharedObject,
           KernelUse, Binding, ConstantComponent, ShiftedLayout, OperatorUse,
           ParseFailure>
      Tables;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FILEFACTS_H
