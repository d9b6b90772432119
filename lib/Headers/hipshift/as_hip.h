// hipshift: off
// Marks a C++ source that only AMD's compiler can read, since it includes
// Thrust or CUB. hipshift's builds compile it with `-x hip`, as others must.
