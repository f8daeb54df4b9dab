// Null pointers, stale ids, bad UTF-8, short buffers and wrong values: each is an error that changes nothing.

#include <math.h>

#include "check.h"

#define REFUSED(call) CHECK((call) == expected && *mobmind_last_error())
#define NULLED(call) GIVES(NULL_POINTER, call)

// Room for results that must never come.
static struct {
  MobmindBrain *brain;
  MobmindCrowd *crowd;
  MobmindValue value;
  MobmindAny any;
  MobmindName name;
  MobmindDatum datum;
  MobmindEntry entry;
  MobmindAgentInfo agent;
  MobmindStateInfo state;
  MobmindCrowdInfo info;
  MobmindDiagnostic diagnostic;
  const char *string;
  uint64_t id;
  size_t count;
  double seconds;
  float numbers[2];
  bool flag;
  uint8_t bytes[1024];
  char text[1024];
} out;

static void calls_on_an_agent(MobmindCrowd *crowd, uint64_t agent, MobmindStatus expected) {
  REFUSED(mobmind_agent_despawn(crowd, agent));
  REFUSED(mobmind_agent_set(crowd, agent, "hp", mobmind_number(1)));
  REFUSED(mobmind_agent_send(crowd, agent, "stun", NULL, 0));
  REFUSED(mobmind_agent_send(crowd, agent, "never_mentioned", NULL, 0));
  REFUSED(mobmind_agent_goto(crowd, agent, "dead", false));
  REFUSED(mobmind_agent_request_send(crowd, agent, "stun", NULL, 0));
  REFUSED(mobmind_agent_request_goto(crowd, agent, "dead", false));
  REFUSED(mobmind_agent_set_any(crowd, agent, "hp", mobmind_any_int(1)));
  REFUSED(mobmind_agent_get_any(crowd, agent, "hp", &out.any));
  REFUSED(mobmind_agent_send_any(crowd, agent, "stun", NULL, 0));
  REFUSED(mobmind_agent_restart(crowd, agent));
  REFUSED(mobmind_agent_request_restart(crowd, agent));
  REFUSED(mobmind_agent_finish(crowd, agent, 1, NULL));
  REFUSED(mobmind_agent_fail(crowd, agent, 1));
  REFUSED(mobmind_agent_request_finish(crowd, agent, 1, NULL));
  REFUSED(mobmind_agent_tasks(crowd, agent, NULL, 0, &out.count));
  REFUSED(mobmind_agent_set_squad(crowd, agent, "gate"));
  REFUSED(mobmind_agent_retire(crowd, agent));
  REFUSED(mobmind_agent_set_time_scale(crowd, agent, 2));
  REFUSED(mobmind_agent_time_scale(crowd, agent, out.numbers));
  REFUSED(mobmind_agent_set_paused(crowd, agent, true));
  REFUSED(mobmind_agent_reseed(crowd, agent, 1));
  REFUSED(mobmind_agent_info(crowd, agent, &out.agent));
  REFUSED(mobmind_agent_get(crowd, agent, "hp", &out.value));
  REFUSED(mobmind_agent_state(crowd, agent, "dead", &out.state));
  REFUSED(mobmind_agent_leaves(crowd, agent, &out.name, 1, &out.count));
  REFUSED(mobmind_agent_timer(crowd, agent, "cooldown", &out.seconds, &out.seconds));
  REFUSED(mobmind_agent_has_tag(crowd, agent, "tag", &out.flag));
  REFUSED(mobmind_agent_data(crowd, agent, "speed", &out.datum));
  REFUSED(mobmind_agent_why_not(crowd, agent, "dead", out.text, 1024, &out.count));
  REFUSED(mobmind_agent_why_not_event(crowd, agent, "stun", NULL, 0, out.text, 1024, &out.count));
  REFUSED(mobmind_agent_save(crowd, agent, out.bytes, 1024, &out.count));
}

// The calls that need the brain to know a name.
static void calls_with_a_known_name(MobmindCrowd *crowd, uint64_t agent, const char *name, MobmindStatus expected) {
  REFUSED(mobmind_crowd_set_param(crowd, name, mobmind_number(1)));
  REFUSED(mobmind_crowd_get_param(crowd, name, &out.value));
  REFUSED(mobmind_crowd_set_numbers(crowd, name, out.numbers, 2));
  REFUSED(mobmind_crowd_set_flags(crowd, name, out.bytes, 2));
  REFUSED(mobmind_crowd_gather_numbers(crowd, name, out.numbers, sizeof(float), 2));
  REFUSED(mobmind_crowd_gather_flags(crowd, name, out.bytes, 1, 2));
  REFUSED(mobmind_crowd_rows_in(crowd, name, NULL, 0, &out.count));
  REFUSED(mobmind_crowd_get_numbers(crowd, name, out.numbers, 2, &out.count));
  REFUSED(mobmind_crowd_get_flags(crowd, name, out.bytes, 2, &out.count));
  REFUSED(mobmind_agent_tune(crowd, agent, name, mobmind_any_int(1)));
  REFUSED(mobmind_agent_untune(crowd, agent, name));
  REFUSED(mobmind_agent_param(crowd, agent, name, &out.any));
  REFUSED(mobmind_crowd_find_state(crowd, name, &out.name));
  REFUSED(mobmind_crowd_find_cue(crowd, name, &out.name));
  REFUSED(mobmind_crowd_watch_updates(crowd, name));
  if (name) REFUSED(mobmind_crowd_agents(crowd, name, &out.id, 1, &out.count));
  REFUSED(mobmind_agent_set(crowd, agent, name, mobmind_number(1)));
  REFUSED(mobmind_agent_get(crowd, agent, name, &out.value));
  REFUSED(mobmind_agent_goto(crowd, agent, name, true));
  REFUSED(mobmind_agent_request_goto(crowd, agent, name, true));
  REFUSED(mobmind_agent_state(crowd, agent, name, &out.state));
  REFUSED(mobmind_agent_timer(crowd, agent, name, &out.seconds, &out.seconds));
  REFUSED(mobmind_agent_why_not(crowd, agent, name, out.text, 1024, &out.count));
}

static void calls_with_a_string(MobmindCrowd *crowd, uint64_t agent, const char *string, MobmindStatus expected) {
  calls_with_a_known_name(crowd, agent, string, expected);
  REFUSED(mobmind_agent_send(crowd, agent, string, NULL, 0));
  REFUSED(mobmind_agent_request_send(crowd, agent, string, NULL, 0));
  REFUSED(mobmind_agent_has_tag(crowd, agent, string, &out.flag));
  REFUSED(mobmind_agent_data(crowd, agent, string, &out.datum));
  REFUSED(mobmind_agent_why_not_event(crowd, agent, string, NULL, 0, out.text, 1024, &out.count));
  MobmindFile file = file_of(string, "[state.idle]");
  REFUSED(mobmind_brain_load(&file, 1, &out.brain));
  REFUSED(mobmind_brain_open(string, &out.brain));
  REFUSED(mobmind_brain_from_states(string, NULL, 0, &out.brain));
  REFUSED(mobmind_brain_from_states("imp", &string, 1, &out.brain));
}

static void null_handles(const MobmindBrain *brain, MobmindCrowd *crowd) {
  calls_on_an_agent(NULL, 1, MOBMIND_STATUS_NULL_POINTER);
  calls_with_a_known_name(NULL, 1, "hp", MOBMIND_STATUS_NULL_POINTER);
  SAME(mobmind_last_error(), "`crowd` is null");
  NULLED(mobmind_brain_name(NULL, &out.string));
  NULLED(mobmind_brain_states(NULL, &out.string, 1, &out.count));
  NULLED(mobmind_brain_warnings(NULL, &out.diagnostic, 1, &out.count));
  NULLED(mobmind_crowd_new(NULL, &out.crowd));
  NULLED(mobmind_replica_new(NULL, &out.crowd));
  NULLED(mobmind_crowd_reload(crowd, NULL));
  NULLED(mobmind_crowd_reload(NULL, brain));
  NULLED(mobmind_crowd_step(NULL, 1));
  NULLED(mobmind_crowd_info(NULL, &out.info));
  NULLED(mobmind_crowd_set_seed(NULL, 1));
  NULLED(mobmind_agent_spawn(NULL, &out.id));
  NULLED(mobmind_agent_spawn_seeded(NULL, 1, &out.id));
  NULLED(mobmind_agent_spawn_saved(NULL, out.bytes, 1, &out.id));
  NULLED(mobmind_crowd_read_log(NULL, &out.entry, 1, &out.count));
  NULLED(mobmind_crowd_clear_log(NULL));
  NULLED(mobmind_crowd_next_hook(NULL, &out.entry));
  NULLED(mobmind_crowd_snapshot(NULL, out.bytes, 1, &out.count));
  NULLED(mobmind_crowd_restore(NULL, out.bytes, 1));
  NULLED(mobmind_crowd_checksum(NULL, &out.id));
  NULLED(mobmind_crowd_migration(NULL, out.text, 1, &out.count));
  NULLED(mobmind_crowd_full_sync(NULL, out.bytes, 1, &out.count));
  NULLED(mobmind_crowd_delta(NULL, out.bytes, 1, &out.count));
  NULLED(mobmind_replica_apply(NULL, out.bytes, 1));
  NULLED(mobmind_replica_needs_full_sync(NULL, &out.flag));
  NULLED(mobmind_crowd_start_recording(NULL, 0));
  NULLED(mobmind_crowd_stop_recording(NULL));
  NULLED(mobmind_crowd_take_recording(NULL, out.bytes, 1, &out.count));
  NULLED(mobmind_playback_seek(NULL, 0));
  mobmind_brain_free(NULL);
  mobmind_crowd_free(NULL);
}

static void null_inputs_and_results(const MobmindBrain *brain, MobmindCrowd *crowd, uint64_t agent) {
  MobmindFile file = {"imp.brain.toml", NULL, 1};
  MobmindCrowd *replica;
  OK(mobmind_replica_new(brain, &replica));
  NULLED(mobmind_replica_apply(replica, NULL, 1));
  NULLED(mobmind_replica_needs_full_sync(replica, NULL));
  mobmind_crowd_free(replica);
  NULLED(mobmind_brain_load(&file, 1, &out.brain));
  NULLED(mobmind_brain_load(NULL, 1, &out.brain));
  NULLED(mobmind_brain_load(&file, 1, NULL));
  NULLED(mobmind_brain_from_states("imp", NULL, 1, &out.brain));
  NULLED(mobmind_brain_from_states("imp", NULL, 0, NULL));
  NULLED(mobmind_brain_open("ogre.brain.toml", NULL));
  NULLED(mobmind_brain_name(brain, NULL));
  NULLED(mobmind_crowd_new(brain, NULL));
  NULLED(mobmind_replica_new(brain, NULL));
  NULLED(mobmind_crowd_info(crowd, NULL));
  NULLED(mobmind_crowd_get_param(crowd, "patience", NULL));
  NULLED(mobmind_crowd_set_numbers(crowd, "hp", NULL, 2));
  NULLED(mobmind_crowd_set_flags(crowd, "看见", NULL, 2));
  NULLED(mobmind_crowd_gather_numbers(crowd, "hp", NULL, sizeof(float), 2));
  NULLED(mobmind_crowd_find_state(crowd, "dead", NULL));
  NULLED(mobmind_crowd_find_cue(crowd, "bleed", NULL));
  NULLED(mobmind_crowd_next_hook(crowd, NULL));
  NULLED(mobmind_crowd_checksum(crowd, NULL));
  NULLED(mobmind_crowd_restore(crowd, NULL, 1));
  NULLED(mobmind_agent_spawn(crowd, NULL));
  NULLED(mobmind_agent_spawn_seeded(crowd, 1, NULL));
  NULLED(mobmind_agent_spawn_saved(crowd, NULL, 1, &out.id));
  NULLED(mobmind_agent_spawn_saved(crowd, out.bytes, 1, NULL));
  NULLED(mobmind_agent_send(crowd, agent, "hit", NULL, 1));
  NULLED(mobmind_agent_request_send(crowd, agent, "hit", NULL, 1));
  NULLED(mobmind_agent_why_not_event(crowd, agent, "hit", NULL, 1, out.text, 1024, &out.count));
  NULLED(mobmind_agent_info(crowd, agent, NULL));
  NULLED(mobmind_agent_get(crowd, agent, "hp", NULL));
  NULLED(mobmind_agent_state(crowd, agent, "dead", NULL));
  NULLED(mobmind_agent_timer(crowd, agent, "cooldown", NULL, &out.seconds));
  NULLED(mobmind_agent_timer(crowd, agent, "cooldown", &out.seconds, NULL));
  NULLED(mobmind_agent_has_tag(crowd, agent, "tag", NULL));
  NULLED(mobmind_agent_data(crowd, agent, "speed", NULL));
  NULLED(mobmind_playback_new(NULL, 1, &out.crowd, &out.id, &out.id));
  NULLED(mobmind_playback_new(out.bytes, 1, NULL, &out.id, &out.id));
  NULLED(mobmind_playback_new(out.bytes, 1, &out.crowd, NULL, &out.id));
  NULLED(mobmind_playback_new(out.bytes, 1, &out.crowd, &out.id, NULL));
}

// A null buffer that claims room, a null count, and no room at all.
#define BAD_BUFFERS(function, ...)                                    \
  NULLED(function(__VA_ARGS__, NULL, 1, &out.count));                 \
  NULLED(function(__VA_ARGS__, NULL, 0, NULL));                       \
  out.count = 0;                                                      \
  GIVES(SHORT_BUFFER, function(__VA_ARGS__, NULL, 0, &out.count));    \
  CHECK(out.count > 0)

static void bad_buffers(const MobmindBrain *brain, MobmindCrowd *crowd, uint64_t agent) {
  BAD_BUFFERS(mobmind_brain_states, brain);
  BAD_BUFFERS(mobmind_crowd_agents, crowd, NULL);
  BAD_BUFFERS(mobmind_crowd_rows_in, crowd, "alive");
  BAD_BUFFERS(mobmind_crowd_get_numbers, crowd, "hp");
  BAD_BUFFERS(mobmind_crowd_get_flags, crowd, "看见");
  BAD_BUFFERS(mobmind_crowd_read_log, crowd);
  BAD_BUFFERS(mobmind_crowd_snapshot, crowd);
  BAD_BUFFERS(mobmind_crowd_migration, crowd);
  BAD_BUFFERS(mobmind_crowd_full_sync, crowd);
  BAD_BUFFERS(mobmind_crowd_delta, crowd);
  BAD_BUFFERS(mobmind_crowd_take_recording, crowd);
  BAD_BUFFERS(mobmind_agent_leaves, crowd, agent);
  BAD_BUFFERS(mobmind_agent_save, crowd, agent);
  BAD_BUFFERS(mobmind_agent_why_not, crowd, agent, "dead");
  BAD_BUFFERS(mobmind_agent_why_not_event, crowd, agent, "stun", NULL, 0);
  NULLED(mobmind_brain_warnings(brain, NULL, 1, &out.count));
  NULLED(mobmind_last_diagnostics(&out.diagnostic, 1, NULL));
  GIVES(SHORT_BUFFER, mobmind_crowd_set_flags(crowd, "看见", out.bytes, 1));
  GIVES(SHORT_BUFFER, mobmind_crowd_set_numbers(crowd, "hp", out.numbers, 1));
  SAME(mobmind_last_error(), "the crowd has 2 rows, and only 1 values were given");
  GIVES(BAD_ARGUMENT, mobmind_crowd_set_numbers(crowd, "hp", out.numbers, (size_t)-1));
  GIVES(SHORT_BUFFER, mobmind_crowd_gather_flags(crowd, "看见", out.bytes, 8, 1));
  GIVES(BAD_ARGUMENT, mobmind_crowd_gather_numbers(crowd, "hp", out.numbers, 1, 2));
  GIVES(BAD_ARGUMENT, mobmind_crowd_gather_flags(crowd, "看见", out.bytes, 0, 2));
  GIVES(BAD_ARGUMENT, mobmind_crowd_gather_flags(crowd, "看见", out.bytes, (size_t)-8, 2));
}

static void wrong_values(MobmindCrowd *crowd, uint64_t agent) {
  MobmindValue three[] = {mobmind_number(1), mobmind_flag(true), mobmind_number(1)}, odd = {77, 0};
  GIVES(BAD_STEP, mobmind_crowd_step(crowd, -1));
  GIVES(BAD_STEP, mobmind_crowd_step(crowd, NAN));
  GIVES(BAD_STEP, mobmind_crowd_step(crowd, INFINITY));
  GIVES(WRONG_TYPE, mobmind_agent_set(crowd, agent, "hp", mobmind_flag(true)));
  GIVES(WRONG_TYPE, mobmind_crowd_set_flags(crowd, "hp", out.bytes, 2));
  GIVES(WRONG_TYPE, mobmind_crowd_set_numbers(crowd, "看见", out.numbers, 2));
  GIVES(WRONG_TYPE, mobmind_agent_send(crowd, agent, "hit", three + 1, 1));
  GIVES(BAD_ARGUMENT, mobmind_agent_send(crowd, agent, "hit", three, 3));
  GIVES(BAD_ARGUMENT, mobmind_agent_set(crowd, agent, "hp", odd));
  GIVES(BAD_ARGUMENT, mobmind_crowd_set_param(crowd, "patience", mobmind_number(-1)));
  GIVES(UNKNOWN_NAME, mobmind_agent_goto(crowd, agent, "stuned", false));
  SAYS("stunned`");
}

void test_misuse(void) {
  uint64_t ogres[2], heir;
  MobmindBrain *brain = open_brain("ogre.brain.toml");
  MobmindCrowd *crowd = crowd_of("ogre.brain.toml", ogres, 2);
  OK(mobmind_crowd_start_recording(crowd, 0));
  OK(mobmind_agent_despawn(crowd, ogres[0]));
  OK(mobmind_agent_spawn(crowd, &heir));
  CHECK(heir != ogres[0] && mobmind_agent_row(heir) == mobmind_agent_row(ogres[0]));
  uint64_t before = checksum_of(crowd);

  const uint64_t stale[] = {ogres[0], 0, heir + 1000, heir | 1ull << 63, UINT64_MAX};
  for (int i = 0; i < 5; i++) calls_on_an_agent(crowd, stale[i], MOBMIND_STATUS_STALE_AGENT);
  calls_with_a_string(crowd, heir, NULL, MOBMIND_STATUS_NULL_POINTER);
  calls_with_a_string(crowd, heir, "\xed\xa0\x80", MOBMIND_STATUS_BAD_UTF8);
  calls_with_a_string(crowd, heir, "hp\xe7\x9c", MOBMIND_STATUS_BAD_UTF8);
  SAME(mobmind_last_error(), "`paths` is not UTF-8, from byte 2");
  calls_with_a_known_name(crowd, heir, "nothing", MOBMIND_STATUS_UNKNOWN_NAME);
  null_handles(brain, crowd);
  null_inputs_and_results(brain, crowd, heir);
  bad_buffers(brain, crowd, heir);
  wrong_values(crowd, heir);

  CHECK(checksum_of(crowd) == before);
  SAME(log_of(crowd), "0 despawn; 0 spawn; 0 enter alive; 0 enter alive.巡逻; ");
  mobmind_crowd_free(crowd);
  mobmind_brain_free(brain);
}
