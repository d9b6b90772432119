//===- ApiField.cpp - Struct fields that HIP renames or lacks -------------===//

#include "RuleKit/ApiUses.h"
#include "RuleKit/PortableEdits.h"

namespace hipshift::rules {

/// Spellings of one struct differ by a suffix.
static bool namesStruct(StringRef Word, StringRef Struct) {
  return Word.consume_front(Struct) &&
         llvm::is_contained({"", "_t", "_st", "_v1"}, Word);
}

/// The variable in `a.field`, `a[i].field`, `a->x.field` or `T a{.field = 1}`.
static const Token &variableOf(const Token &Field) {
  const Token &Before = Field.previous(2);
  if (!Before.isOneOf({"{", ","}) || !Field.enclosing())
    return startOfPostfix(Field);
  const Token &BeforeBrace = Field.enclosing()->previous();
  return BeforeBrace.is("=") ? BeforeBrace.previous() : BeforeBrace;
}

static bool belongsTo(const Token &Field, StringRef Struct,
                      const RuleContext &Ctx) {
  constexpr size_t ShortestTellingName = 9;
  const auto IsStruct = [&](StringRef Word) {
    return namesStruct(Word, Struct);
  };
  const Token &Variable = variableOf(Field);
  // In `a.b->field`, the field is not one of `a`.
  if (Field.previous().is("->") && Field.previous(3).isOneOf({".", "->"}) &&
      Field.Text.size() < ShortestTellingName)
    return false;
  if (IsStruct(Variable.previous().Text) ||
      llvm::any_of(declaredType(Variable, Ctx.file()), IsStruct))
    return true;

  // Wherever the object comes from, a long name is CUDA's if no struct of the
  // project's has such a field.
  const ArrayRef<const SyntaxFile *> Files = Ctx.unit().files();
  return Field.Text.size() >= ShortestTellingName &&
         llvm::any_of(Files,
                      [&](const SyntaxFile *File) {
                        return !File->uses(Struct).empty();
                      }) &&
         llvm::none_of(Ctx.unit().declarations(Field.Text),
                       [](const Declaration &D) { return D.In; });
}

static void check(RuleContext &Ctx) {
  for (const NameMapping *Mapping : Ctx.mappings().fields()) {
    const auto [Struct, Field] = Mapping->Cuda.split('.');
    // A field with no counterpart outlasts the renaming of its struct.
    const NameMapping *Renamed =
        Mapping->Hip.empty() ? Ctx.mappings().findName(Struct) : nullptr;
    for (const Token *Use : Ctx.file().uses(Field)) {
      if (!Use->previous().isOneOf({".", "->"}) ||
          !(belongsTo(*Use, Struct, Ctx) ||
            (Renamed && !Renamed->Hip.empty() &&
             belongsTo(*Use, Renamed->Hip, Ctx))))
        continue;
      if (Mapping->Hip.empty())
        reportObstacle(Ctx, *Use,
                       "the field '" + Field + "' of '" + Struct +
                           "' has no counterpart; " +
                           asClause(Mapping->Advice));
      else
        Ctx.rewrite(Use->Range,
                    "the field '" + Field + "' is '" + Mapping->Hip +
                        "' in HIP",
                    replaceOnAmd(Use->Range, Mapping->Hip, Ctx));
    }
  }
}

extern const Rule ApiField{
    .Id = "api-field",
    .Summary = "Renames struct fields, and reports those that HIP lacks",
    .Documentation = R"(
Nearly all fields of CUDA's structs keep their names in HIP. The others are
renamed, or reported.

```cuda
prop.requestedHandleTypes = type;  // before
prop.requestedHandleType = type;   // after
```

A field of the project's own structs stays. One with a short name, such as `flags`,
is recognized only on a variable that the same file declares.
)",
    .Check = check,
};

} // namespace hipshift::rules
