//===- FlagTable.cpp - What nvcc's flags and libraries become -------------===//

#include "Build/FlagTable.h"

namespace hipshift {

StringRef FlagRow::value() const {
  for (StringRef Trait : Traits)
    if (Trait.consume_front("="))
      return Trait;
  return {};
}

static SmallVector<StringRef> wordsOf(StringRef Text) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  return Words;
}

static FlagTable readTable(StringRef Text) {
  FlagTable Table;
  StringRef Section;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.empty() || Line.starts_with("#"))
      continue;
    SmallVector<StringRef> Columns;
    for (StringRef Column : llvm::split(Line, '|'))
      Columns.push_back(Column.trim());
    Columns.resize(5);
    if (Line.starts_with("["))
      Section = Line;
    else if (Section == "[habits]")
      llvm::append_range(Table.Habits, wordsOf(Line));
    else if (Section == "[host]")
      llvm::append_range(Table.HostOnly, wordsOf(Line));
    else if (Section == "[gcc]")
      llvm::append_range(Table.GccOnly, wordsOf(Line));
    else if (Section == "[flags]")
      Table.Flags.push_back(
          {wordsOf(Columns[0]), wordsOf(Columns[1]), Columns[2], Columns[3]});
    else
      Table.Libraries.push_back(
          {Columns[0], Columns[1], Columns[2], Columns[3], Columns[4]});
  }
  // CMake's name for all of the toolkit, which no linker knows.
  Table.Libraries.push_back({"toolkit", "amdhip64", "hip", "hip::host"});
  return Table;
}

const FlagTable &flagTable() {
  static const FlagTable Table =
      readTable(llvm::find_if(buildSupportFiles(), [](const EmbeddedFile &F) {
                  return F.Name == "hipshift/nvcc-flags.txt";
                })->Text);
  return Table;
}

} // namespace hipshift
