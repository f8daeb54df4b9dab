// The C end of `cargo xtask trace c`. xtask/hosts/src/bin/relay.rs describes the lines it reads.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mobmind.h"

#define SQUAD "default"

typedef struct {
  char *bytes;  // with a NUL after them
  size_t length;
} Field;

static MobmindBrain *brain;
static MobmindSquads *squads;
static MobmindCrowd *crowds[256];
static size_t crowd_count;
// Where requests go.
static size_t selected;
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
    case MOBMIND_KIND_TASK_START: return "start";
    case MOBMIND_KIND_TASK_CANCEL: return "cancel";
    default: return NULL;
  }
}

static void put_agent(size_t position, uint64_t id) {
  printf(" %02x", (unsigned)position);
  put_digits(&id, sizeof id);
}

static void put_log(size_t position) {
  MobmindCrowd *crowd = crowds[position];
  MobmindEntry *entries = NULL;
  MobmindStatus status;
  size_t count;
  FILL(status, entries, count, mobmind_crowd_read_log(crowd, entries, capacity, &count));
  if (status) abort();
  for (const MobmindEntry *entry = entries; count--; entry++) {
    if (!word_for(entry)) continue;
    fputs(word_for(entry), stdout);
    put_agent(position, entry->agent);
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

static MobmindStatus reset(void) {
  while (crowd_count) mobmind_crowd_free(crowds[--crowd_count]);
  mobmind_squads_free(squads);
  return mobmind_squads_new(&squads);
}

static MobmindStatus add_crowd(void) {
  if (crowd_count == sizeof crowds / sizeof *crowds) abort();
  MobmindStatus status = mobmind_crowd_new(brain, &crowds[crowd_count]);
  if (status) return status;
  crowd_count++;
  return mobmind_crowd_set_seed(crowds[crowd_count - 1], crowd_count - 1);
}

static MobmindStatus move(const char *state, bool reenter) {
  MobmindStatus status = mobmind_agent_goto(crowd, agent, state, reenter);
  if (status != MOBMIND_STATUS_NO_TOKEN || reenter) return status;
  status = mobmind_squads_update(squads, 0, crowds, crowd_count, false);
  return status ? status : mobmind_squads_goto(squads, crowd, agent, state);
}

static uint32_t to_ticket(Field field) {
  uint32_t ticket;
  memcpy(&ticket, field.bytes, sizeof ticket);
  return ticket;
}

#define IS(wanted) (strcmp(word, wanted) == 0)

// Does what a request asks, if that is a change.
static MobmindStatus change(const char *word, const Field *fields, size_t count, const MobmindAny *values) {
  if (IS("load")) return load(fields, count);
  if (IS("reset")) return reset();
  if (IS("crowd")) return add_crowd();
  if (IS("as")) {
    crowd = crowds[selected = (unsigned char)fields[0].bytes[0]];
    memcpy(&agent, fields[0].bytes + 1, sizeof agent);
  }
  if (IS("spawn")) {
    const uint64_t seed = count ? to_seed(fields[0]) : 0;
    return mobmind_agent_spawn_as(crowd, NULL, 0, 1, SQUAD, count ? &seed : NULL, &agent);
  }
  if (IS("step") || IS("update") || IS("share")) {
    double seconds;
    memcpy(&seconds, fields[0].bytes, sizeof seconds);
    if (IS("step")) return mobmind_crowd_step(crowd, seconds);
    return mobmind_squads_update(squads, seconds, crowds, crowd_count, IS("update"));
  }
  if (IS("despawn")) return mobmind_agent_despawn(crowd, agent);
  if (IS("finish")) return mobmind_agent_finish(crowd, agent, to_ticket(fields[0]), count > 1 ? values : NULL);
  if (IS("fail")) return mobmind_agent_fail(crowd, agent, to_ticket(fields[0]));
  if (IS("set-shared")) return mobmind_squads_set(squads, SQUAD, fields[0].bytes, values[0]);
  if (IS("restore-squads")) return mobmind_squads_restore(squads, (const uint8_t *)fields[0].bytes, fields[0].length);
  if (IS("set")) return mobmind_agent_set_any(crowd, agent, fields[0].bytes, values[0]);
  if (IS("param")) return mobmind_crowd_set_param_any(crowd, fields[0].bytes, values[0]);
  if (IS("send")) return mobmind_agent_send_any(crowd, agent, fields[0].bytes, values, count - 1);
  if (IS("tune")) return mobmind_agent_tune(crowd, agent, fields[0].bytes, values[0]);
  if (IS("untune")) return mobmind_agent_untune(crowd, agent, fields[0].bytes);
  if (IS("time-scale")) return mobmind_agent_set_time_scale(crowd, agent, to_value(fields[0]).number);
  if (IS("restart")) return mobmind_agent_restart(crowd, agent);
  if (IS("retire")) return mobmind_agent_retire(crowd, agent);
  if (IS("goto") || IS("reenter")) return move(fields[0].bytes, IS("reenter"));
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
  MobmindTask *tasks = NULL;
  char *text = NULL;
  size_t size = 0;
  if (IS("get")) status = mobmind_agent_get_any(crowd, agent, fields[0].bytes, &value);
  if (IS("leaves")) FILL(status, leaves, size, mobmind_agent_leaves(crowd, agent, leaves, capacity, &size));
  if (IS("save")) FILL(status, snapshot, size, mobmind_crowd_snapshot(crowd, snapshot, capacity, &size));
  if (IS("save-squads")) FILL(status, snapshot, size, mobmind_squads_snapshot(squads, snapshot, capacity, &size));
  if (IS("oldest")) FILL(status, tasks, size, mobmind_agent_tasks(crowd, agent, tasks, capacity, &size));
  if (IS("reload") || IS("restore")) FILL(status, text, size, mobmind_crowd_migration(crowd, text, capacity, &size));
  if (IS("why")) FILL(status, text, size, mobmind_agent_why_not(crowd, agent, fields[0].bytes, text, capacity, &size));
  if (IS("why-send"))
    FILL(status, text, size,
         mobmind_agent_why_not_event_any(crowd, agent, fields[0].bytes, values, count - 1, text, capacity, &size));
  if (!status) {
    fputs("ok", stdout);
    if (IS("get")) put_value(value);
    for (size_t i = 0; leaves && i < size; i++) put_text(leaves[i].text);
    uint32_t oldest = 0;
    for (size_t i = 0; tasks && i < size; i++)
      if (strcmp(tasks[i].name.text, fields[0].bytes) == 0 && (!oldest || tasks[i].ticket < oldest)) oldest = tasks[i].ticket;
    if (oldest) put_bytes(&oldest, sizeof oldest);
    if (IS("who")) put_agent(selected, agent);
    if (snapshot) put_bytes(snapshot, size);
    if (text) put_text(text);
  }
  free(leaves);
  free(tasks);
  free(snapshot);
  free(text);
  return status;
}

int main(void) {
  if (reset()) abort();
  for (char *word; (word = read_line()); free(word)) {
    Field *fields = NULL;
    size_t count = split(word, &fields);
    MobmindAny *values = resize(NULL, count * sizeof *values);
    for (size_t i = 1; i < count && !IS("load") && !IS("tasks"); i++) values[i - 1] = to_value(fields[i]);

    MobmindStatus status = change(word, fields, count, values);
    // Asking for the size of the log replaces the last message.
    char *message = strcpy(resize(NULL, strlen(mobmind_last_error())), mobmind_last_error());
    for (size_t i = 0; i < crowd_count; i++) put_log(i);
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
  while (crowd_count) mobmind_crowd_free(crowds[--crowd_count]);
  mobmind_squads_free(squads);
  mobmind_brain_free(brain);
  return 0;
}
