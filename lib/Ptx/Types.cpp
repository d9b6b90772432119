//===- Types.cpp - PTX's types, and their C++ names -----------------------===//

#include "Ptx/Types.h"

namespace hipshift::ptx {

using enum Type::Kind;

static constexpr Type Types[] = {
    {"b8", Bits, 8, "uint8_t"},
    {"b16", Bits, 16, "uint16_t"},
    {"b32", Bits, 32, "uint32_t"},
    {"b64", Bits, 64, "uint64_t"},
    {"u8", Unsigned, 8, "uint8_t"},
    {"u16", Unsigned, 16, "uint16_t"},
    {"u32", Unsigned, 32, "uint32_t"},
    {"u64", Unsigned, 64, "uint64_t"},
    {"s8", Signed, 8, "int8_t"},
    {"s16", Signed, 16, "int16_t"},
    {"s32", Signed, 32, "int32_t"},
    {"s64", Signed, 64, "int64_t"},
    {"u16x2", Unsigned, 32, "uint32_t", "u16"},
    {"s16x2", Signed, 32, "int32_t", "s16"},
    {"f32", Float, 32, "float"},
    {"f64", Float, 64, "double"},
    {"tf32", Float, 32, ""},
    {"f16", Float, 16, ""},
    {"f16x2", Float, 32, "", "f16"},
    {"bf16", Float, 16, ""},
    {"bf16x2", Float, 32, "", "bf16"},
    {"e4m3", Float, 8, ""},
    {"e4m3x2", Float, 16, "", "e4m3"},
    {"e5m2", Float, 8, ""},
    {"e5m2x2", Float, 16, "", "e5m2"},
    {"pred", Predicate, 1, "bool"},
};

const Type *findType(StringRef Name) {
  const Type *Found =
      llvm::find_if(Types, [&](const Type &T) { return T.Name == Name; });
  return Found == std::end(Types) ? nullptr : Found;
}

const Type &integerType(unsigned Width, bool IsSigned) {
  return type((IsSigned ? "s" : "u") + std::to_string(Width));
}

} // namespace hipshift::ptx
