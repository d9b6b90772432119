// The standard library: libc++'s own headers, since types hide behind them.
// Bodies are skipped unless they are constexpr, so the containers' are not.
#include <__config>
#undef _LIBCPP_CONSTEXPR_SINCE_CXX20
#define _LIBCPP_CONSTEXPR_SINCE_CXX20
#define _LIBCPP_REMOVE_TRANSITIVE_INCLUDES
// Every parse would have to read the state of each diagnostic pragma.
#undef _LIBCPP_DIAGNOSTIC_PUSH
#undef _LIBCPP_DIAGNOSTIC_POP
#undef _LIBCPP_CLANG_DIAGNOSTIC_IGNORED
#define _LIBCPP_DIAGNOSTIC_PUSH
#define _LIBCPP_DIAGNOSTIC_POP
#define _LIBCPP_CLANG_DIAGNOSTIC_IGNORED(name)

// Clang declares operator new and delete for each side by itself.
#define _LIBCPP___NEW_GLOBAL_NEW_DELETE_H

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <concepts>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <limits>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include <sys/types.h>

void *operator new(size_t, const std::nothrow_t &) noexcept, *operator new[](size_t, const std::nothrow_t &) noexcept;

// Its argument is parsed in every build.
#undef assert
#define assert(...) ((void)(__VA_ARGS__))

// A stream hides no type, and the real ones are slow. These only keep the
// operands of << and >> in the AST.
_LIBCPP_BEGIN_NAMESPACE_STD
template <class C, class Traits> class basic_ostream {
public:
  template <class T> basic_ostream &operator<<(T &&);
};
template <class C, class Traits> class basic_istream {
public:
  template <class T> basic_istream &operator>>(T &&);
};
template <class C, class T, class A> class basic_ostringstream : public ostream { public: string str() const; };
template <class C, class T, class A> class basic_stringstream : public ostream, public istream { public: string str() const; };
extern ostream cout, cerr, clog;
extern const struct __manipulator {} endl, flush, fixed, scientific, hex, dec;
__manipulator setw(int), setprecision(int);
_LIBCPP_END_NAMESPACE_STD

namespace cuda {
namespace std = ::std;
template <size_t> struct aligned_size_t { explicit aligned_size_t(size_t); };
}
