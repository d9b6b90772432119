// Enough of the standard library to give common expressions their types.
namespace std {
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::ptrdiff_t, ::size_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t, ::uintptr_t;
using ::atoi, ::malloc, ::printf, ::rand, ::strlen;

template <class T> class initializer_list {
  const T *items;
  size_t count;

public:
  const T *begin() const;
  const T *end() const;
};

template <class T> struct __sequence {
  using value_type = T;
  size_t size() const;
  bool empty() const;
  T *data() const;
  T *begin() const;
  T *end() const;
  T &operator[](size_t) const;
  T &at(size_t) const;
  T &front() const;
  T &back() const;
};
template <class T, class Allocator = void> struct vector : __sequence<T> {
  vector();
  vector(initializer_list<T>);
  explicit vector(size_t, const T & = T());
  template <class Iterator> vector(Iterator *, Iterator *);
  void push_back(const T &);
  void resize(size_t);
};
template <class T, size_t N> struct array {
  T items[N];
  constexpr size_t size() const { return N; }
  T *data() const;
  T *begin() const;
  T *end() const;
  T &operator[](size_t) const;
};

template <class T> struct numeric_limits {
  static T max(), min(), lowest(), epsilon(), infinity();
};
template <> struct numeric_limits<unsigned> {
  static constexpr unsigned max() { return UINT_MAX; }
};
template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
} // namespace std
