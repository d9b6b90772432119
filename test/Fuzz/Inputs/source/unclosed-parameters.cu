// The scope of a parameter, in a list that is never closed.
void f(;
int cudaFree, int a;
void g() { cudaFree(0); }
