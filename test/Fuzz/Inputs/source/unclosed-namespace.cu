// A namespace that is never closed.
namespace a {
namespace cub {}
cub::X x;
