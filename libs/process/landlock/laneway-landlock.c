// Runs a program under Landlock, which needs no privilege and no namespace, and so works in a restricted pod.
// Node cannot make these system calls, and no packaged program also keeps signals in.
//
//   laneway-landlock                                                    prints the kernel's version of Landlock
//   laneway-landlock [--read PATH | --write PATH]... -- PROGRAM [ARG]...
//
// The program may list any folder, but may read or write only below those paths, and signal only its own descendants.
// Link this statically: it starts with the program's variables, and must not heed one such as LD_PRELOAD.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// From linux/landlock.h, which older headers have only in part.
#define ASK_VERSION 1
#define RULE_PATH_BENEATH 1
#define EXECUTE (1ULL << 0)
#define WRITE_FILE (1ULL << 1)
#define READ_FILE (1ULL << 2)
#define READ_DIR (1ULL << 3)
#define TRUNCATE (1ULL << 14)
#define ALL_OF_VERSION_3 ((1ULL << 15) - 1)
#define SCOPE_SIGNAL (1ULL << 1)
#define FIRST_VERSION_WITH_SCOPES 6

struct ruleset {
  uint64_t files, network, scopes;
};

struct __attribute__((packed)) path_rule {
  uint64_t access;
  int32_t fd;
};

// As env(1) and the shells have them.
#define CANNOT_CONFINE 125
#define CANNOT_RUN 126
#define NOT_FOUND 127

static void fail(int status, const char *step, const char *subject) {
  fprintf(stderr, "laneway-landlock: %s %s: %s\n", step, subject, strerror(errno));
  exit(status);
}

static void allow(int ruleset, const char *path, uint64_t access) {
  struct stat found;
  int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  // What has vanished, or cannot be reached anyway, needs no rule.
  if (fd < 0) return;
  if (fstat(fd, &found) != 0) fail(CANNOT_CONFINE, "stat", path);
  if (!S_ISDIR(found.st_mode)) access &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
  struct path_rule rule = {access, fd};
  if (syscall(SYS_landlock_add_rule, ruleset, RULE_PATH_BENEATH, &rule, 0) != 0) fail(CANNOT_CONFINE, "allow", path);
  close(fd);
}

int main(int argc, char **argv) {
  long version = syscall(SYS_landlock_create_ruleset, NULL, 0, ASK_VERSION);
  if (version < 0) fail(CANNOT_CONFINE, "ask", "the kernel");
  if (argc == 1) return printf("%ld\n", version) < 0;

  struct ruleset handled = {ALL_OF_VERSION_3, 0, version >= FIRST_VERSION_WITH_SCOPES ? SCOPE_SIGNAL : 0};
  int ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (ruleset < 0) fail(CANNOT_CONFINE, "make", "the rules");
  // Tools look for their settings in each folder above their own.
  allow(ruleset, "/", READ_DIR);

  int next = 1;
  for (; next + 1 < argc && strcmp(argv[next], "--") != 0; next += 2)
    allow(ruleset, argv[next + 1], strcmp(argv[next], "--write") == 0 ? ALL_OF_VERSION_3 : READ_FILE | EXECUTE);
  errno = EINVAL;
  if (next + 1 >= argc) fail(CANNOT_CONFINE, "find", "the program after --");

  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_landlock_restrict_self, ruleset, 0) != 0)
    fail(CANNOT_CONFINE, "apply", "the rules");
  close(ruleset);
  execvp(argv[next + 1], argv + next + 1);
  fail(errno == ENOENT ? NOT_FOUND : CANNOT_RUN, "execvp", argv[next + 1]);
}
