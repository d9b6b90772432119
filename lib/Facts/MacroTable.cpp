//===- MacroTable.cpp - The macros that a parse may meet ------------------===//

#include "Facts/MacroTable.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

MacroTable::MacroTable(ArrayRef<const SyntaxFile *> Files) {
  for (const SyntaxFile *File : Files)
    for (const Macro &M : File->directives().Macros)
      ByName[M.Name->Text].push_back(&M);
}

ArrayRef<const Macro *> MacroTable::find(StringRef Name) const {
  auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return {};
  return Found->second;
}

bool MacroTable::expandsTo(const Token &Name,
                           llvm::function_ref<bool(const Token &)> Test) const {
  if (!Name.isIdentifier())
    return false;
  llvm::SmallSetVector<const Macro *, 8> Reached;
  Reached.insert_range(find(Name.Text));
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Token &T : Reached[Next]->Body) {
      if (Test(T))
        return true;
      if (T.isIdentifier())
        Reached.insert_range(find(T.Text));
    }
  return false;
}

} // namespace hipshift
