//===- VectorTypes.cpp - CUDA's vector types, by name ---------------------===//

#include "RuleKit/VectorTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

bool namesVectorType(const SyntaxFile &File) {
  return llvm::any_of(File.names().keys(), [](StringRef Name) {
    Name.consume_front("make_");
    return isVectorName(Name);
  });
}

bool namesVectorType(const TranslationUnit &Unit) {
  return llvm::any_of(Unit.files(), [](const SyntaxFile *File) {
    return namesVectorType(*File);
  });
}

static StringRef standardAlias(StringRef Name) {
  Name.consume_front("std :: ");
  return llvm::StringSwitch<StringRef>(Name)
      .Cases({"unsigned", "uint", "uint32_t"}, "unsigned int")
      .Cases({"signed", "signed int", "int32_t"}, "int")
      .Cases({"short int", "int16_t"}, "short")
      .Cases({"unsigned short int", "ushort", "uint16_t"}, "unsigned short")
      .Case("int8_t", "signed char")
      .Case("uint8_t", "unsigned char")
      .Cases({"long int", "int64_t", "ptrdiff_t"}, "long")
      .Cases({"unsigned long int", "ulong", "uint64_t", "size_t"},
             "unsigned long")
      .Case("long long int", "long long")
      .Case("unsigned long long int", "unsigned long long")
      .Cases({"half", "nv_half", "__nv_half"}, "__half")
      .Cases({"half2", "nv_half2", "__nv_half2"}, "__half2")
      .Cases({"nv_bfloat16", "__hip_bfloat16"}, "__nv_bfloat16")
      .Cases({"nv_bfloat162", "__hip_bfloat162"}, "__nv_bfloat162")
      .Default(vectorOfComplex(Name));
}

/// The words that the alias or macro \p D stands for, if they are all names.
static TokenRange aliasedBy(const Declaration &D) {
  if (D.What == Declaration::Kind::Macro)
    return D.File->macroOf(*D.Name)->IsFunctionLike ? TokenRange() : D.Value;
  const bool IsPlain = D.What == Declaration::Kind::TypeAlias &&
                       D.Pointers.empty() && !D.Name->next().isOpening() &&
                       llvm::all_of(D.Type, std::mem_fn(&Token::isIdentifier));
  return IsPlain ? D.Type : TokenRange();
}

static void resolve(const TranslationUnit &Unit, ArrayRef<StringRef> Words,
                    unsigned Depth, SmallVector<std::string, 1> &Types) {
  constexpr unsigned DeepestAlias = 6;
  std::string Type = llvm::join(Words, " ");
  bool IsAlias = false;
  if (StringRef Known = standardAlias(Type); !Known.empty())
    Type = Known;
  else if (Words.size() == 1 && Depth < DeepestAlias &&
           !isArithmeticName(Type) && !parseVectorName(Type))
    for (const Declaration &D : Unit.declarations(Type))
      if (TokenRange Target = aliasedBy(D); !Target.empty()) {
        SmallVector<StringRef> Next;
        for (const Token &T : Target)
          if (!T.isOneOf({"const", "struct", "typedef"}))
            Next.push_back(T.Text);
        resolve(Unit, Next, Depth + 1, Types);
        IsAlias = true;
      }
  if (!IsAlias && !llvm::is_contained(Types, Type))
    Types.push_back(std::move(Type));
}

SmallVector<std::string, 1> resolveType(const TranslationUnit &Unit,
                                        ArrayRef<StringRef> Words) {
  SmallVector<std::string, 1> Types;
  resolve(Unit, Words, 0, Types);
  return Types;
}

} // namespace hipshift
