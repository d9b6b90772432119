//===- Serialize.h - Plain data as bytes, and back --------------*- C++ -*-===//
//
// Numbers, strings, optionals, containers and tuples work as they are. A struct
// lists its members in `void fields(auto &Visit) { Visit("a", A)("b", B); }`.
// The format is not stable: it is for the cache only.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SUPPORT_SERIALIZE_H
#define HIPSHIFT_SUPPORT_SERIALIZE_H

#include "Support/LLVM.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include <map>
#include <optional>

namespace hipshift {

class Writer {
public:
  template <class T> Writer &operator()(StringRef /*Name*/, const T &Value) {
    write(Value);
    return *this;
  }

  template <class T> void write(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      llvm::raw_string_ostream Out(Bytes);
      llvm::encodeSLEB128(static_cast<int64_t>(Value), Out);
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      write(StringRef(Value).size());
      Bytes += StringRef(Value);
    } else if constexpr (requires { Value.has_value(); }) {
      write(Value.has_value());
      if (Value)
        write(*Value);
    } else if constexpr (requires { Value.begin(); }) {
      write(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](const auto &...Items) { (write(Items), ...); }, Value);
    } else {
      const_cast<T &>(Value).fields(*this);
    }
  }

  std::string Bytes;
};

/// Reads what a Writer wrote for the same types.
class Reader {
public:
  explicit Reader(StringRef Bytes) : Bytes(Bytes, /*IsLittleEndian=*/true, 8) {}

  template <class T> Reader &operator()(StringRef /*Name*/, T &Value) {
    read(Value);
    return *this;
  }

  template <class T> void read(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Value = static_cast<T>(Bytes.getSLEB128(&Offset));
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      const auto Size = take<size_t>();
      Value = Bytes.getBytes(&Offset, Size);
    } else if constexpr (requires { Value.has_value(); }) {
      if (take<bool>())
        read(Value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
      for (auto Count = take<size_t>(); Count; --Count)
        read(Value.try_emplace(Value.end(), take<typename T::key_type>())
                 ->second);
    } else if constexpr (requires { Value.begin(); }) {
      for (auto Count = take<size_t>(); Count; --Count)
        Value.insert(Value.end(), take<typename T::value_type>());
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](auto &...Items) { (read(Items), ...); }, Value);
    } else {
      Value.fields(*this);
    }
  }

  template <class T> T take() {
    T Value{};
    read(Value);
    return Value;
  }

private:
  llvm::DataExtractor Bytes;
  uint64_t Offset = 0;
};

template <class... Ts> std::string serialize(const Ts &...Values) {
  Writer Out;
  (Out.write(Values), ...);
  return std::move(Out.Bytes);
}

} // namespace hipshift

#endif // HIPSHIFT_SUPPORT_SERIALIZE_H
