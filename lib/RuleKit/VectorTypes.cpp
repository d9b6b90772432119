//===- VectorTypes.cpp - CUDA's vector types, by name ---------------------===//

#include "RuleKit/VectorTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift {

using NamePair = std::pair<StringRef, StringRef>;

constexpr NamePair Elements[] = {{"char", "signed char"},
                                 {"uchar", "unsigned char"},
                                 {"short", "short"},
                                 {"ushort", "unsigned short"},
                                 {"int", "int"},
                                 {"uint", "unsigned int"},
                                 {"long", "long"},
                                 {"ulong", "unsigned long"},
                                 {"longlong", "long long"},
                                 {"ulonglong", "unsigned long long"},
                                 {"float", "float"},
                                 {"double", "double"}};

/// Both vendors' names, since a rule can meet text that is partly translated.
constexpr NamePair ComplexTypes[] = {
    {"cuComplex", "float2"},           {"hipComplex", "float2"},
    {"cuFloatComplex", "float2"},      {"hipFloatComplex", "float2"},
    {"cufftComplex", "float2"},        {"hipfftComplex", "float2"},
    {"cuDoubleComplex", "double2"},    {"hipDoubleComplex", "double2"},
    {"cufftDoubleComplex", "double2"}, {"hipfftDoubleComplex", "double2"}};

static StringRef lookUp(ArrayRef<NamePair> Table, StringRef Key) {
  const auto *Found = std::ranges::find(Table, Key, &NamePair::first);
  return Found == Table.end() ? "" : Found->second;
}

std::optional<VectorType> parseVectorName(StringRef Name) {
  if (Name.ends_with("4_16a") || Name.ends_with("4_32a"))
    Name = Name.take_front(Name.find('_'));
  if (Name.empty() || Name.back() < '1' || Name.back() > '4')
    return std::nullopt;
  StringRef Element = lookUp(Elements, Name.drop_back());
  if (Element.empty())
    return std::nullopt;
  return VectorType{Element, static_cast<unsigned>(Name.back() - '0')};
}

bool isVectorName(StringRef Name) {
  return parseVectorName(Name) ||
         (Name.ends_with("Complex") && !lookUp(ComplexTypes, Name).empty());
}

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
      .Default(lookUp(ComplexTypes, Name));
}

bool isArithmeticName(StringRef Type) {
  return llvm::is_contained(llvm::make_second_range(Elements), Type) ||
         llvm::is_contained({"char", "bool", "long double"}, Type);
}

/// The plain words that \p Name is declared to stand for, if any.
static TokenRange aliasedAt(const Token &Name, const SyntaxFile &File) {
  if (const Macro *M = File.macroOf(Name))
    return M->Name == &Name && !M->IsFunctionLike ? M->Body : TokenRange();
  if (Name.previous().is("using") && Name.next().is("=")) {
    const Token *End = &Name.next(2);
    while (End->isIdentifier())
      ++End;
    return End->is(";") ? TokenRange(&Name.next(2), End) : TokenRange();
  }
  if (!Name.next().is(";"))
    return {};
  const Token *First = &Name;
  while (First->isIdentifier() && !First->is("typedef"))
    --First;
  return First->is("typedef") ? TokenRange(First + 1, &Name) : TokenRange();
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
    for (const SyntaxFile *File : Unit.files())
      for (const Token *Use : File->uses(Type))
        if (TokenRange Target = aliasedAt(*Use, *File); !Target.empty()) {
          SmallVector<StringRef> Next;
          for (const Token &T : Target)
            if (!T.isOneOf({"const", "struct"}))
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
