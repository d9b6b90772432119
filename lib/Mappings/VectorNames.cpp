//===- VectorNames.cpp - The names of CUDA's vector types -----------------===//

#include "Mappings/VectorNames.h"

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

StringRef vectorOfComplex(StringRef Name) { return lookUp(ComplexTypes, Name); }

bool isArithmeticName(StringRef Type) {
  return llvm::is_contained(llvm::make_second_range(Elements), Type) ||
         llvm::is_contained({"char", "bool", "long double"}, Type);
}

} // namespace hipshift
