// Tasks and squads.

#include "check.h"

#define SENTRY "sentry.brain.toml"

// Takes the log, and gives the ticket of its last entry of a kind.
static uint32_t ticket_of(MobmindCrowd *crowd, MobmindKind kind, const char *task) {
  MobmindEntry log[16];
  MobmindName name;
  size_t count;
  uint32_t ticket = 0;
  OK(mobmind_crowd_find_task(crowd, task, &name));
  OK(mobmind_crowd_read_log(crowd, log, 16, &count));
  for (size_t i = 0; i < count; i++) {
    if (log[i].kind == kind && log[i].name.id == name.id) OK(mobmind_entry_ticket(crowd, &log[i], &ticket));
    if (log[i].kind == MOBMIND_KIND_ENTER) GIVES(BAD_ARGUMENT, mobmind_entry_ticket(crowd, &log[i], &name.id));
  }
  CHECK(ticket != 0);
  return ticket;
}

static void tasks_are_answered_and_a_late_answer_harms_nothing(void) {
  uint64_t agent;
  MobmindCrowd *crowd = crowd_of(SENTRY, &agent, 1);
  OK(mobmind_agent_goto(crowd, agent, "hide", false));
  const uint32_t search = ticket_of(crowd, MOBMIND_KIND_TASK_START, "find_cover");
  const MobmindAny wrong = mobmind_any_flag(true), spot = mobmind_any_point(1, 2, 3);
  GIVES(WRONG_TYPE, mobmind_agent_finish(crowd, agent, search, &wrong));
  OK(mobmind_agent_finish(crowd, agent, search, &spot));
  const uint32_t run = ticket_of(crowd, MOBMIND_KIND_TASK_START, "run_to");
  OK(mobmind_agent_fail(crowd, agent, search));
  SAME(log_of(crowd), "");
  OK(mobmind_crowd_step(crowd, 1));
  CHECK(ticket_of(crowd, MOBMIND_KIND_TASK_CANCEL, "run_to") == run);
  const uint64_t before = checksum_of(crowd);
  OK(mobmind_agent_finish(crowd, agent, run, NULL));
  CHECK(checksum_of(crowd) == before);
  SAME(leaf_of(crowd, agent), "cower");
  mobmind_crowd_free(crowd);
}

static void hooks_answer_tasks_and_a_restore_hands_them_back(void) {
  uint64_t agent;
  MobmindCrowd *crowd = crowd_of(SENTRY, &agent, 1), *loaded = crowd_of(SENTRY, NULL, 0);
  const MobmindAny spot = mobmind_any_point(1, 2, 3);
  MobmindEntry hook;
  MobmindAny value;
  uint32_t ticket = 0;
  OK(mobmind_agent_goto(crowd, agent, "hide", false));
  while (mobmind_crowd_next_hook(crowd, &hook) == MOBMIND_STATUS_OK && hook.kind) {
    if (hook.kind != MOBMIND_KIND_TASK_START) continue;
    OK(mobmind_entry_ticket(crowd, &hook, &ticket));
    if (hook.payload_count == 0) OK(mobmind_agent_request_finish(crowd, agent, ticket, &spot));
    else CHECK(mobmind_entry_value(crowd, &hook, 0, &value) == 0 && value.z == 3 && hook.payload[1].number == 250);
  }
  OK(mobmind_crowd_step(crowd, 0.25));
  Bytes saved;
  TAKE(saved, mobmind_crowd_snapshot, crowd);
  OK(mobmind_crowd_restore(loaded, saved.bytes, saved.length));
  free(saved.bytes);

  MobmindTask task;
  size_t count, speed;
  OK(mobmind_agent_tasks(loaded, agent, &task, 1, &count));
  SAME(task.name.text, "run_to");
  CHECK(count == 1 && task.ticket == ticket && task.age == 0.25 && task.value_count == 2);
  GIVES(UNKNOWN_NAME, mobmind_crowd_find_task_field(loaded, "run_to", "sped", &speed));
  OK(mobmind_crowd_find_task_field(loaded, "run_to", "speed", &speed));
  OK(mobmind_agent_task_value(loaded, agent, ticket, speed, &value));
  CHECK(value.number == 250);
  GIVES(BAD_ARGUMENT, mobmind_agent_task_value(loaded, agent, ticket, 2, &value));
  OK(mobmind_agent_request_fail(loaded, agent, ticket));
  OK(mobmind_crowd_next_hook(loaded, &hook));
  SAME(leaf_of(loaded, agent), "cower");
  mobmind_crowd_free(crowd);
  mobmind_crowd_free(loaded);
}

static int holders(MobmindCrowd **crowds, const uint64_t *agents) {
  int count = 0;
  for (int i = 0; i < 4; i++) {
    bool held;
    OK(mobmind_agent_holds_token(crowds[i / 2], agents[i], "melee", &held));
    count += held;
  }
  return count;
}

static void play(MobmindSquads *squads, MobmindCrowd **crowds) {
  for (int step = 0; step < 5; step++) {
    OK(mobmind_squads_update(squads, 0.1, crowds, 2, true));
    for (int i = 0; i < 2; i++) OK(mobmind_crowd_step(crowds[i], 0.1));
  }
}

static void a_squad_spans_crowds(void) {
  uint64_t agents[4], held;
  MobmindCrowd *crowds[] = {crowd_of(SENTRY, agents, 2), crowd_of(SENTRY, agents + 2, 1)};
  MobmindSquads *squads;
  const char *name;
  bool uses;
  OK(mobmind_crowd_uses_squad(crowds[0], &uses));
  CHECK(uses);
  OK(mobmind_squads_new(&squads));
  OK(mobmind_agent_squad(crowds[0], agents[0], &name));
  CHECK(name == NULL);
  for (int i = 0; i < 3; i++) OK(mobmind_agent_set_squad(crowds[i / 2], agents[i], "gate"));
  OK(mobmind_agent_spawn_as(crowds[1], NULL, 0, 1, "gate", NULL, &agents[3]));
  OK(mobmind_agent_squad(crowds[1], agents[3], &name));
  SAME(name, "gate");

  MobmindAny value = mobmind_any_entity(7);
  OK(mobmind_agent_send_any(crowds[0], agents[0], "spotted", &value, 1));
  play(squads, crowds);
  CHECK(holders(crowds, agents) == 1);
  GIVES(NO_TOKEN, mobmind_squads_goto(squads, crowds[0], agents[0], "strike"));
  OK(mobmind_squads_set_token_count(squads, "gate", "melee", 4));
  play(squads, crowds);
  GIVES(NO_TOKEN, mobmind_agent_goto(crowds[0], agents[0], "strike", false));
  OK(mobmind_squads_goto(squads, crowds[0], agents[0], "strike"));
  CHECK(holders(crowds, agents) == 4);

  Bytes saved;
  size_t count;
  TAKE(saved, mobmind_squads_snapshot, squads);
  OK(mobmind_squads_set(squads, "gate", "alarm", mobmind_any_number(9)));
  GIVES(BAD_DATA, mobmind_squads_restore(squads, saved.bytes, saved.length - 1));
  OK(mobmind_squads_get(squads, "gate", "alarm", &value));
  CHECK(value.number == 9);
  OK(mobmind_squads_restore(squads, saved.bytes, saved.length));
  free(saved.bytes);
  OK(mobmind_squads_get(squads, "gate", "alarm", &value));
  CHECK(value.number == 1);
  const MobmindEntityChange change = {7, 8, false};
  OK(mobmind_squads_change_entities(squads, &change, 1));
  OK(mobmind_squads_entities(squads, &held, 1, &count));
  CHECK(held == 8);

  MobmindCrowd *twice[] = {crowds[0], crowds[0]}, *lacking[] = {crowds[0], NULL};
  GIVES(BAD_ARGUMENT, mobmind_squads_update(squads, 0, twice, 2, true));
  GIVES(NULL_POINTER, mobmind_squads_update(squads, 0, lacking, 2, true));
  GIVES(NULL_POINTER, mobmind_squads_update(NULL, 0, crowds, 2, true));
  GIVES(BAD_STEP, mobmind_squads_update(squads, -1, crowds, 2, false));
  play(squads, crowds);
  mobmind_squads_free(squads);
  for (int i = 0; i < 2; i++) mobmind_crowd_free(crowds[i]);
}

void test_tasks(void) {
  tasks_are_answered_and_a_late_answer_harms_nothing();
  hooks_answer_tasks_and_a_restore_hands_them_back();
  a_squad_spans_crowds();
}
