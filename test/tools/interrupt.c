// Preloaded: at the STEP-th change to the file system, kills the process. If FAIL
// is set it reports a full disk instead, and if PAUSE is set it waits for SIGCONT.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/types.h>

static int interrupts(void) {
  static _Atomic int steps;
  if (++steps != atoi(getenv("STEP")))
    return 0;
  if (getenv("PAUSE"))
    return raise(SIGSTOP);
  if (!getenv("FAIL"))
    raise(SIGKILL);
  errno = ENOSPC;
  return 1;
}

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

int rename(const char *from, const char *to) {
  return interrupts() ? -1 : REAL(rename)(from, to);
}
int remove(const char *path) { return interrupts() ? -1 : REAL(remove)(path); }
int mkdir(const char *path, mode_t mode) {
  return interrupts() ? -1 : REAL(mkdir)(path, mode);
}
ssize_t write(int file, const void *bytes, size_t size) {
  return file > 2 && interrupts() ? -1 : REAL(write)(file, bytes, size);
}
