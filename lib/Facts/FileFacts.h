//===- FileFacts.h - All facts about one file -------------------*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_FILEFACTS_H
#define HIPSHIFT_FACTS_FILEFACTS_H

#include "Facts/Fact.h"
#include "Source/SourceFile.h"
#include <map>
#include <memory>
#include <set>

namespace hipshift {

class Reader;
class Writer;

template <class T> using FactTable = std::map<Span, Fact<T>>;

class FileFacts {
public:
  FileFacts();
  FileFacts(const FileFacts &Other);
  FileFacts(FileFacts &&Other) noexcept;
  FileFacts &operator=(FileFacts Other) noexcept;
  ~FileFacts();

  /// \p T is one of Kinds.def.
  template <class T> FactTable<T> &table();
  template <class T> const FactTable<T> &table() const;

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

  void fields(Reader &Visit);
  void fields(Writer &Visit);

  /// The #if branches that a parse entered, by index, and -1 for the file.
  std::set<int> Entered;

private:
  /// Hidden, so that a file is compiled only with the kinds that it uses.
  struct AllTables;

  void forEachTable(auto Visit) const;

  std::unique_ptr<AllTables> Tables;
};

} // namespace hipshift

#endif // HIPSHIFT_FACTS_FILEFACTS_H
