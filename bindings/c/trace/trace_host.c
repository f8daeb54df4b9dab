// The C end of `cargo xtask trace c`. xtask/hosts/src/bin/relay.rs describes the lines it reads.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mobmind.h"

typedef struct {
  char *bytes;  // with a NUL after them
  size_t length;
} Field;

static MobmindBrain *brain;
static MobmindCrowd *crowd;
static uint64_t agent;

static void *resize(void *block, size_t size) {
  block = realloc(block, size + 1);
  if (!block) abort();
  return block;
}

// Makes a call that fills `buffer`, with more room if it asks for that.
#define FILL(status, buffer, count, call)                     \
  do {                                                        \
    size_t capacity = count = 0;                              \
    while ((status = call) == MOBMIND_STATUS_SHORT_BUFFER) {  \
      capacity = count;                                       \
      buffer = resize(buffer, capacity * sizeof *buffer);     \
    }                                                         \
  } while (0)

static char *read_line(void) {
  size_t length = 0, capacity = 64;
  char *line = resize(NULL, capacity);
  int letter;
  while ((letter = getchar()) != '\n') {
    if (letter == EOF) {
      free(line);
      return NULL;
    }
    if (length == capacity) line = resize(line, capacity *= 2);
    line[length++] = (char)letter;
  }
  line[length] = 0;
  return line;
}

static int digit(char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; }

// Cuts the line after its word, and decodes each field where it stands.
static size_t split(char *line, Field **fields) {
  size_t count = 0;
  for (char *next, *space = strchr(line, ' '); space; space = next) {
    Field field = {space + 1, strcspn(space + 1, " ") / 2};
    next = strchr(space + 1, ' ');
    *space = 0;
    for (size_t i = 0; i < field.length; i++)
      field.bytes[i] = (char)(digit(field.bytes[2 * i]) << 4 | digit(field.bytes[2 * i + 1]));
    field.bytes[field.length] = 0;
    *fields = resize(*fields, (count + 1) * sizeof field);
    (*fields)[count++] = field;
  }
  return count;
}

static void put_digits(const void *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
}

static void put_bytes(const void *bytes, size_t length) {
  putchar(' ');
  put_digits(bytes, length);
}

static void put_text(const char *text) { put_bytes(text, strlen(text)); }

static void put_value(MobmindAny value) {
  const float point[] = {value.x, value.y, value.z};
  printf(" %02x", (unsigned)value.kind);
  switch (value.kind) {
    case MOBMIND_TYPE_NUMBER:
    case MOBMIND_TYPE_FLAG: put_digits(&value.number, sizeof value.number); break;
    case MOBMIND_TYPE_INT: put_digits(&value.integer, sizeof value.integer); break;
    case MOBMIND_TYPE_ENTITY: put_digits(&value.entity, sizeof value.entity); break;
    case MOBMIND_TYPE_POINT: put_digits(point, sizeof point); break;
    default: put_digits(value.text, strlen(value.text));
  }
}

static MobmindAny to_value(Field field) {
  MobmindAny value = mobmind_any_none();
  float point[3];
  const char *rest = field.bytes + 1;
  switch (value.kind = (uint32_t)field.bytes[0]) {
    case MOBMIND_TYPE_NUMBER:
    case MOBMIND_TYPE_FLAG: memcpy(&value.number, rest, sizeof value.number); break;
    case MOBMIND_TYPE_INT: memcpy(&value.integer, rest, sizeof value.integer); break;
    case MOBMIND_TYPE_ENTITY: memcpy(&value.entity, rest, sizeof value.entity); break;
    case MOBMIND_TYPE_POINT: memcpy(point, rest, sizeof point); return mobmind_any_point(point[0], point[1], point[2]);
    default: value.text = rest;
  }
  return value;
}

static uint64_t to_seed(Field field) {
  uint64_t seed;
  memcpy(&seed, field.bytes, sizeof seed);
  return seed;
}

static const char *word_for(const MobmindEntry *entry) {
  switch (entry->kind) {
    case MOBMIND_KIND_ENTER: return "enter";
    case MOBMIND_KIND_EXIT: return "exit";
    case MOBMIND_KIND_SUSPEND: return "suspend";
    case MOBMIND_KIND_RETURN: return "return";
    case MOBMIND_KIND_CUE: return "emit";
    default: return NULL;
  }
}

static void put_log(void) {
  MobmindEntry *entries = NULL;
  MobmindStatus status;
  size_t count;
  FILL(status, entries, count, mobmind_crowd_read_log(crowd, entries, capacity, &count));
  if (status) abort();
  for (const MobmindEntry *entry = entries; count--; entry++) {
    if (!word_for(entry)) continue;
    fputs(word_for(entry), stdout);
    put_text(entry->name.text);
    for (uint32_t i = 0; i < entry->payload_count; i++) {
      MobmindAny value;
      if (mobmind_entry_value(crowd, entry, i, &value)) abort();
      put_value(value);
    }
    putchar('\n');
  }
  free(entries);
}

static MobmindStatus load(const Field *fields, size_t count) {
  MobmindFile *files = resize(NULL, count / 2 * sizeof *files);
  for (size_t i = 0; i < count / 2; i++) {
    MobmindFile file = {fields[2 * i].bytes, (const uint8_t *)fields[2 * i + 1].bytes, fields[2 * i + 1].length};
    files[i] = file;
  }
  mobmind_brain_free(brain);
  MobmindStatus status = mobmind_brain_load(files, count / 2, &brain);
  free(files);
  return status;
}

#define IS(wanted) (strcmp(word, wanted) == 0)

// Does what a request asks, if that is a change.
static MobmindStatus change(const char *word, const Field *fields, size_t count, const MobmindAny *values) {
  if (IS("load")) return load(fields, count);
  if (IS("spawn")) {
    MobmindStatus status = mobmind_crowd_new(brain, &crowd);
    if (status) return status;
    return count ? mobmind_agent_spawn_seeded(crowd, to_seed(fields[0]), &agent) : mobmind_agent_spawn(crowd, &agent);
  }
  if (IS("step")) {
    double seconds;
    memcpy(&seconds, fields[0].bytes, sizeof seconds);
    return mobmind_crowd_step(crowd, seconds);
  }
  if (IS("set")) return mobmind_agent_set_any(crowd, agent, fields[0].bytes, values[0]);
  if (IS("param")) return mobmind_crowd_set_param_any(crowd, fields[0].bytes, values[0]);
  if (IS("send")) return mobmind_agent_send_any(crowd, agent, fields[0].bytes, values, count - 1);
  if (IS("tune")) return mobmind_agent_tune(crowd, agent, fields[0].bytes, values[0]);
  if (IS("untune")) return mobmind_agent_untune(crowd, agent, fields[0].bytes);
  if (IS("time-scale")) return mobmind_agent_set_time_scale(crowd, agent, to_value(fields[0]).number);
  if (IS("restart")) return mobmind_agent_restart(crowd, agent);
  if (IS("retire")) return mobmind_agent_retire(crowd, agent);
  if (IS("goto") || IS("reenter")) return mobmind_agent_goto(crowd, agent, fields[0].bytes, IS("reenter"));
  if (IS("seed")) return mobmind_agent_reseed(crowd, agent, to_seed(fields[0]));
  if (IS("pause") || IS("unpause")) return mobmind_agent_set_paused(crowd, agent, IS("pause"));
  if (IS("reload")) return mobmind_crowd_reload(crowd, brain);
  if (IS("restore")) return mobmind_crowd_restore(crowd, (const uint8_t *)fields[0].bytes, fields[0].length);
  return MOBMIND_STATUS_OK;
}

// Writes `ok` and the results of a request, unless asking for them fails.
static MobmindStatus answer(const char *word, const Field *fields, size_t count, const MobmindAny *values) {
  MobmindStatus status = MOBMIND_STATUS_OK;
  MobmindAny value = mobmind_any_none();
  MobmindName *leaves = NULL;
  uint8_t *snapshot = NULL;
  char *text = NULL;
  size_t size = 0;
  if (IS("get")) status = mobmind_agent_get_any(crowd, agent, fields[0].bytes, &value);
  if (IS("leaves")) FILL(status, leaves, size, mobmind_agent_leaves(crowd, agent, leaves, capacity, &size));
  if (IS("save")) FILL(status, snapshot, size, mobmind_crowd_snapshot(crowd, snapshot, capacity, &size));
  if (IS("reload") || IS("restore")) FILL(status, text, size, mobmind_crowd_migration(crowd, text, capacity, &size));
  if (IS("why")) FILL(status, text, size, mobmind_agent_why_not(crowd, agent, fields[0].bytes, text, capacity, &size));
  if (IS("why-send"))
    FILL(status, text, size,
         mobmind_agent_why_not_event_any(crowd, agent, fields[0].bytes, values, count - 1, text, capacity, &size));
  if (!status) {
    fputs("ok", stdout);
    if (IS("get")) put_value(value);
    for (size_t i = 0; leaves && i < size; i++) put_text(leaves[i].text);
    if (snapshot) put_bytes(snapshot, size);
    if (text) put_text(text);
  }
  free(leaves);
  free(snapshot);
  free(text);
  return status;
}

int main(void) {
  for (char *word; (word = read_line()); free(word)) {
    Field *fields = NULL;
    size_t count = split(word, &fields);
    MobmindAny *values = resize(NULL, count * sizeof *values);
    for (size_t i = 1; i < count && !IS("load"); i++) values[i - 1] = to_value(fields[i]);

    MobmindStatus status = change(word, fields, count, values);
    // Asking for the size of the log replaces the last message.
    char *message = strcpy(resize(NULL, strlen(mobmind_last_error())), mobmind_last_error());
    if (crowd) put_log();
    if (status || answer(word, fields, count, values)) {
      fputs("error", stdout);
      put_text(status ? message : mobmind_last_error());
    }
    putchar('\n');
    fflush(stdout);
    free(message);
    free(values);
    free(fields);
  }
  mobmind_crowd_free(crowd);
  mobmind_brain_free(brain);
  return 0;
}
