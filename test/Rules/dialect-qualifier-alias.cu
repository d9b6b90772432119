// RUN: check-rule %s %t
// An alias spells the same parameter. A true overload stays as it is.
using Count = int;
__device__ int respelled(int);
int respelled(Count n) { return n; }
// CHECK: {{^}}__device__ int respelled(Count n) {
__device__ int namesake(int);
int namesake(float x) { return x; }
// CHECK: {{^}}int namesake(float x) {
using Real = float;
__device__ int other(int);
int other(Real x) { return x; }
// CHECK: {{^}}int other(Real x) {
