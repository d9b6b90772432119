// `auto` seems to be the type of a parameter, long after the `(`.
void f(int a;
int b = 1;
auto c = T::x;
template <class T> void g(T t) { T::type *p; }
