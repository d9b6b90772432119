// RUN: check-rule %s %t
template <class T> struct Tile {
  using Value = T;
  template <int N> __device__ T load(int i) { return N + i; }
  template <class U> __device__ static U same(U u) { return u; }
  int size;
  __device__ int count() { return size; }
};
template <class T> struct Box {};

template <class T> __global__ void k(Tile<T> tile, T *out) {
  out[0] = tile.load<4>(1);
  // CHECK: tile.template load<4>(1);
  out[1] = Tile<T>::same<int>(1);
  // CHECK: Tile<T>::template same<int>(1);
  out[2] = Tile<T>::template same(1);
  // CHECK: out[2] = Tile<T>::same(1);
  out[2] = tile.template size + (&tile)->template count();
  // CHECK: out[2] = tile.size + (&tile)->count();
#define CALL(member) tile.template member(1)
  // CHECK: #define CALL(member) tile.template member(1)
  out[2] = CALL(load<2>);
  Tile<T>::Value value = 0;
  // CHECK: typename Tile<T>::Value value
  Box<Tile<T>::Value> box;
  // CHECK: Box<typename Tile<T>::Value> box;

  out[4] = Tile<T>::Value(1);
  // CHECK: out[4] = typename Tile<T>::Value(1);

  out[5] = 1 + tile.load<2>(3) + Tile<T>::same<int>(4);
  // CHECK: 1 + tile.template load<2>(3) + Tile<T>::template same<int>(4);

  out[3] = tile.size < 4 ? value : tile.template load<2>(0);
  // CHECK: tile.size < 4 ? value : tile.template load<2>(0);
  Tile<int>::Value known = Tile<int>().load<1>(0);
  // CHECK: {{^ +}}Tile<int>::Value known = Tile<int>().load<1>(0);
}
template __global__ void k(Tile<float>, float *);

template <class T> struct Row { template <int I> T item(int) const; };
template <class T> T late(const Row<T> &row) { return 1 + row.item<1>(0); }
// CHECK: { return 1 + row.template item<1>(0); }
#ifdef OFF
int instantiate(const Row<int> &row) { return late(row) + row.item<0>(0); }
// CHECK: { return late(row) + row.item<0>(0); }
#endif

template <class T> struct Decoder { int decode(T) const; };
template <class T> struct Heap : Decoder<T> {
  int top(T entry) const { return decode(entry); }
  // CHECK: int top(T entry) const { return this->decode(entry); }
};
int peek(const Heap<int> &heap) { return heap.top(1); }

template <class T> struct Codec { static int encode(T); };
template <class T> struct Queue : Codec<T> {
  static int front(T entry) { return encode(entry); }
  // CHECK: static int front(T entry) { return Queue::encode(entry); }
  int back(T entry) { return [](T e) { return encode(e); }(entry) + [&] { return encode(entry); }(); }
  // CHECK: { return Queue::encode(e); }(entry) + [&] { return this->encode(entry); }(); }
};
int ends(Queue<int> &queue) { return queue.front(1) + queue.back(1); }

struct Scale { template <int N> int operator()(int) const; };
template <class F> int apply(F f) { return f.template operator()<2>(1); }
// CHECK: { return f.template operator()<2>(1); }
template <class F> __device__ int bare(F f) { return f.operator()<2>(1); }
// CHECK: { return f.template operator()<2>(1); }
struct Shift { template <int N> __device__ int operator()(int) const { return N; } };
__global__ void applies(int *out) { *out = bare(Shift()); }

#ifdef WITH_MACRO
// DIAG: :[[@LINE+1]]:20: warning: Clang does not look for 'encode' in a dependent base; bring it into the class with 'using'
#define ENCODED(x) encode(x)
template <class T> struct Stack : Codec<T> { static int top(T entry) { return ENCODED(entry); } };
int top() { return Stack<int>::top(1); }
#endif
