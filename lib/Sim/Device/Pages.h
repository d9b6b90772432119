//===- Pages.h - Memory from the operating system ---------------*- C++ -*-===//

#ifndef HIPSHIFT_SIM_DEVICE_PAGES_H
#define HIPSHIFT_SIM_DEVICE_PAGES_H

#include <cstddef>
#include <cstdint>

namespace hipshift::sim {

constexpr size_t PageBytes = 4096;

/// What new memory holds. On a GPU it has old data, and zeros would hide that.
constexpr char FreshByte = '\xcd';

/// Reserves zeroed memory that costs nothing until it is touched.
char *reservePages(size_t Size, uintptr_t Hint = 0);

/// Makes whole pages as reservePages left them.
void resetPages(char *Begin, size_t Size);

/// Zeroes the range, and gives its whole pages back to the system.
void discard(void *Begin, size_t Size);

/// Fills reserved memory with FreshByte.
void fillNow(char *Begin, size_t Size);

/// Fills whole pages with FreshByte at no cost until they are written, by
/// mapping one file of such bytes over them again and again.
class LazyFiller {
public:
  void fill(char *Begin, size_t Size);

private:
  int File = -1;
};

} // namespace hipshift::sim

#endif // HIPSHIFT_SIM_DEVICE_PAGES_H
