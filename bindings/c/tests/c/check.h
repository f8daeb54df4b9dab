// What the C tests share. They compile as C99 and as C++, and run in bindings/cases.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mobmind.h"

#define CHECK(condition) require(condition, #condition, __FILE__, __LINE__)
#define GIVES(status, call) CHECK((call) == MOBMIND_STATUS_##status)
#define OK(call) GIVES(OK, call)
#define SAYS(words) CHECK(strstr(mobmind_last_error(), words) != NULL)
#define SAME(actual, expected) require_same(actual, expected, __FILE__, __LINE__)

static inline void require(bool holds, const char *what, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, what, mobmind_last_error());
  exit(1);
}

static inline void require_same(const char *actual, const char *expected, const char *file, int line) {
  if (strcmp(actual, expected) == 0) return;
  fprintf(stderr, "%s:%d: expected\n  %s\nfound\n  %s\n", file, line, expected, actual);
  exit(1);
}

static inline MobmindBrain *open_brain(const char *path) {
  MobmindBrain *brain;
  OK(mobmind_brain_open(path, &brain));
  return brain;
}

static inline MobmindFile file_of(const char *name, const char *text) {
  MobmindFile file = {name, (const uint8_t *)text, strlen(text)};
  return file;
}

// A crowd of new agents, with an empty log. Its brain is freed at once.
static inline MobmindCrowd *crowd_of(const char *path, uint64_t *agents, int count) {
  MobmindBrain *brain = open_brain(path);
  MobmindCrowd *crowd;
  OK(mobmind_crowd_new(brain, &crowd));
  mobmind_brain_free(brain);
  for (int i = 0; i < count; i++) OK(mobmind_agent_spawn(crowd, &agents[i]));
  OK(mobmind_crowd_clear_log(crowd));
  return crowd;
}

static inline uint64_t checksum_of(const MobmindCrowd *crowd) {
  uint64_t checksum;
  OK(mobmind_crowd_checksum(crowd, &checksum));
  return checksum;
}

static inline const char *leaf_of(const MobmindCrowd *crowd, uint64_t agent) {
  MobmindName leaf;
  size_t count;
  OK(mobmind_agent_leaves(crowd, agent, &leaf, 1, &count));
  return leaf.text;
}

// Appends "ROW KIND NAME VALUES; ", with a star for an entry that only catches up.
static inline void describe(const MobmindEntry *entry, char *text) {
  static const char *const kinds[] = {"none",   "spawn", "despawn", "exit",   "enter", "suspend",
                                      "return", "emit",  "move",    "update", "failed", "restart", "start", "cancel"};
  text += strlen(text);
  text += sprintf(text, "%u %s%s", (unsigned)entry->row, entry->catching_up ? "*" : "", kinds[entry->kind]);
  if (*entry->name.text) text += sprintf(text, " %s", entry->name.text);
  for (uint32_t i = 0; i < entry->payload_count; i++) {
    MobmindValue value = entry->payload[i];
    if (value.kind == MOBMIND_TYPE_FLAG) text += sprintf(text, value.number ? " true" : " false");
    else text += sprintf(text, " %g", value.number);
  }
  strcpy(text, "; ");
}

// Takes the log, as text that lasts until the next call.
static inline const char *log_of(MobmindCrowd *crowd) {
  static char text[8192];
  MobmindEntry entries[64];
  size_t count;
  OK(mobmind_crowd_read_log(crowd, entries, 64, &count));
  text[0] = 0;
  for (size_t i = 0; i < count; i++) describe(&entries[i], text);
  return text;
}

typedef struct {
  uint8_t *bytes;
  size_t length;
} Bytes;

// Fills `out` through a call that ends in a buffer. The block has no byte to spare, so that Valgrind
// sees an overrun, and the call must first refuse one that is a byte too short.
#define TAKE(out, function, ...)                                                                \
  do {                                                                                          \
    size_t needed = 0;                                                                          \
    GIVES(SHORT_BUFFER, function(__VA_ARGS__, NULL, 0, &needed));                               \
    (out).bytes = (uint8_t *)malloc(needed);                                                    \
    GIVES(SHORT_BUFFER, function(__VA_ARGS__, (out).bytes + 1, needed - 1, &(out).length));     \
    OK(function(__VA_ARGS__, (out).bytes, needed, &(out).length));                              \
    CHECK((out).length == needed);                                                              \
  } while (0)

void test_agents(void);
void test_bodies(void);
void test_brains(void);
void test_bytes(void);
void test_misuse(void);
void test_tasks(void);
void test_values(void);
